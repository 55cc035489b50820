"""HTML or XML as a tree of places in its source, so that what is not translated is copied.

Parsers that build a DOM repair and rewrite; here every node only remembers where it stands.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import NamedTuple

from translation.request import RequestError

MAX_DEPTH = 200

# A construct that never ends takes the rest of the input, so nothing is scanned twice.
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
      | <!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)
      | <\?.*?(?:\?>|\Z)
      | <!DOCTYPE[^>\[]*+\[.*?(?:\]\s*+>|\Z)
      | <![^>]*+>?
      | <(?P<closing>/?)(?P<name>[^\W\d][^\s/>]*+)
        (?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+(?P<finished>>?)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/>]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VOID = names("area base br col embed hr img input link meta param source track wbr")
_RAW_TEXT = names("script style textarea")
BLOCKS = names("""
    address article aside blockquote body button caption center col colgroup datalist dd details
    dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup
    hr html legend li main menu nav noscript ol optgroup option p pre section select summary table
    tbody td template textarea tfoot th thead title tr ul""")
# HTML's optional end tags: what a start tag closes, and the elements that it cannot look past.
_CELLS, _SECTIONS = names("td th"), names("thead tbody tfoot")
_IMPLIED = {
    "li": (names("li"), names("ul ol menu")),
    "option": (names("option"), names("select datalist")),
    "tr": (_CELLS | {"tr"}, names("table")),
    "body": (names("head"), names("html")),
    **dict.fromkeys(("dd", "dt"), (names("dd dt"), names("dl"))),
    **dict.fromkeys(_CELLS, (_CELLS, names("table"))),
    **dict.fromkeys(_SECTIONS, (_SECTIONS | _CELLS | {"tr"}, names("table"))),
}
_PARAGRAPH = names("p"), BLOCKS - {"p"}
_WITHIN_PARAGRAPHS = names("button datalist noscript optgroup option select template textarea")


class Place(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Text:
    place: Place
    literal: bool = False  # in a CDATA section


@dataclass(frozen=True, slots=True)
class Aside:
    """A comment, a declaration, or an end tag that closes nothing."""

    place: Place


@dataclass(frozen=True, slots=True)
class Attribute:
    value: str
    place: Place
    quoted: bool


@dataclass(slots=True)
class Element:
    name: str
    start_tag: Place
    attributes: dict[str, Attribute] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    end_tag: Place | None = None
    holds_blocks: bool = False

    @property
    def place(self) -> Place:
        last = self.end_tag or (self.children[-1].place if self.children else self.start_tag)
        return Place(self.start_tag.start, last.end)

    def get(self, name: str) -> str:
        return self.attributes[name].value if name in self.attributes else ""

    def texts(self) -> Iterator[Text]:
        for child in self.children:
            if isinstance(child, Text):
                yield child
            elif isinstance(child, Element):
                yield from child.texts()


Node = Text | Aside | Element


def parse(source: str, *, xml: bool) -> Element:
    """The nameless root of a fragment or a whole document."""
    tree = _Tree(source, xml)
    position = 0
    while (match := _MARKUP.search(source, position)) and match["finished"] != "":
        tree.add_text(position, match.start())
        position = tree.add_markup(match)
    tree.add_text(position, len(source))
    return tree.open[0]


class _Tree:
    def __init__(self, source: str, xml: bool) -> None:
        self.source, self.xml = source, xml
        self.open = [Element("", Place(0, 0))]

    def add_text(self, start: int, end: int) -> None:
        if start < end:
            self.open[-1].children.append(Text(Place(start, end)))

    def add_markup(self, match: re.Match[str]) -> int:
        """Returns where to go on reading."""
        place = Place(*match.span())
        name = match["name"] if self.xml else (match["name"] or "").lower()
        if name and not match["closing"]:
            return self._start(name, match)
        if self.xml and match["cdata"]:
            inner = Place(*match.span("cdata"))
            opening, closing = Place(place.start, inner.start), Place(inner.end, place.end)
            section = Element("![CDATA[", opening, {}, [Text(inner, literal=True)], closing)
            self.open[-1].children.append(section)
        elif name and (closed := self._close(frozenset({name}), frozenset())):
            closed.end_tag = place
        else:
            self.open[-1].children.append(Aside(place))
        return place.end

    def _start(self, name: str, match: re.Match[str]) -> int:
        if not self.xml and name in BLOCKS:
            self._make_way_for(name)
        element = Element(name, Place(*match.span()), self._attributes(match))
        self.open[-1].children.append(element)
        if match[0].endswith("/>") or (not self.xml and name in _VOID):
            return match.end()
        self.open.append(element)
        if len(self.open) > MAX_DEPTH + 1:
            raise RequestError("text", f"Elements are nested more than {MAX_DEPTH} deep.")
        if self.xml or name not in _RAW_TEXT:
            return match.end()
        end_tag = re.compile(rf"</{name}\b", re.IGNORECASE).search(self.source, match.end())
        end = end_tag.start() if end_tag else len(self.source)
        self.add_text(match.end(), end)
        return end

    def _make_way_for(self, block: str) -> None:
        if block not in _WITHIN_PARAGRAPHS:
            self._close(*_PARAGRAPH)
        while block in _IMPLIED and self._close(*_IMPLIED[block]):
            pass
        for ancestor in self.open:
            ancestor.holds_blocks = True

    def _close(self, wanted: frozenset[str], fence: frozenset[str]) -> Element | None:
        for depth in range(len(self.open) - 1, 0, -1):
            if (element := self.open[depth]).name in wanted:
                del self.open[depth:]
                return element
            if element.name in fence:
                break
        return None

    def _attributes(self, tag: re.Match[str]) -> dict[str, Attribute]:
        attributes: dict[str, Attribute] = {}
        for match in _ATTRIBUTE.finditer(self.source, tag.end("name"), tag.end()):
            if (group := match.lastindex or 1) > 1:
                value = Attribute(unescape(match[group]), Place(*match.span(group)), group < 4)
                attributes.setdefault(match[1].lower(), value)
        return attributes
