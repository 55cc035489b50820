"""The violation log: what was found, who reviewed it, and what became of it."""

from datetime import UTC, date, datetime, timedelta
from enum import StrEnum, auto
from functools import partial
from typing import Any

import sqlite_utils

from storage import log_erasure, log_index
from storage.database import Database, timestamp
from storage.log_chain import Chain, Head, digest, insert, verify
from storage.log_entries import (
    Action,
    Finding,
    FindingRows,
    LoggedRequest,
    finding_rows,
    request_row,
)
from storage.log_queries import LoggedViolation, LogQueries
from storage.log_schema import migrations
from storage.log_statistics import Statistics, statistics

__all__ = [
    "Action",
    "Finding",
    "LoggedRequest",
    "Outcome",
    "Review",
    "ViolationLog",
]

RETRY_WINDOW = timedelta(minutes=10)


class Review(StrEnum):
    OPEN = auto()
    CONFIRMED = auto()
    DISMISSED = auto()


class Outcome(StrEnum):
    """Whether a draft's finding is still in the text that the user took."""

    CORRECTED = auto()
    KEPT = auto()


class ViolationLog:
    def __init__(self, database: Database, *, sentence_days: int) -> None:
        database.migrate(migrations)
        self._database = database
        self._retention = timedelta(days=sentence_days)
        self.queries = LogQueries(database)

    def record(self, request: LoggedRequest) -> None:
        """Returns once the request and its findings are on disk."""
        row = request_row(request)
        findings = [finding_rows(request, finding) for finding in request.findings]
        # The findings are part of it: reusing a retry key keeps no other text out of the log.
        retry = request.retry_key and digest(
            request.retry_key, row | {"request": None}, request.findings
        )

        def append(db: sqlite_utils.Database) -> None:
            if retry and _seen_lately(db, retry):
                return
            chain = Chain(db)
            chain.append("requests", row)
            _append_findings(db, chain, findings)
            if request.action == Action.TAKE and request.follows:
                _mark_outcomes(db, chain, request.follows, request.caller, findings)

        self._database.write(append)

    def review(
        self, violation: LoggedViolation, review: Review, *, author: str, note: str = ""
    ) -> None:
        """The latest review counts; earlier ones stay in the chain."""
        mark = {"aspect": "review", "value": review, "author": author, "note": note}
        self._database.write(lambda db: _mark(db, Chain(db), violation.id, **mark))

    def erase_expired(self) -> int:
        """Erase the sentences that are due, and say how many findings lost theirs."""
        now = datetime.now(UTC)
        self._database.write(partial(_forget_retries, before=timestamp(now - RETRY_WINDOW)))
        erased = log_erasure.erase(self._database, before=timestamp(now - self._retention))
        self._database.empty_write_ahead_log()
        return erased

    def statistics(
        self, *, since: date | None = None, until: date | None = None, **scope: str | None
    ) -> Statistics:
        """Of the last 30 days by default; `scope` may name a caller and a legal system."""
        until = until or datetime.now(UTC).date()
        since = since or date.fromordinal(max(1, until.toordinal() - 29))
        return statistics(self._database.read(), since=since, until=until, **scope)

    def head(self) -> Head:
        return Head.of(self._database.read())

    def verify(self, *, witnessed: Head | None = None) -> Head:
        return verify(self._database.read(), witnessed=witnessed)


def _append_findings(db: sqlite_utils.Database, chain: Chain, findings: list[FindingRows]) -> None:
    entries = [chain.append("violations", finding.kept) for finding in findings]
    for entry, finding in zip(entries, findings, strict=True):
        insert(db, "violation_texts", {"id": entry, **finding.erasable})
    if entries:
        log_index.add(db, entries[0], entries[-1])


def _mark(db: sqlite_utils.Database, chain: Chain, violation: int, **mark: str) -> None:
    with log_index.changing(db, violation, violation):
        chain.append("marks", {"violation": violation, **mark})


def _mark_outcomes(
    db: sqlite_utils.Database, chain: Chain, draft: str, caller: str, taken: list[FindingRows]
) -> None:
    remaining = {_fault(finding.kept | finding.erasable) for finding in taken}
    drafted = db.query(
        """SELECT * FROM findings
        WHERE id IN (SELECT rowid FROM searchable_fts WHERE searchable_fts MATCH ?)""",
        [log_index.query({"request": draft, "caller": caller})],
    )
    for finding in list(drafted):
        outcome = Outcome.KEPT if _fault(finding) in remaining else Outcome.CORRECTED
        # The checks cannot tell how sure an engine was of a text that someone hands back.
        judged = finding["details"] and finding["kind"] != "low_confidence"
        if judged and outcome != finding["outcome"]:
            _mark(db, chain, finding["id"], aspect="outcome", value=outcome, author=caller)


def _fault(finding: dict[str, Any]) -> tuple[str, str]:
    """One wrong term exchanged for another is the same fault, though of another kind."""
    return finding["source_sentence"], finding["concept"] or finding["kind"]


def _seen_lately(db: sqlite_utils.Database, retry: str) -> bool:
    now = datetime.now(UTC)
    noted = db.execute(
        """INSERT INTO recent_requests VALUES (?, ?)
        ON CONFLICT DO UPDATE SET time = excluded.time WHERE time < ?""",
        [retry, timestamp(now), timestamp(now - RETRY_WINDOW)],
    )
    return not noted.rowcount


def _forget_retries(db: sqlite_utils.Database, before: str) -> None:
    db.table("recent_requests").delete_where("time < ?", [before])
