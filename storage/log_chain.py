"""The hash chain: each entry's hash covers its table, its columns and the hash before it."""

import hashlib
import heapq
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import sqlite_utils

from storage.database import timestamp

_TABLES = ("requests", "violations", "marks", "erasures")
_FIRST_HASH = "0" * 64


class Head(NamedTuple):
    """The last entry. Kept elsewhere, it proves later that nothing up to it has changed."""

    entry: int
    hash: str

    @classmethod
    def of(cls, db: sqlite_utils.Database) -> Self:
        return cls(*db.execute("SELECT entry, hash FROM log_head").fetchone())

    def __str__(self) -> str:
        return f"{self.entry}:{self.hash}"


class BrokenChainError(Exception):
    def __init__(self, entry: int, fault: str) -> None:
        super().__init__(f"Entry {entry} {fault}.")
        self.entry = entry


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=repr).encode()).hexdigest()


def text_digest(text: Mapping[str, Any]) -> str:
    """The salt is erased with the sentences, so that they cannot be guessed from the digest."""
    return digest(text["salt"], text["source_sentence"], text["target_sentence"], text["details"])


def _entry_hash(previous: str, table: str, row: Mapping[str, Any]) -> str:
    # Empty columns are left out, so that a later version can add one.
    columns = {name: value for name, value in row.items() if value is not None and name != "hash"}
    return digest(previous, table, columns)


class Chain:
    """Adds entries. Make one inside a write, where no other process can move the head."""

    def __init__(self, db: sqlite_utils.Database) -> None:
        self._db = db
        self._head = Head.of(db)
        self._time = timestamp()

    def append(self, table: str, columns: Mapping[str, Any]) -> int:
        entry = self._head.entry + 1
        row = {"id": entry, "time": self._time, **columns}
        self._head = Head(entry, _entry_hash(self._head.hash, table, row))
        insert(self._db, table, row | {"hash": self._head.hash})
        return entry


def insert(db: sqlite_utils.Database, table: str, row: Mapping[str, Any]) -> None:
    # Every request passes here, and `Table.insert` would inspect the schema each time.
    places = ", ".join("?" * len(row))
    db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", list(row.values()))


def verify(db: sqlite_utils.Database, *, witnessed: Head | None = None) -> Head:
    """The head of an intact chain. Raises `BrokenChainError` for the first entry at fault."""
    with db.atomic():  # one snapshot, while the server goes on writing
        recorded = db.execute("SELECT entry, hash FROM log_head").fetchall()
        known = [Head(*row) for row in recorded] + ([witnessed] if witnessed else [])
        head = Head(0, _FIRST_HASH)
        for head in _intact_entries(db):
            if any(one.entry == head.entry and one != head for one in known):
                raise BrokenChainError(head.entry, "or one before it was rewritten")
    if not recorded or any(one.entry > head.entry for one in known):
        raise BrokenChainError(head.entry + 1, "is missing: the log's end was cut off")
    return head


def _intact_entries(db: sqlite_utils.Database) -> Iterator[Head]:
    erased_through = db.execute("SELECT coalesce(max(through), 0) FROM erasures").fetchone()[0]
    head = Head(0, _FIRST_HASH)
    for entry, table, row in heapq.merge(*(_rows(db, table) for table in _TABLES)):
        if entry > head.entry + 1:
            raise BrokenChainError(head.entry + 1, "is missing")
        if row["hash"] != _entry_hash(head.hash, table, row):
            raise BrokenChainError(entry, f"(in {table}) was altered")
        if table == "violations":
            text = next(db.query("SELECT * FROM violation_texts WHERE id = ?", [entry]), None)
            if text is None and entry > erased_through:
                raise BrokenChainError(entry, "has lost its sentences, and no erasure explains it")
            if text and text_digest(text) != row["text_digest"]:
                raise BrokenChainError(entry, "has altered sentences")
        yield (head := Head(entry, row["hash"]))


def _rows(db: sqlite_utils.Database, table: str) -> Iterator[tuple[int, str, dict[str, Any]]]:
    return ((row["id"], table, row) for row in db.query(f"SELECT * FROM {table} ORDER BY id"))
