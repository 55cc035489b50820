"""The paragraphs of a piece of HTML or XML."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from html import unescape
from itertools import groupby
from typing import NamedTuple

from terminology.edits import Edit
from translation.formats import tags
from translation.formats.inline import HARD_BREAK, LINE_BREAK, STAND_IN, Paragraph
from translation.formats.tags import Aside, Attribute, Element, Node, Place, Text, names

_PHRASING = names("""
    a abbr acronym b bdi bdo big br cite code data del dfn em font i img ins kbd mark math nobr
    q s samp small span strike strong sub sup svg time tt u var wbr""")
_CODE = names("code kbd math samp script style svg textarea var")
_UNSEEN = names("script style")
_PICTURES = names("embed img input math svg")
_TEXT_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "label")
_TEXT_METADATA = names("description keywords og:title og:description")
_MENU_SEPARATORS = {"", *"|·•›»>/-–"}
_BUTTONS = names("button reset submit")

_REFERENCE = r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[A-Za-z]\w{1,31}|[A-Za-z](?=;));?|\xad"
_NOT_LITERAL = re.compile(_REFERENCE)
_NOT_LITERAL_OR_PADDING = re.compile(rf"{_REFERENCE}|(?P<padding>[ \t\r\n]{{2,}}|[\t\r\n])")


@dataclass(frozen=True, slots=True, kw_only=True)
class Dialect:
    xml: bool = False
    ignore_tags: Collection[str] = ()
    splitting_tags: Collection[str] = ()
    non_splitting_tags: Collection[str] = ()


class Tags(NamedTuple):
    """An inline's markup in the source: all of an object, or the two ends of a range."""

    opening: Place
    closing: Place = Place(0, 0)


@dataclass(slots=True)
class Block:
    """A paragraph, or an attribute's value."""

    place: Place
    paragraph: Paragraph[Tags] = field(default_factory=Paragraph)
    spelling: list[Edit] = field(default_factory=list)  # turns its text into its source
    attribute: Attribute | None = None
    literal: bool = False


class Page:
    def __init__(self, source: str, dialect: Dialect) -> None:
        self.source, self.dialect = source, dialect
        self.root = tags.parse(source, xml=dialect.xml)
        self.blocks: list[Block] = []
        self._read_container(self.root, translate=True, flowing=False)
        self.blocks.sort(key=lambda block: (block.place.start, block.attribute is not None))

    def language_declarations(self) -> list[Place]:
        """Where a whole page says what language it is in."""
        pages = (n for n in self.root.children if isinstance(n, Element) and n.name == "html")
        page = next(pages, self.root)
        found = [one for name, one in page.attributes.items() if name in ("lang", "xml:lang")]
        return [one.place for one in found] if page.holds_blocks and self.blocks else []

    def _read_container(self, element: Element, *, translate: bool, flowing: bool) -> None:
        """`flowing` is where line ends are only white space, unlike in bare text or <pre>."""
        mixed = self._is_mixed(element)
        for inline, nodes in groupby(element.children, lambda node: self._is_inline(node, mixed)):
            if inline and translate:
                self._read_paragraph(list(nodes), flowing)
                continue
            for child in nodes:
                if isinstance(child, Element) and not self._is_code(child):
                    self._read_attributes(child, inner := self._translates(child, translate))
                    flows = not self.dialect.xml and child.name != "pre"
                    self._read_container(child, translate=inner, flowing=flows)
                elif isinstance(child, Element) and child.name == "textarea":
                    self._read_attributes(child, self._translates(child, translate))

    def _read_paragraph(self, nodes: list[Node], flowing: bool) -> None:
        block = Block(Place(nodes[0].place.start, nodes[-1].place.end))
        block.literal = isinstance(nodes[0], Text) and nodes[0].literal
        self._read_nodes(block, nodes, flowing)
        self._keep(block)

    def _read_nodes(self, block: Block, nodes: Sequence[Node], flowing: bool) -> None:
        for index, node in enumerate(nodes):
            if isinstance(node, Aside):
                self._add_object(block, node.place, ordered=True)
            elif isinstance(node, Element):
                if index and self._are_menu_items(nodes[index - 1], node):
                    self._add_object(block, Place(node.place.start, node.place.start), HARD_BREAK)
                self._read_element(block, node, flowing)
            elif 0 < index < len(nodes) - 1 and self._separates_menu_items(nodes, index):
                self._add_object(block, node.place, HARD_BREAK)
            else:
                self._read_text(block, node, flowing)

    def _read_element(self, block: Block, element: Element, flowing: bool) -> None:
        if self._is_code(element) or not self._translates(element, True):
            self._add_object(block, element.place, self._reading(element))
            return
        self._read_attributes(element, True)
        if not element.children or self._is_note_mark(element):
            self._add_empty(block, element)
        elif element.end_tag:
            self._spell(block, block.paragraph.length, element.start_tag)
            markup = Tags(element.start_tag, element.end_tag)
            with block.paragraph.wrapped_in(markup, clickable="href" in element.attributes):
                self._read_nodes(block, element.children, flowing)
            self._spell(block, block.paragraph.length, element.end_tag)
        else:
            self._add_object(block, element.start_tag, ordered=True)
            self._read_nodes(block, element.children, flowing)

    def _add_empty(self, block: Block, element: Element) -> None:
        if element.name in _PICTURES or (self.dialect.xml and element.name != "br"):
            start = block.paragraph.length
            block.paragraph.add_picture(Tags(element.place))
            self._spell(block, start, element.place)
        else:
            self._add_object(block, element.place, LINE_BREAK if element.name == "br" else "")

    def _read_text(self, block: Block, text: Text, flowing: bool) -> None:
        position, end = text.place
        pattern = _NOT_LITERAL_OR_PADDING if flowing else _NOT_LITERAL
        for match in () if text.literal else pattern.finditer(self.source, position, end):
            block.paragraph.add_text(self.source[position : match.start()])
            start, place, position = block.paragraph.length, Place(*match.span()), match.end()
            if match.lastgroup == "padding":
                block.paragraph.add_padding(Tags(place))
            elif self.dialect.xml and unescape(match[0]) == match[0] and match[0].endswith(";"):
                block.paragraph.add_object(Tags(place), STAND_IN)  # the document's own entity
            else:
                block.paragraph.add_text(unescape(match[0]).replace("\xad", ""))
            self._spell(block, start, place)
        block.paragraph.add_text(self.source[position:end])

    def _read_attributes(self, element: Element, translate: bool) -> None:
        if self.dialect.xml or not translate:
            return
        for name in _text_attributes(element):
            if attribute := element.attributes.get(name):
                block = Block(attribute.place, attribute=attribute)
                self._read_text(block, Text(attribute.place), True)
                self._keep(block)

    def _keep(self, block: Block) -> None:
        if block.paragraph.has_words():
            self.blocks.append(block)

    def _add_object(
        self, block: Block, place: Place, reads_as: str = "", *, ordered: bool = False
    ) -> None:
        start = block.paragraph.length
        block.paragraph.add_object(Tags(place), reads_as, ordered=ordered)
        self._spell(block, start, place)

    def _spell(self, block: Block, start: int, place: Place) -> None:
        block.spelling.append(Edit(start, block.paragraph.length, self.source[slice(*place)]))

    def _reading(self, element: Element) -> str:
        """What an element that is left alone reads as within its sentence."""
        if element.name in _UNSEEN:
            return ""
        return STAND_IN if element.name in _PICTURES else " ".join(self._text(element).split())

    def _text(self, element: Element) -> str:
        return unescape("".join(self.source[slice(*text.place)] for text in element.texts()))

    def _is_blank(self, node: Node) -> bool:
        return isinstance(node, Text) and self.source[slice(*node.place)].isspace()

    def _is_mixed(self, element: Element) -> bool:
        return any(isinstance(n, Text) and not self._is_blank(n) for n in element.children)

    def _is_inline(self, node: Node, among_text: bool) -> bool:
        if not isinstance(node, Element):
            return True
        if node.name in self.dialect.splitting_tags or node.name == "![CDATA[":
            return False
        if node.name in self.dialect.non_splitting_tags:
            return True
        if self.dialect.xml:
            return among_text and all(self._is_inline(child, True) for child in node.children)
        if node.name in tags.BLOCKS or node.holds_blocks:
            return False
        return among_text or node.name in _PHRASING

    def _is_code(self, element: Element) -> bool:
        built_in = not self.dialect.xml and element.name in _CODE
        return built_in or element.name in self.dialect.ignore_tags

    def _translates(self, element: Element, inherited: bool) -> bool:
        if "notranslate" in element.get("class").split():
            return False
        return {"yes": True, "no": False}.get(element.get("translate").lower(), inherited)

    def _is_note_mark(self, element: Element) -> bool:
        return element.name == "sup" and not any(map(str.isalpha, self._text(element)))

    def _separates_menu_items(self, nodes: Sequence[Node], index: int) -> bool:
        before, between, after = nodes[index - 1 : index + 2]
        if not (isinstance(between, Text) and self._are_menu_items(before, after)):
            return False
        return unescape(self.source[slice(*between.place)]).strip() in _MENU_SEPARATORS

    def _are_menu_items(self, *nodes: Node) -> bool:
        """Links that follow each other with no word between are not one sentence."""
        return all(isinstance(n, Element) and n.name in ("a", "label") for n in nodes)


def _text_attributes(element: Element) -> Iterator[str]:
    yield from _TEXT_ATTRIBUTES
    if element.name == "meta" and {element.get("name"), element.get("property")} & _TEXT_METADATA:
        yield "content"
    # A named button's value is sent with the form, so the server depends on it.
    if element.get("type").lower() in _BUTTONS and not element.get("name"):
        yield "value"
