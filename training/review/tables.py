"""The corpus as a file, and the workbook in which a person revises it."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Sequence
from contextlib import closing
from itertools import product
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment

from engines.manifest import Pair
from glossaries.encodings import as_text
from glossaries.formats.header import SEARCHED_ROWS
from glossaries.languages import language_tag
from terminology.grammar import primary
from training.held_out import Row, read_units
from training.review.ranking import Ranked, Revisions

UNCHANGED = "ok"

_MOST_ROWS, _MOST_CHARACTERS = 1_000_000, 32_767  # that a sheet and a cell hold
_BREAKS = re.compile(r" *[\t\n\r]\s*")
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


class TableError(ValueError):
    """The message names the file and the cause."""


def read_corpus(path: Path, pair: Pair, *, quoted: bool = False) -> list[Row]:
    """Every row, however poor: a TMX, or a table whose columns are headed by their languages."""
    if path.suffix.lower() == ".tmx":
        units = read_units(path)
        header = sorted({tag for unit in units for tag in unit})
        body = [[unit.get(tag, "") for tag in header] for unit in units]
    else:
        header, *body = _cells(path, pair, quoted=quoted) or [[]]
    columns = [_columns_of(language, header, path) for language in pair]
    if not 0 < len(body) <= _MOST_ROWS:
        raise TableError(f"{path} has {len(body):,} rows; from 1 to {_MOST_ROWS:,} are reviewed.")
    return [(_text(cells, columns[0]), _text(cells, columns[1])) for cells in body]


def _cells(path: Path, pair: Pair, *, quoted: bool) -> list[list[str]]:
    """From the header on, which may stand below a title. Empty rows do not count."""
    lines = _lines(path)
    places = product(range(min(len(lines), SEARCHED_ROWS)), "\t;,")
    top, mark = max(places, key=lambda at: _named(pair, lines[at[0]], at[1]), default=(0, "\t"))
    quote = '"' if quoted or mark != "\t" or (lines and lines[top].startswith('"')) else None
    reader = csv.reader(lines[top:], delimiter=mark, quotechar=quote, strict=True)
    rows: list[list[str]] = []
    try:
        for cells in (cells for cells in reader if "".join(cells).strip()):
            width = len(rows[0] if rows else cells)
            cut = not quote and len(cells) < width and cells[-1].startswith('"')
            if cut or any(cells[width:]):
                raise csv.Error("its cells do not fit the header. A TSV may need --quoted")
            rows.append(cells)
    except csv.Error as error:
        where = f"Line {top + reader.line_num} of {path}"
        raise TableError(f"{where} cannot be read: {error}.") from error
    return rows


def _lines(path: Path) -> list[str]:
    data = path.read_bytes()
    try:
        data = gzip.decompress(data) if path.suffix.lower() == ".gz" else data
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise TableError(f"{path} cannot be unpacked: {error}.") from error
    return io.StringIO(as_text(data), newline="").readlines()


def _named(pair: Pair, line: str, mark: str) -> int:
    tags = {primary(language_tag(cell.strip().strip('"')) or "") for cell in line.split(mark)}
    return sum(primary(language) in tags for language in pair)


def _columns_of(language: str, header: Sequence[str], path: Path) -> list[int]:
    """`de` also takes `de-DE` and `de-AT`, unless it has a column of its own."""
    tags = [language_tag(title) or "" for title in header]
    if language in tags:
        return [tags.index(language)]
    if not (columns := [index for index, tag in enumerate(tags) if primary(tag) == language]):
        found = ", ".join(filter(None, tags)) or "none"
        raise TableError(f"{path} has no text headed {language}. Its languages: {found}.")
    return columns


def _text(cells: Sequence[str], columns: Sequence[int]) -> str:
    return _one_line(next((cells[i] for i in columns if i < len(cells) and cells[i]), ""))


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()


def _as_shown(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)[:_MOST_CHARACTERS].strip()


def _header(pair: Pair) -> list[str]:
    return ["row", *pair, "revision", "reasons", "odds"]


def workbook(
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
        number, source, target, revision = (_text(cells, [header.index(one)]) for one in titles)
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
