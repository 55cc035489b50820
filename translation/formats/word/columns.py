"""Both languages side by side: a table of two columns with one paragraph a row."""

from collections.abc import Iterator

from translation.formats.word.copies import Copier
from translation.formats.word.elements import assign, get, has_letters, make, number
from translation.formats.word.parts import WordParts
from translation.formats.xml import Element, name_of, remove

_A4_WIDTH, _MARGIN, _CELL_MARGIN = 11906, 1134, 170  # in twentieths of a point
_DRAWING_UNITS = 635  # in one of those


def set_side_by_side(parts: WordParts, language: str) -> list[Element]:
    """Rebuilds the document with a copy of everything. Returns the copies, to be translated."""
    copier, copies, blocks = Copier(parts), [], list(_blocks(parts.body))
    parts.body[:] = []
    for content, section in _sections(blocks):
        width = _text_width(section) // 2
        rows = []
        for left in _rows(content):
            for block in left:
                _fit(block, width - 2 * _CELL_MARGIN)
            copies += (right := copier.copy(left, language))
            rows.append(
                make(parts.body, "tr", *(_cell(parts.body, s, width) for s in (left, right)))
            )
        parts.body.extend([_table(parts.body, rows, width)] if rows else [])
        settings = [] if section is None else [make(section, "pPr", section)]
        parts.body.append(make(parts.body, "p", *settings))
    # The last section's settings belong to the body itself.
    parts.body.extend(parts.body[-1].findall("{*}pPr/{*}sectPr") if len(parts.body) else [])
    for margin in parts.related("header", "footer"):
        for block in filter(has_letters, list(_blocks(margin))):
            copies += copier.copy([block], language)
            block.addnext(copies[-1])
    return copies + copier.take_belongings()


def _blocks(container: Element) -> Iterator[Element]:
    for block in container:
        if name_of(block) in ("sdt", "sdtContent", "customXml"):
            yield from _blocks(block)
        elif name_of(block) not in ("", "sdtPr", "sdtEndPr", "customXmlPr"):
            yield block


def _sections(blocks: list[Element]) -> Iterator[tuple[list[Element], Element | None]]:
    """A section cannot end inside a table, so each gets a table of its own."""
    content: list[Element] = []
    for block in blocks:
        section = block if name_of(block) == "sectPr" else block.find("{*}pPr/{*}sectPr")
        if section is not block:
            content.append(block)
        if section is not None:
            remove(section)
            yield content, section
            content = []
    if content:
        yield content, None


def _rows(blocks: list[Element]) -> Iterator[list[Element]]:
    """One block a row, except that a field, such as a table of contents, is not cut."""
    row, open_fields = [], 0
    for block in blocks:
        if name_of(block) == "p" and all(name_of(part) == "pPr" for part in block):
            continue
        row.append(block)
        marks = [get(mark, "fldCharType") for mark in block.iter("{*}fldChar")]
        open_fields += marks.count("begin") - marks.count("end")
        if open_fields <= 0 and name_of(block) in ("p", "tbl"):
            yield row
            row = []
    if row:
        yield row


def _text_width(section: Element | None) -> int:
    page, margins = (None if section is None else section.find(n) for n in ("{*}pgSz", "{*}pgMar"))
    sides = number(margins, "left", _MARGIN) + number(margins, "right", _MARGIN)
    return max(number(page, "w", _A4_WIDTH) - sides, 2 * _MARGIN)


def _fit(block: Element, width: int) -> None:
    """Shrinks the tables and pictures that are wider than a column."""
    total = sum(number(column, "w") for column in block.iterfind("{*}tblGrid/{*}gridCol"))
    for measure in block.iter("{*}gridCol", "{*}tcW", "{*}tblW") if total > width else ():
        if get(measure, "type") in ("", "dxa"):
            assign(measure, w=number(measure, "w") * width // total)
    for drawing in block.iter("{*}drawing"):
        extents = drawing.findall(".//{*}extent") + drawing.findall(".//{*}xfrm/{*}ext")
        sizes = [(one, axis, one.get(axis, "")) for one in extents for axis in ("cx", "cy")]
        if sizes and all(size.isdecimal() for *_, size in sizes):
            excess = max(1, int(sizes[0][2]) / (width * _DRAWING_UNITS))
            for extent, axis, size in sizes:
                extent.set(axis, str(round(int(size) / excess)))


def _cell(body: Element, blocks: list[Element], width: int) -> Element:
    closing = [] if blocks and name_of(blocks[-1]) == "p" else [make(body, "p")]
    settings = make(body, "tcPr", make(body, "tcW", w=width, type="dxa"))
    return make(body, "tc", settings, *blocks, *closing)


def _table(body: Element, rows: list[Element], width: int) -> Element:
    margins = (make(body, side, w=_CELL_MARGIN, type="dxa") for side in ("left", "right"))
    settings = make(
        body,
        "tblPr",
        make(body, "tblW", w=2 * width, type="dxa"),
        make(body, "tblLayout", type="fixed"),
        make(body, "tblCellMar", *margins),
    )
    grid = make(body, "tblGrid", *(make(body, "gridCol", w=width) for _ in range(2)))
    return make(body, "tbl", settings, grid, *rows)
