"""Tables whose columns are headed by variety tags."""

import csv
import gzip
import io
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from glossaries.languages import known_language
from terminology.grammar import primary
from training.variety import VarietyError
from translation.formats.base import BadFileError
from translation.formats.plain import decode


def read_varieties(paths: Iterable[Path], headings: Sequence[str] = ()) -> dict[str, list[str]]:
    """The texts under `headings`, or else under the tags that share a language."""
    columns = defaultdict(list)
    for path in paths:
        for heading, text in _cells(path):
            columns[_name(heading)].append(text)
    found = f"The columns with text are: {', '.join(columns) or 'none'}."
    chosen = list(dict.fromkeys(map(_name, headings))) or _varieties(columns)
    if missing := [name for name in chosen if name not in columns]:
        raise VarietyError(f"There is no column {missing[0]}. {found}")
    if len(chosen) < 2 or (not headings and len(set(map(primary, chosen))) > 1):
        raise VarietyError(
            "Head two or more columns by varieties of one language, such as pt-PT and pt-BR, "
            f"or name them with --column. {found}"
        )
    return {name: columns[name] for name in chosen}


def _name(heading: str) -> str:
    """`pt_pt` is `pt-PT`, but a legal system such as `IT-BZ` stays as it is."""
    return heading if heading.isupper() else known_language(heading) or heading


def _varieties(names: Iterable[str]) -> list[str]:
    by_language = defaultdict(list)
    for name in filter(known_language, names):
        by_language[primary(name)].append(name)
    return [name for group in by_language.values() if len(group) > 1 for name in group]


def _cells(path: Path) -> Iterator[tuple[str, str]]:
    try:
        data = path.read_bytes()
        text, _ = decode(gzip.decompress(data) if path.suffix == ".gz" else data)
        text = text.lstrip("\r\n")
        delimiter = max("\t;,", key=text.partition("\n")[0].count)
        quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, quoting=quoting)
        headings = [heading.strip('" ') for heading in next(rows, [])]
        for row in rows:
            yield from (cell for cell in zip(headings, row, strict=False) if cell[1].strip())
    except (BadFileError, EOFError, OSError, csv.Error, zlib.error) as error:
        raise VarietyError(f"{path} cannot be read as a table: {error}") from error
