"""The one SQLite file: a connection for each reading thread, and one queue for all writes."""

import sqlite3
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

import sqlite_utils

FILE_NAME = "termbound.db"

T = TypeVar("T")

_CAUSES = {
    sqlite3.SQLITE_BUSY: "The database is locked by another process.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged.",
    sqlite3.SQLITE_FULL: "The disk is full.",
    sqlite3.SQLITE_IOERR: "The disk refused a write; it may be full.",
    sqlite3.SQLITE_NOTADB: "The database is damaged.",
    sqlite3.SQLITE_READONLY: "The database is read-only.",
}


class StorageError(RuntimeError):
    """Nothing was stored, through no fault of the request: a full disk, a locked database."""


class _Write(NamedTuple):
    work: Callable[[sqlite_utils.Database], Any]
    outcome: Future[Any]


def timestamp(moment: datetime | None = None) -> str:
    """A moment, by default now, as it is stored: in UTC, and sorting as text."""
    moment = moment.astimezone(UTC) if moment else datetime.now(UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Database:
    def __init__(self, home: Path, *, lock_seconds: float = 5) -> None:
        self.path = home / FILE_NAME
        self._lock_seconds = lock_seconds
        self._of_thread = threading.local()
        self._connections: weakref.WeakSet[sqlite_utils.Database] = weakref.WeakSet()
        self._waiting: SimpleQueue[_Write] = SimpleQueue()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="database")
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives the write-ahead log this file's permissions.
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
            self._writing = self._connect("journal_mode=WAL", "synchronous=FULL", "secure_delete=1")
        except (OSError, sqlite3.DatabaseError) as error:
            raise StorageError(f"Cannot open {self.path}: {error}") from error

    def migrate(self, migrations: sqlite_utils.Migrations) -> None:
        if migrations.pending(self.read()):
            self.write(migrations.apply)

    def read(self) -> sqlite_utils.Database:
        """This thread's connection. It sees every write that has returned, and cannot write."""
        if not hasattr(self._of_thread, "reading"):
            self._of_thread.reading = self._connect("query_only=1")
        reading: sqlite_utils.Database = self._of_thread.reading
        return reading

    def write(self, work: Callable[[sqlite_utils.Database], T]) -> T:
        """Run `work` atomically, and return its result once that is on disk.

        It runs on the writing thread, so it must not call `write` itself. Writes that wait
        together share one commit; one that raises is undone alone.
        """
        outcome: Future[T] = Future()
        self._waiting.put(_Write(work, outcome))
        self._writer.submit(self._commit_waiting)
        return outcome.result()

    def empty_write_ahead_log(self) -> bool:
        """Deleted text lingers there until this succeeds; a long read can hold it off."""

        def checkpoint() -> bool:
            return not self._writing.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

        try:
            return self._writer.submit(checkpoint).result()
        except sqlite3.DatabaseError as error:
            raise _explained(error) from None

    def close(self) -> None:
        self._writer.shutdown()
        for db in list(self._connections):
            db.close()

    def _connect(self, *pragmas: str) -> sqlite_utils.Database:
        connection = sqlite3.connect(self.path, self._lock_seconds, check_same_thread=False)
        db = sqlite_utils.Database(connection, execute_plugins=False)
        weakref.finalize(db, connection.close)  # when its thread ends
        self._connections.add(db)
        for pragma in (*pragmas, "foreign_keys=1", "temp_store=MEMORY"):
            db.execute(f"PRAGMA {pragma}")
        return db

    def _commit_waiting(self) -> None:
        if not (group := [self._waiting.get() for _ in range(self._waiting.qsize())]):
            return
        try:
            # Immediate, so that what a work reads cannot be changed by another process.
            self._writing.execute("BEGIN IMMEDIATE")
            results = [self._attempt(write) for write in group]
            self._writing.execute("COMMIT")
        except BaseException as error:
            with suppress(sqlite3.Error):
                self._writing.conn.rollback()
            for write in group:
                if not write.outcome.done():
                    write.outcome.set_exception(_explained(error))
        else:
            for write, result in zip(group, results, strict=True):
                if not write.outcome.done():
                    write.outcome.set_result(result)

    def _attempt(self, write: _Write) -> object:
        try:
            with self._writing.atomic():
                return write.work(self._writing)
        except Exception as error:
            if not self._writing.conn.in_transaction:
                raise  # SQLite gave up the whole transaction, as it may on a full disk
            write.outcome.set_exception(_explained(error))
            return None


def _explained(error: BaseException) -> BaseException:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if primary_code not in _CAUSES:
        return error
    explained = StorageError(_CAUSES[primary_code])
    explained.__cause__ = error
    return explained
