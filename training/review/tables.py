"""The two languages of a corpus that is to be reviewed."""

import re
from collections.abc import Sequence
from pathlib import Path

from engines.manifest import Pair
from glossaries.languages import language_tag
from terminology.grammar import primary
from training.held_out import Row, read_units
from training.tables import TableError, read_table

_MOST_ROWS = 1_000_000  # that a sheet holds
_BREAKS = re.compile(r" *[\t\n\r]\s*")


def read_corpus(path: Path, pair: Pair, *, quoted: bool = False) -> list[Row]:
    """Every row, however poor: a TMX, or a table whose columns are headed by their languages."""
    if path.suffix.lower() == ".tmx":
        units = read_units(path)
        header = sorted({tag for unit in units for tag in unit})
        body = [[unit.get(tag, "") for tag in header] for unit in units]
    else:
        wanted = {primary(language): language for language in pair}
        header, *body = read_table(
            path, lambda title: wanted.get(primary(language_tag(title) or "")), quoted=quoted
        )
    columns = [_columns_of(language, header, path) for language in pair]
    if not 0 < len(body) <= _MOST_ROWS:
        raise TableError(f"{path} has {len(body):,} rows; from 1 to {_MOST_ROWS:,} are reviewed.")
    return [(text_in(cells, columns[0]), text_in(cells, columns[1])) for cells in body]


def _columns_of(language: str, header: Sequence[str], path: Path) -> list[int]:
    """`de` also takes `de-DE` and `de-AT`, unless it has a column of its own."""
    tags = [language_tag(title) or "" for title in header]
    if language in tags:
        return [tags.index(language)]
    if not (columns := [index for index, tag in enumerate(tags) if primary(tag) == language]):
        found = ", ".join(filter(None, tags)) or "none"
        raise TableError(f"{path} has no text headed {language}. Its languages: {found}.")
    return columns


def text_in(cells: Sequence[str], columns: Sequence[int]) -> str:
    """That of the first column that has any, on one line."""
    text = next((cells[i] for i in columns if i < len(cells) and cells[i]), "")
    return _BREAKS.sub(" ", text).strip()
