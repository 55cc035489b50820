"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from glossaries.encodings import as_text
from glossaries.formats.base import ExportFormat, is_xml
from glossaries.formats.header import NO_HEADER, SEARCHED_ROWS, Header, find_header
from glossaries.formats.table import Table, table_rows
from glossaries.reading import MAX_TERMS, BadGlossaryError, Collector, Place, Remark
from terminology.concepts import Concept

# An apostrophe keeps a formula text. Excel in German or Italian also starts a cell at a semicolon.
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?='*[=+@-].)")
_GUARD = re.compile(r"(?:^|(?<=;))'(?='*[=+@-].)")
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF")  # the first is XLS, or XLSX with a password


class Delimited(ExportFormat):
    def __init__(self, extension: str, media_type: str, delimiter: str) -> None:
        self.extension = extension
        self.media_type = media_type
        self._delimiter = delimiter

    def recognises(self, data: bytes) -> bool:
        return not data.startswith(_OTHER_FILES) and not is_xml(data)

    def read(self, data: bytes, collector: Collector) -> None:
        text = as_text(data)
        headers = {mark: header for mark in "\t;,|" if (header := _header(text, mark))}
        if not headers:
            raise BadGlossaryError(Remark(NO_HEADER, Place(1)))
        delimiter = max(headers, key=lambda mark: len(headers[mark].columns))
        rows = ([_unguarded(cell) for cell in row] for row in _rows(text, delimiter))
        Table(headers[delimiter], collector).read(rows)

    def write(self, concepts: Sequence[Concept]) -> bytes:
        output = io.StringIO()
        csv.writer(output, delimiter=self._delimiter).writerows(
            [_FORMULA_START.sub("'", cell) for cell in row] for row in table_rows(concepts)
        )
        return output.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def _unguarded(cell: str) -> str:
    return _GUARD.sub("", cell) if "'" in cell else cell


def _header(text: str, delimiter: str) -> Header | None:
    top: list[list[str]] = []
    with suppress(csv.Error):  # reported once the delimiter is known
        top.extend(islice(_reader(text[:200_000], delimiter), SEARCHED_ROWS))
    return find_header(top)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(text, delimiter, strict=True), MAX_TERMS + 1))
    except csv.Error as error:
        if delimiter != "\t":
            cause = f"A quotation mark is unclosed or misplaced, or a cell is too long ({error})."
            raise BadGlossaryError(Remark(cause, Place(len(rows) + 1))) from error
        # Outside spreadsheets, TSV has no quoting: the marks belong to the text.
        rows = [line.split("\t") for line in islice(io.StringIO(text, None), MAX_TERMS + 1)]
    if len(rows) > MAX_TERMS:
        raise BadGlossaryError(Remark(f"A table has at most {MAX_TERMS:,} rows."))
    return rows


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


CSV = Delimited("csv", "text/csv", ",")
TSV = Delimited("tsv", "text/tab-separated-values", "\t")
