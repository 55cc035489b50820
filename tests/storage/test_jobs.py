import os
from contextlib import closing
from datetime import timedelta

import pytest

from storage.database import Database
from storage.jobs import JobStatus, JobStore

DAY = timedelta(days=1)


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


def add(store, lifetime=DAY):
    names = {"filename": "geheim.txt", "result_name": "geheim.de.txt"}
    return store.add({"original": b"geheim"}, owner="a", characters=6, lifetime=lifetime, **names)


def test_a_job_is_its_owners_alone(database):
    job = add(store := JobStore(database))
    assert (store.get(job.id, "a"), store.of("a")) == (job, [job])
    assert (store.get(job.id, "b"), store.of("b")) == (None, [])


def test_an_expired_job_is_hidden_at_once_and_erased_at_the_next_sweep(database):
    store = JobStore(database)
    expired, fresh = add(store, timedelta(0)), add(store)
    assert store.of("a") == [fresh]
    assert store.erase_older_than(DAY) == 1
    assert [store.read(job, "original") for job in (expired, fresh)] == [None, b"geheim"]


def test_erasure_leaves_neither_text_nor_name_on_disk(database, tmp_path):
    add(store := JobStore(database))
    assert store.erase_older_than(timedelta(0)) == 1
    database.empty_write_ahead_log()
    assert not any(b"geheim" in one.read_bytes() for one in tmp_path.rglob("*") if one.is_file())


def test_a_result_for_an_erased_job_is_not_stored(database, tmp_path):
    job = add(store := JobStore(database))
    store.erase(job.id)
    store.update(job, {"result": b"late"}, status=JobStatus.DONE)
    assert (store.of("a"), list((tmp_path / "documents").iterdir())) == ([], [])


def test_a_folder_left_by_a_crash_is_swept_up(database, tmp_path):
    store = JobStore(database)
    (old := tmp_path / "documents" / "old").mkdir()
    (new := tmp_path / "documents" / "new").mkdir()
    os.utime(old, (0, 0))
    store.erase_older_than(DAY)
    assert (old.exists(), new.exists()) == (False, True)
