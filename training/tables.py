"""A corpus table, TSV or CSV, plain or gzipped, as people save it."""

import csv
import gzip
import io
import zlib
from collections.abc import Callable
from itertools import product
from pathlib import Path

from glossaries.formats.header import SEARCHED_ROWS
from translation.formats.base import BadFileError
from translation.formats.plain import decode


class TableError(ValueError):
    """The message names the file and the cause."""


def read_table(path: Path, wanted: Callable[[str], str | None], *, quoted: bool) -> list[list[str]]:
    """From the header on, without empty rows. `wanted` names a heading that is looked for."""
    lines = _lines(path)

    def fitness(place: tuple[int, str]) -> tuple[int, int, int]:
        """Titles may stand above the header."""
        cells = lines[place[0]].split(place[1])
        names = {wanted(cell.strip().strip('"')) for cell in cells} - {None}
        return len(names), -place[0], len(cells)

    top, mark = max(product(range(min(len(lines), SEARCHED_ROWS)), "\t;,"), key=fitness)
    # Corpora open quotations that they never close.
    quote = '"' if quoted or mark != "\t" or lines[top].startswith('"') else None
    reader = csv.reader(lines[top:], delimiter=mark, quotechar=quote, strict=True)
    rows: list[list[str]] = []
    try:
        for cells in (cells for cells in reader if "".join(cells).strip()):
            width = len(rows[0] if rows else cells)
            is_open = not quote and cells[-1].startswith('"') and cells[-1].count('"') % 2
            if "".join(cells[width:]).strip() or (is_open and len(cells) < width):
                raise csv.Error("its cells do not fit the header. A TSV may need --quoted")
            rows.append(cells)
    except csv.Error as error:
        where = f"Line {top + reader.line_num} of {path}"
        raise TableError(f"{where} cannot be read: {error}.") from error
    return rows or [[]]


def _lines(path: Path) -> list[str]:
    data = path.read_bytes()
    try:
        text, _ = decode(gzip.decompress(data) if path.suffix.lower() == ".gz" else data)
    except (BadFileError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise TableError(f"{path} cannot be read: {error}") from error
    return io.StringIO(text, newline="").readlines() or [""]
