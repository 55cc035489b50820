"""Finds the row that names a table's columns, below whatever title stands above it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glossaries.languages import known_language
from glossaries.vocabulary import FIELDS, LEGAL_SYSTEMS, key, tidy

SEARCHED_ROWS = 30
MAX_COLUMNS = 500
NO_HEADER = (
    "No header row was found. Name the columns concept, language and term, or head each column "
    "with its language, such as Italiano and Deutsch."
)

# Codes of real languages that, as headings, mean "number".
_NOT_LANGUAGES = {"nr", "no"}


class Column(NamedTuple):
    field: str
    language: str | None = None
    legal_system: str | None = None


@dataclass(frozen=True, slots=True)
class Header:
    row: int
    titles: list[str]
    columns: dict[int, Column]

    @property
    def languages(self) -> list[str]:
        """Those that have a column of terms; none if the table has one term a row."""
        if Column("language") in self.columns.values():
            return []
        found = (column.language for column in self.columns.values() if column.field == "term")
        return list(dict.fromkeys(filter(None, found)))

    @property
    def is_usable(self) -> bool:
        columns = set(self.columns.values())
        if Column("language") in columns:
            return Column("term") in columns
        return bool(self.languages) and len(self.columns) > 1


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The first row with the most headings that are understood."""
    candidates = (_header(number, row) for number, row in enumerate(rows, 1))
    usable = [header for header in candidates if header.is_usable]
    return max(usable, key=lambda header: len(header.columns), default=None)


def _header(number: int, row: Sequence[str]) -> Header:
    titles = [tidy(cell) for cell in row[:MAX_COLUMNS]]
    columns = {index: column for index, title in enumerate(titles) if (column := _column(title))}
    has_ids = Column("concept") in columns.values()
    if titles and not has_ids and re.search(r"[ _-]id$", titles[0], re.IGNORECASE):
        columns[0] = Column("concept")
    return Header(number, titles, _with_legal_systems(columns, titles))


def _with_legal_systems(columns: dict[int, Column], titles: list[str]) -> dict[int, Column]:
    """`Deutsch (Österreich)` names a legal system, but only beside other German columns."""
    counts = Counter(columns.values())
    return {
        index: column._replace(legal_system=LEGAL_SYSTEMS.get(key(titles[index].partition("(")[2])))
        if column.field == "term" and counts[column] > 1 and column.language
        else column
        for index, column in columns.items()
    }


def _column(title: str) -> Column | None:
    if not title or len(title) > 60 or key(title) in _NOT_LANGUAGES:
        return None
    if field := FIELDS.get(key(title)):
        return Column(field)
    return _field_of_a_language(title) or (
        Column("term", language) if (language := known_language(title)) else None
    )


def _field_of_a_language(title: str) -> Column | None:
    """Such as `de_status` or `Termine (IT)`."""
    for gap in re.finditer(r"[ _(:-]+", title):
        before, after = title[: gap.start()], title[gap.end() :].rstrip(")")
        for name, written in ((before, after), (after, before)):
            field = FIELDS.get(key(name))
            if field not in (None, "concept", "language") and (language := known_language(written)):
                return Column(field or "", language)
    return None
