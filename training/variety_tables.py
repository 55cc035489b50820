"""Tables whose columns are headed by variety tags."""

import csv
import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from glossaries.formats.header import SEARCHED_ROWS
from glossaries.languages import known_language
from terminology.grammar import primary
from training.variety import VarietyError
from translation.formats.base import BadFileError
from translation.formats.plain import decode

_DELIMITERS = "\t;,"


def read_varieties(paths: Iterable[Path], headings: Sequence[str] = ()) -> dict[str, list[str]]:
    """The texts under `headings`, or else under the tags that share a language."""
    chosen = {_name(heading): heading for heading in headings}
    columns = defaultdict(list)
    for path in paths:
        for name, text in _cells(path, chosen):
            columns[name].append(text)
    found = f"The columns with text are: {', '.join(columns) or 'none'}."
    chosen = chosen or {name: name for name in _varieties(columns)}
    if missing := [heading for name, heading in chosen.items() if name not in columns]:
        raise VarietyError(f"There is no column {missing[0]}. {found}")
    if len(chosen) < 2 or (not headings and len(set(map(primary, chosen))) > 1):
        raise VarietyError(
            "Head two or more columns by varieties of one language, such as pt-PT and pt-BR, "
            f"or name them with --column. {found}"
        )
    return {heading: columns[name] for name, heading in chosen.items()}


def _name(heading: str) -> str:
    bare = heading.strip('" ')
    return known_language(bare) or bare


def _varieties(names: Iterable[str]) -> list[str]:
    by_language = defaultdict(list)
    for name in filter(known_language, names):
        by_language[primary(name)].append(name)
    return [name for group in by_language.values() if len(group) > 1 for name in group]


def _header_line(lines: Sequence[str], wanted: Collection[str]) -> int:
    """Titles may stand above it."""
    for index, line in enumerate(lines[:SEARCHED_ROWS]):
        names = map(_name, re.split(f"[{_DELIMITERS}]", line.rstrip()))
        if any(name in wanted or ("-" in name and known_language(name)) for name in names):
            return index
    return 0


def _cells(path: Path, wanted: Collection[str]) -> Iterator[tuple[str, str]]:
    try:
        data = path.read_bytes()
        text, _ = decode(gzip.decompress(data) if path.suffix == ".gz" else data)
        lines = [line + "\n" for line in re.split("\r\n?|\n", text)]
        start = _header_line(lines, wanted)
        delimiter = max(_DELIMITERS, key=lines[start].count)
        # Corpora open quotations that they never close.
        quote = None if delimiter == "\t" else '"'
        rows = csv.reader(lines[start:], delimiter=delimiter, quotechar=quote)
        names = list(map(_name, next(rows)))
        for row in rows:
            if any(cell.strip() for cell in row[len(names) :]):
                raise csv.Error(f"line {start + rows.line_num} has more cells than the header.")
            yield from (cell for cell in zip(names, row, strict=False) if cell[1].strip())
    except (BadFileError, EOFError, OSError, csv.Error, zlib.error) as error:
        raise VarietyError(f"{path} cannot be read as a table: {error}") from error
