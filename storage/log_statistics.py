"""Trends and rates, from the counts that the log keeps by day."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlite_utils

from storage import log_index

_TOP = 10

_IN_SCOPE = """day BETWEEN :since AND :until
    AND (:caller IS NULL OR caller = :caller)
    AND (:legal_system IS NULL OR legal_system = :legal_system)"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Counts:
    requests: int = 0
    sentences: int = 0
    enforced: int = 0  # occurrences of terms that were rendered rightly
    violations: int = 0

    @property
    def per_100_sentences(self) -> float | None:
        return 100 * self.violations / self.sentences if self.sentences else None


@dataclass(frozen=True, slots=True, kw_only=True)
class ConceptCounts:
    concept: str
    term: str | None  # in the source of its latest violation
    violations: int
    enforced: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Statistics:
    since: date
    until: date
    total: Counts
    days: dict[str, Counts]  # those with a request, oldest first
    callers: dict[str, Counts]
    statuses: dict[str, int]  # requests, by their worst result
    kinds: dict[str, int]  # most frequent first
    concepts: list[ConceptCounts]  # the most violated


def statistics(
    db: sqlite_utils.Database,
    *,
    since: date,
    until: date,
    caller: str | None = None,
    legal_system: str | None = None,
) -> Statistics:
    scope = {"since": str(since), "until": str(until), "caller": caller}
    scope["legal_system"] = legal_system
    total: Counter[str] = Counter()
    days: defaultdict[str, Counter[str]] = defaultdict(Counter)
    callers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with db.atomic():  # one snapshot, so that the figures add up
        for measure, day, name, count in db.execute(
            f"""SELECT measure, day, caller, sum(count) FROM daily_counts
            WHERE measure IN ('requests', 'sentences', 'enforced', 'violations') AND {_IN_SCOPE}
            GROUP BY measure, day, caller""",
            scope,
        ):
            for counter in (total, days[day], callers[name]):
                counter[measure] += count
        enforced = _by_name(db, "enforced", scope)
        return Statistics(
            since=since,
            until=until,
            total=Counts(**total),
            days={day: Counts(**days[day]) for day in sorted(days)},
            callers={name: Counts(**callers[name]) for name in sorted(callers)},
            statuses=dict(_by_name(db, "requests", scope)),
            kinds=dict(_by_name(db, "violations", scope).most_common()),
            concepts=[
                ConceptCounts(
                    concept=name, term=_term(db, name), violations=count, enforced=enforced[name]
                )
                for name, count in _by_name(db, "violated", scope).most_common(_TOP)
            ],
        )


def _by_name(db: sqlite_utils.Database, measure: str, scope: dict[str, Any]) -> Counter[str]:
    select = f"""SELECT name, sum(count) FROM daily_counts
        WHERE measure = :measure AND {_IN_SCOPE} GROUP BY name"""
    return Counter(dict(db.execute(select, scope | {"measure": measure}).fetchall()))


def _term(db: sqlite_utils.Database, concept: str) -> str | None:
    term: str | None = db.execute(
        """SELECT max(coalesce(source_term, target_term)) FROM violations WHERE id =
        (SELECT rowid FROM searchable_fts WHERE searchable_fts MATCH ? ORDER BY rowid DESC)""",
        [log_index.query({"concept": concept})],
    ).fetchone()[0]
    return term
