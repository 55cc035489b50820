"""A Word paragraph, read as it stands with its tracked changes accepted."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from translation.formats.base import BadFileError
from translation.formats.inline import HARD_BREAK, LINE_BREAK, STAND_IN
from translation.formats.word import runs
from translation.formats.word.elements import field_mark, get, has_letters, text_of
from translation.formats.xml import Element, name_of
from translation.formats.xml_paragraph import Nodes, XmlParagraph

MAX_FIELD_DEPTH = 20

_PROPERTIES = ("pPr", "smartTagPr", "customXmlPr", "fldData")
_RANGES = ("hyperlink", "ins", "moveTo", "smartTag", "customXml", "dir", "bdo")
_PICTURES = ("drawing", "pict", "object", "AlternateContent", "sym", "ruby")
# Fields that show wording. The others show a value, such as a page number or a merged name.
_WORDED_FIELDS = {"HYPERLINK", "REF", "STYLEREF", "TOC", "FORMTEXT", "IF", "QUOTE", "TITLE"}
_UNSEEN_SPACES = str.maketrans("\n\r", "  ")


@dataclass(slots=True)
class _Item:
    """A run, any other child of a paragraph, or all the runs of a field."""

    elements: list[Element]
    text: str | None = None
    look: runs.Look | None = None


class WordParagraph(XmlParagraph):
    def _read(self, container: Element, frame: Nodes) -> None:
        for run in container.findall("{*}r"):
            runs.separate(run)
        skipped = (*_PROPERTIES, "proofErr")
        self._read_sequence([one for one in container if name_of(one) not in skipped], frame)

    def _read_sequence(self, elements: list[Element], frame: Nodes) -> None:
        """The plainest formatting becomes the frame's own, and each other one a range."""
        items = _items(elements)
        styles = {item.look: runs.style_of(item.elements[0]) for item in reversed(items)}
        plain = _plainest(items)
        frame.style = styles[plain] if plain is not None else _first_style(elements)
        _bridge(items, plain)
        for look, group in groupby(items, lambda item: item.look):
            if look == plain:
                self._read_items(list(group))
            else:
                with self.content.wrapped_in(Nodes(style=styles[look])):
                    self._read_items(list(group))

    def _read_items(self, items: list[_Item]) -> None:
        for item in items:
            if item.text is not None:
                self.content.add_text(item.text)
            elif len(item.elements) > 1:
                self._read_field(item.elements)
            else:
                self._read_element(item.elements[0])

    def _read_field(self, elements: list[Element]) -> None:
        result = _result_start(elements)
        instructions = (one.findtext("{*}instrText", "") for one in elements[:result])
        if _is_worded("".join(instructions), elements[result:]):
            frame = Nodes(elements[:result], after=elements[-1:])
            with self.content.wrapped_in(frame, clickable=True):
                self._read_sequence(elements[result:-1], frame)
        elif value := text_of(*elements[result:]).strip():
            self.content.add_object(Nodes(elements), value)
        else:
            self.content.add_picture(Nodes(elements))

    def _read_element(self, element: Element) -> None:
        name, nodes = name_of(element), Nodes([element])
        if name in _RANGES or (
            name == "fldSimple" and _is_worded(get(element, "instr"), [element])
        ):
            self._read_range(element)
        elif name == "sdt" and (inside := element.find("{*}sdtContent")) is not None:
            self._read_range(element, inside)
        elif name in ("fldSimple", "fld", "oMath", "oMathPara"):
            value = text_of(element).strip() if name.startswith("fld") else ""
            self.content.add_object(nodes, value or STAND_IN)
        else:
            self._read_content(element[-1] if name == "r" else element, nodes)

    def _read_content(self, content: Element, nodes: Nodes) -> None:
        name = name_of(content)
        if name in ("br", "cr") and get(content, "type") in ("", "textWrapping"):
            self.content.add_object(nodes, LINE_BREAK)
        elif name in ("br", "tab", "ptab") or (name == "t" and (content.text or "").isspace()):
            self.content.add_object(nodes, HARD_BREAK)
        elif name in _PICTURES:
            self.content.add_picture(nodes)
        else:
            half = name in ("fldChar", "instrText") or name.endswith(("Start", "End"))
            self.content.add_object(nodes, ordered=half)

    def _empty(self, container: Element) -> None:
        container[:] = [one for one in container if name_of(one) in _PROPERTIES]

    def _write_text(self, parent: Element, text: str, style: Element | None) -> None:
        parent.append(runs.text_run(self.element, text.translate(_UNSEEN_SPACES), style))


def _items(elements: list[Element]) -> list[_Item]:
    ends, items, index = _field_ends(elements), [], 0
    while index < len(elements):
        item = _Item(elements[index : ends.get(index, index) + 1])
        text = runs.text_in(first := elements[index])
        # A row of spaces is a gap to fill in, or stands in for a tab.
        if text is not None and not (
            (text.isspace() and len(text) > 3) or runs.is_aside(first, text)
        ):
            item.text = text.translate(_UNSEEN_SPACES)
            item.look = runs.look_of(first) if text.strip() else None
        items.append(item)
        index += len(item.elements)
    return items


def _field_ends(elements: list[Element]) -> dict[int, int]:
    """By where it begins, the end of each field that lies wholly among the elements."""
    ends, begun = {}, []
    for index, mark in enumerate(map(field_mark, elements)):
        if mark == "begin":
            begun.append(index)
        elif mark == "end" and begun:
            ends[begun.pop()] = index
        if len(begun) > MAX_FIELD_DEPTH:
            raise BadFileError(f"Fields are nested more than {MAX_FIELD_DEPTH} deep.")
    return ends


def _result_start(field_runs: list[Element]) -> int:
    depth = 0
    for index, mark in enumerate(map(field_mark, field_runs)):
        depth += (mark == "begin") - (mark == "end")
        if mark == "separate" and depth == 1:
            return index + 1
    return len(field_runs)


def _is_worded(instruction: str, result: list[Element]) -> bool:
    return not _WORDED_FIELDS.isdisjoint(instruction.upper().split()[:1]) and has_letters(*result)


def _plainest(items: list[_Item]) -> runs.Look | None:
    lengths = Counter[runs.Look]()
    for item in items:
        if item.look is not None and item.text:
            lengths[item.look] += sum(map(str.isalnum, item.text))

    def rank(look: runs.Look) -> tuple[bool, int, int]:
        return not lengths[look], runs.emphasis(look), -lengths[look]

    return min(lengths, key=rank, default=None)


def _first_style(elements: list[Element]) -> Element | None:
    every_run = (run for element in elements for run in element.iter("{*}r"))
    return next((runs.style_of(run) for run in every_run if runs.text_in(run)), None)


def _bridge(items: list[_Item], plain: runs.Look | None) -> None:
    """A space or a bookmark between two runs that look alike does not part them."""
    previous, waiting = plain, []
    for item in [*items, _Item([], look=plain or frozenset())]:
        if item.look is None:
            waiting.append(item)
            continue
        for between in waiting:
            between.look = previous if previous == item.look else plain
        previous, waiting = item.look, []
