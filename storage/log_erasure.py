"""Erasing logged sentences, in steps short enough that requests are still logged meanwhile."""

from functools import partial

import sqlite_utils

from storage import log_index
from storage.database import Database
from storage.log_chain import Chain

_VIOLATIONS_A_STEP = 1000
_INDEX_PAGES_A_STEP = 200


def erase(database: Database, *, before: str) -> int:
    """Erase the sentences logged before that time, and say how many findings lost theirs."""
    erased = 0
    while count := database.write(partial(_erase_oldest, before=before)):
        erased += count
    _scrub_index(database)
    return erased


def _erase_oldest(db: sqlite_utils.Database, before: str) -> int:
    first, last, count = db.execute(
        """SELECT min(id), max(id), count(*)
        FROM (SELECT id FROM violation_texts ORDER BY id LIMIT ?) JOIN violations USING (id)
        WHERE time <= ?""",
        [_VIOLATIONS_A_STEP, before],
    ).fetchone()
    if not count:
        return 0
    with log_index.changing(db, first, last):
        deleted = db.execute("DELETE FROM violation_texts WHERE id <= ?", [last]).rowcount
    Chain(db).append("erasures", {"through": last})
    return int(deleted)


def _scrub_index(database: Database) -> None:
    """The index only notes a deletion; the words stay in it until it is rewritten."""
    owed = "SELECT max(through) FROM erasures, log_head WHERE through > scrubbed_through"
    if (through := database.read().execute(owed).fetchone()[0]) is None:
        return
    database.write(partial(log_index.merge, pages=-_INDEX_PAGES_A_STEP))
    while database.write(partial(log_index.merge, pages=_INDEX_PAGES_A_STEP)):
        pass
    database.write(
        lambda db: db.execute("UPDATE log_head SET scrubbed_through = ?", [through]).rowcount
    )
