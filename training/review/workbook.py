"""The workbook in which a person revises a corpus."""

import io
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment

from engines.manifest import Pair
from training.held_out import Row
from training.review.ranking import Ranked, Revisions
from training.review.tables import text_in
from training.tables import TableError

UNCHANGED = "ok"

_MOST_CHARACTERS = 32_767  # that a cell holds
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def _as_shown(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)[:_MOST_CHARACTERS].strip()


def _header(pair: Pair) -> list[str]:
    return ["row", *pair, "revision", "reasons", "odds"]


def write(
    rows: Sequence[Row], pair: Pair, ranking: Sequence[Ranked], revisions: Revisions
) -> bytes:
    """The rows already read come last. Text is stored as text, so none of it is a formula."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Review")
    sheet.freeze_panes = "A2"
    for column in "BCDE":
        sheet.column_dimensions[column].width = 50

    def cell(text: str) -> Cell:
        made = WriteOnlyCell(sheet, _as_shown(text))
        made.data_type, made.number_format, made.alignment = "s", "@", _WRAPPED
        return made

    sheet.append(_header(pair))
    for row, odds, reasons in ranking:
        sheet.append([row + 1, *map(cell, (*rows[row], "", " ".join(reasons))), round(odds, 1)])
    for row, text in sorted(revisions.items()):
        revision = UNCHANGED if text == rows[row][1] else text
        sheet.append([row + 1, *map(cell, (*rows[row], revision))])
    book.save(file := io.BytesIO())
    return file.getvalue()


def read_revisions(path: Path, rows: Sequence[Row], pair: Pair) -> dict[int, str]:
    """A translation that was edited in its own cell counts too. Rows and columns may be moved."""
    header, *body = _sheet(path) or [[]]
    titles = _header(pair)[:4]
    if not set(titles) <= set(header):
        raise TableError(f"{path} must have the columns {', '.join(titles)}.")
    revisions = {}
    for line, cells in enumerate(body, 2):
        number, source, target, revision = (text_in(cells, [header.index(t)]) for t in titles)
        if not (number or target or revision):
            continue
        row = int(number) - 1 if number.isdecimal() else -1
        if not 0 <= row < len(rows) or source != _as_shown(rows[row][0]):
            raise TableError(f"Line {line} of {path} has no original that the corpus has there.")
        if revision and revision.lower() != UNCHANGED:
            revisions[row] = revision
        elif target != _as_shown(rows[row][1]):
            revisions[row] = target
        elif revision:
            revisions[row] = rows[row][1]
    return revisions


def _sheet(path: Path) -> list[list[str]]:
    try:
        with closing(load_workbook(io.BytesIO(path.read_bytes()), read_only=True)) as book:
            values = book.worksheets[0].iter_rows(values_only=True)
            return [["" if value is None else str(value) for value in row] for row in values]
    except Exception as error:  # openpyxl passes on whatever a damaged part makes it raise
        raise TableError(f"{path} is damaged or no Excel workbook; save it as XLSX.") from error
