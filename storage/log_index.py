"""The violation log's search index, over both the filterable values and the words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import sqlite_utils

_COLUMNS = (
    "rowid, facets, source_term, target_term, expected_terms,"
    " source_sentence, target_sentence, reference, note"
)
_ROWS = f"{_COLUMNS} FROM searchable WHERE rowid BETWEEN ? AND ?"
_PHRASE_OR_WORD = re.compile(r'["„“«]([^"“”»]*)["“”»]|(\S+)')


def add(db: sqlite_utils.Database, first: int, last: int) -> None:
    db.execute(f"INSERT INTO searchable_fts ({_COLUMNS}) SELECT {_ROWS}", [first, last])


@contextmanager
def changing(db: sqlite_utils.Database, first: int, last: int) -> Iterator[None]:
    """Keeps the index in step while these violations are marked or lose their sentences."""
    db.execute(
        f"INSERT INTO searchable_fts (searchable_fts, {_COLUMNS}) SELECT 'delete', {_ROWS}",
        [first, last],
    )
    yield
    add(db, first, last)


def merge(db: sqlite_utils.Database, pages: int) -> bool:
    """One step of rewriting the index without its deleted words; false once nothing is left.

    A negative number of pages starts over with all of the index.
    """
    before = db.conn.total_changes
    db.execute("INSERT INTO searchable_fts (searchable_fts, rank) VALUES ('merge', ?)", [pages])
    return bool(db.conn.total_changes - before > 1)


def query(facets: Mapping[str, str], search: str = "") -> str:
    """What to MATCH for rows with all these values, words and quoted phrases."""
    parts = [f"{name.replace('_', '')}0{value.encode().hex()}" for name, value in facets.items()]
    for phrase, word in _PHRASE_OR_WORD.findall(search):
        if any(map(str.isalnum, phrase or word)):
            literal = (phrase or word).replace('"', " ").replace("\0", " ")
            parts.append(f'(-facets: "{literal}"{" *" if word.endswith("*") else ""})')
    return " AND ".join(parts)
