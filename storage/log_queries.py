"""Finding violations in the log, newest first."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from storage import log_index
from storage.database import Database
from terminology.spans import Span

LAST_ENTRY = 2**63 - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    values: Mapping[str, str] = field(default_factory=dict)  # by the name of an indexed column
    search: str = ""
    since: date | None = None  # days in UTC, both included
    until: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LoggedViolation:
    """Once it is erased, it has no sentences, spans or message; its terms remain."""

    id: int
    time: str
    kind: str
    severity: str
    source_term: str | None
    target_term: str | None
    expected: list[str]
    message: str | None
    source_sentence: str | None
    target_sentence: str | None
    source: Span | None
    target: Span | None
    erased: bool
    concept: str | None
    term_status: str | None
    glossary: str | None
    glossary_version: str
    engine: str | None
    source_language: str | None
    target_language: str
    legal_system: str
    domain: str | None
    caller: str
    action: str
    request: str
    reference: str | None
    outcome: str | None
    review: str
    reviewer: str | None
    review_time: str | None
    note: str | None
    hash: str


class Page(NamedTuple):
    violations: list[LoggedViolation]
    next: int | None  # the cursor of the page after it


class LogQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, violation: int) -> LoggedViolation | None:
        return next(iter(self._load([violation])), None)

    def page(self, selection: Selection, *, limit: int, cursor: int | None = None) -> Page:
        ids = self._ids(selection, limit + 1, cursor)
        return Page(self._load(ids[:limit]), ids[limit] if len(ids) > limit else None)

    def all(self, selection: Selection) -> Iterator[LoggedViolation]:
        """Page by page, so that a slow download does not hold the write-ahead log open."""
        cursor: int | None = LAST_ENTRY
        while cursor is not None:
            violations, cursor = self.page(selection, limit=500, cursor=cursor)
            yield from violations

    def more_than(self, selection: Selection, count: int) -> bool:
        return len(self._ids(selection, count + 1)) > count

    def _ids(self, selection: Selection, limit: int, cursor: int | None = None) -> list[int]:
        first, last = self._entries_within(selection.since, selection.until)
        bounds = [first, last if cursor is None else min(last, cursor), limit]
        newest = "rowid BETWEEN ? AND ? ORDER BY rowid DESC LIMIT ?"
        db = self._database.read()
        if match := log_index.query(selection.values, selection.search):
            select = f"SELECT rowid FROM searchable_fts WHERE searchable_fts MATCH ? AND {newest}"
            rows = db.execute(select, [match, *bounds])
        else:
            rows = db.execute(f"SELECT rowid FROM violations WHERE {newest}", bounds)
        return [entry for (entry,) in rows]

    def _entries_within(self, since: date | None, until: date | None) -> tuple[int, int]:
        """Entries are numbered in the order of time, so a period is a range of numbers."""
        first, last = (
            self._database.read()
            .execute(
                """SELECT (SELECT id FROM violations WHERE time >= ? ORDER BY time, id LIMIT 1),
                (SELECT id FROM violations WHERE time < ? ORDER BY time DESC, id DESC LIMIT 1)""",
                [str(since or date.min), f"{until or date.max}T24"],
            )
            .fetchone()
        )
        return (first or LAST_ENTRY) if since else 0, (last or 0) if until else LAST_ENTRY

    def _load(self, ids: list[int]) -> list[LoggedViolation]:
        select = "SELECT * FROM findings WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._database.read().query(f"{select} ORDER BY id DESC", [json.dumps(ids)])
        return [_violation(row) for row in rows]


def _violation(row: dict[str, Any]) -> LoggedViolation:
    del row["text_digest"]
    details = json.loads(row.pop("details") or "{}")
    expected_terms = json.loads(row.pop("expected_terms") or "[]")
    source, target = details.get("source"), details.get("target")
    return LoggedViolation(
        **row,
        expected=details.get("expected", expected_terms),
        message=details.get("message"),
        source=Span(**source) if source else None,
        target=Span(**target) if target else None,
        erased=not details,
    )
