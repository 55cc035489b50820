import time
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest

from storage.database import Database
from storage.jobs import JobStatus, JobStore
from translation import jobs as jobs_module
from translation.jobs import MAX_ATTEMPTS, Jobs, TooManyJobsError
from translation.request import Options, RequestTerm

OPTIONS = Options(source="it", target="de")
TEXT = b"La Giunta provinciale approva il piano."
LONG = "\n\n".join(f"Il termine numero {number} scade domani." for number in range(3000)).encode()


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


@pytest.fixture
def new_jobs(database, translator):
    return lambda days=30: Jobs(database, translator, hours=24, sentence_days=days)


@contextmanager
def running(jobs):
    jobs.start()
    try:
        yield jobs
    finally:
        jobs.stop()


def wait(jobs, job, until=lambda job: job.status in ("done", "failed")):
    deadline = time.monotonic() + 120
    while not until(current := jobs.get(job.id, job.owner)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return current


@pytest.mark.parametrize("status", [JobStatus.QUEUED, JobStatus.RUNNING])
def test_a_job_and_its_options_survive_a_restart(new_jobs, database, tmp_path, status):
    term = RequestTerm("piano", "Masterplan", ("Stockwerk",))
    options = Options(target="de", terms=(term,), people=(("sindaco", "woman"),))
    job = new_jobs().submit(TEXT, "C:\\Atti\\piano.txt", options, owner="a")
    JobStore(database).update(job, status=status)
    with running(new_jobs()) as jobs:
        done = wait(jobs, job)
    assert (done.status, done.progress, done.result_name) == ("done", 1, "piano.de.txt")
    assert b"Masterplan" in jobs.result(done)
    assert jobs.report(done)["verdict"] == done.verdict
    assert not (tmp_path / "documents" / job.id / "original").exists()


def test_a_short_document_overtakes_a_long_one_which_a_stop_puts_back(new_jobs):
    with running(new_jobs()) as jobs:
        long = jobs.submit(LONG, "long.txt", OPTIONS, owner="a")
        wait(jobs, long, lambda job: job.status == "running")
        assert wait(jobs, jobs.submit(TEXT, "short.txt", OPTIONS, owner="b")).status == "done"
    stopped = jobs.get(long.id, "a")
    assert (stopped.status, stopped.attempts, jobs.result(stopped)) == ("queued", 0, None)


def test_a_file_that_keeps_ending_the_server_is_given_up(new_jobs, database):
    job = new_jobs().submit(TEXT, "a.txt", OPTIONS, owner="a")
    JobStore(database).update(job, status=JobStatus.RUNNING, attempts=MAX_ATTEMPTS)
    with running(new_jobs()) as jobs:
        assert "went down" in wait(jobs, job).error


def test_a_failed_job_does_not_hold_up_the_next(new_jobs, database):
    jobs = new_jobs()
    lost, sound = (jobs.submit(TEXT, "a.txt", OPTIONS, owner="a") for _ in range(2))
    JobStore(database).discard(lost, "original")
    with running(jobs):
        assert [wait(jobs, job).status for job in (lost, sound)] == ["failed", "done"]


def test_one_owner_cannot_fill_the_queue(new_jobs, monkeypatch):
    monkeypatch.setattr(jobs_module, "MAX_WAITING", 1)
    jobs = new_jobs()
    for owner in ("a", "b"):
        jobs.submit(TEXT, "a.txt", OPTIONS, owner=owner)
    with pytest.raises(TooManyJobsError):
        jobs.submit(TEXT, "a.txt", OPTIONS, owner="a")


@pytest.mark.parametrize(("days", "hours"), [(30, 24), (0, 1)])
def test_files_are_kept_no_longer_than_logged_sentences(new_jobs, days, hours):
    job = new_jobs(days).submit(TEXT, "a.txt", OPTIONS, owner="a")
    lifetime = datetime.fromisoformat(job.expires) - datetime.fromisoformat(job.created)
    assert lifetime == timedelta(hours=hours)
