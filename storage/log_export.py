"""The log as files. Whatever a sentence holds, a spreadsheet shows it as text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from functools import partial
from typing import NamedTuple

import orjson
from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell

from storage.log_queries import LoggedViolation, LogQueries, Selection
from terminology.spans import Span

_COLUMNS = [column.name for column in fields(LoggedViolation)]
# Where a formula would begin. Excel in German or Italian also starts a cell at a semicolon.
_FORMULA_START = re.compile(r"^(?=\s*[=+@-]|[\t\r])|(?<=;)(?=[=+@-])")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CHUNK_BYTES = 65_536


class ExportTooLargeError(ValueError):
    pass


class Format(NamedTuple):
    media_type: str
    write: Callable[[Iterable[LoggedViolation]], Iterator[bytes]]
    most_rows: int | None = None


def export(queries: LogQueries, selection: Selection, format_name: str) -> Iterator[bytes]:
    """Refuses before the first byte, if it does."""
    _, write, most_rows = FORMATS[format_name]
    if most_rows and queries.more_than(selection, most_rows):
        raise ExportTooLargeError(
            f"A workbook takes up to {most_rows:,} violations. Filter more, or export as csv."
        )
    return write(queries.all(selection))


def _json_lines(violations: Iterable[LoggedViolation]) -> Iterator[bytes]:
    return (orjson.dumps(one, option=orjson.OPT_APPEND_NEWLINE) for one in violations)


def _csv(violations: Iterable[LoggedViolation]) -> Iterator[bytes]:
    # Without the byte order mark, Excel would not read it as UTF-8.
    yield _csv_line(_COLUMNS).encode("utf-8-sig")
    for violation in violations:
        yield _csv_line(_FORMULA_START.sub("'", cell) for cell in _cells(violation)).encode()


def _csv_line(cells: Iterable[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue()


def _workbook(violations: Iterable[LoggedViolation]) -> Iterator[bytes]:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("violations")
    sheet.freeze_panes = "A2"
    sheet.append(_COLUMNS)

    def text_cell(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", text))
        cell.data_type = "s"
        return cell

    for violation in violations:
        texts = _cells(violation)[1:]
        sheet.append([violation.id, *(text_cell(text) if text else None for text in texts)])
    workbook.save(file := io.BytesIO())
    file.seek(0)
    yield from iter(partial(file.read, _CHUNK_BYTES), b"")


def _cells(violation: LoggedViolation) -> list[str]:
    return [_text(getattr(violation, column)) for column in _COLUMNS]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case Span():
            return value.text
        case list():
            return " | ".join(value)
        case bool():
            return str(value).lower()
    return str(value)


FORMATS = {
    "csv": Format("text/csv", _csv),
    "jsonl": Format("application/jsonl", _json_lines),
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook, 50_000
    ),
}
