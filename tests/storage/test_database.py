import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlite_utils

from storage.database import Database, StorageError

migrations = sqlite_utils.Migrations("test")


@migrations()
def create_notes(db):
    db.table("notes").create({"text": str})


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "home", lock_seconds=0.05)) as database:
        database.migrate(migrations)
        yield database


def add(text):
    return lambda db: db.table("notes").insert({"text": text}).last_rowid


def notes(database):
    return sorted(row["text"] for row in database.read().table("notes").rows)


def test_only_the_owner_can_read_the_files(database):
    home = database.path.parent
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


def test_a_write_is_synced_and_visible_when_it_returns(database):
    assert database.write(add("a")) == 1
    assert notes(database) == ["a"]
    assert database.write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (2,)


def test_writes_that_wait_together_share_a_commit_and_fail_alone(database):
    statements, started, release = [], threading.Event(), threading.Event()

    def hold(db):
        db.conn.set_trace_callback(statements.append)
        started.set()
        release.wait()

    def fail(db):
        add("undone")(db)
        raise KeyError("mine")

    with ThreadPoolExecutor(4) as pool:
        pool.submit(database.write, hold)
        started.wait()
        first, failed, last = (pool.submit(database.write, w) for w in (add("a"), fail, add("b")))
        while database._waiting.qsize() < 3:
            release.wait(0.001)
        release.set()
    assert isinstance(failed.exception(), KeyError)
    assert {first.result(), last.result()} == {1, 2}
    assert notes(database) == ["a", "b"]
    assert statements.count("COMMIT") == 2


def test_a_locked_database_is_an_error_that_passes(database):
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            database.write(add("lost"))
    database.write(add("a"))
    assert notes(database) == ["a"]


def test_a_full_disk_is_an_error_that_passes(database):
    database.write(lambda db: db.execute("PRAGMA max_page_count = 20").fetchall())
    with pytest.raises(StorageError, match="full"):
        database.write(add("x" * 1_000_000))
    database.write(add("a"))
    assert notes(database) == ["a"]


def test_readers_cannot_write(database):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        add("a")(database.read())


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "termbound.db").write_text("not a database, but long enough to have a header")
    with pytest.raises(StorageError, match=r"termbound\.db"):
        Database(tmp_path)
