"""Document jobs. A row says how a job stands; the document's text is only in the job's folder."""

import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from typing import Any

import sqlite_utils

from storage.database import Database, StorageError, timestamp

migrations = sqlite_utils.Migrations("jobs")

_ORPHAN_AGE = timedelta(minutes=10)  # a folder is written just before its row


class JobStatus(StrEnum):
    QUEUED = auto()
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    id: str
    owner: str
    status: JobStatus = JobStatus.QUEUED
    filename: str
    result_name: str
    characters: int
    created: str
    expires: str
    attempts: int = 0
    progress: float = 0.0
    verdict: str | None = None
    error: str | None = None


@migrations()
def create_jobs(db: sqlite_utils.Database) -> None:
    texts = ["id", "owner", "status", "filename", "result_name", "created", "expires"]
    columns: dict[str, Any] = dict.fromkeys([*texts, "verdict", "error"], str)
    db.table("jobs").create(
        columns | {"characters": int, "attempts": int, "progress": float}, pk="id"
    )
    db.table("jobs").create_index(["owner"])


class JobStore:
    def __init__(self, database: Database) -> None:
        database.migrate(migrations)
        self._database, self._folder = database, database.path.with_name("documents")
        self._folder.mkdir(mode=0o700, exist_ok=True)

    def add(
        self,
        files: dict[str, bytes],
        *,
        owner: str,
        filename: str,
        result_name: str,
        characters: int,
        lifetime: timedelta,
    ) -> Job:
        now = datetime.now(UTC)
        job = Job(
            id=secrets.token_hex(16),
            owner=owner,
            filename=filename,
            result_name=result_name,
            characters=characters,
            created=timestamp(now),
            expires=timestamp(now + lifetime),
        )
        try:
            self._write_files(job, files, new=True)
            self._database.write(lambda db: db.table("jobs").insert(asdict(job)))
        except StorageError:
            self._remove_folder(job.id)
            raise
        return job

    def get(self, job_id: str, owner: str) -> Job | None:
        return next(iter(self._live("id = ? AND owner = ?", job_id, owner)), None)

    def of(self, owner: str) -> list[Job]:
        return self._live("owner = ?", owner)[::-1]

    def unfinished(self) -> list[Job]:
        return self._live("status IN ('queued', 'running')")

    def read(self, job: Job, name: str) -> bytes | None:
        """None if it is not there yet, or has just been erased."""
        with suppress(FileNotFoundError):
            return (self._folder / job.id / name).read_bytes()
        return None

    def discard(self, job: Job, name: str) -> None:
        (self._folder / job.id / name).unlink(missing_ok=True)

    def update(self, job: Job, files: dict[str, bytes] | None = None, **changes: object) -> None:
        """Does nothing to a job that has been erased meanwhile."""
        self._write_files(job, files or {}, new=False)
        query = (
            f"UPDATE jobs SET {', '.join(f'{name} = :{name}' for name in changes)} WHERE id = :id"
        )
        self._database.write(lambda db: db.execute(query, changes | {"id": job.id}))

    def erase(self, job_id: str) -> None:
        self._database.write(lambda db: db.execute("DELETE FROM jobs WHERE id = ?", [job_id]))
        self._remove_folder(job_id)

    def erase_older_than(self, age: timedelta) -> int:
        """Also erases the expired ones, and folders that a crash left. Returns how many jobs."""
        now = datetime.now(UTC)
        query = "SELECT id, created <= ? OR expires <= ? FROM jobs"
        is_due = dict(self._database.read().execute(query, [timestamp(now - age), timestamp(now)]))
        for job_id in filter(is_due.get, is_due):
            self.erase(job_id)
        long_ago = (now - min(age, _ORPHAN_AGE)).timestamp()
        for folder in self._folder.iterdir():
            with suppress(FileNotFoundError):
                if folder.name not in is_due and folder.stat().st_mtime <= long_ago:
                    self._remove_folder(folder.name)
        return sum(is_due.values())

    def _remove_folder(self, job_id: str) -> None:
        shutil.rmtree(self._folder / job_id, ignore_errors=True)  # else swept up later

    def _live(self, condition: str, *values: str) -> list[Job]:
        query = f"SELECT * FROM jobs WHERE {condition} AND expires > ? ORDER BY rowid"
        rows = self._database.read().query(query, [*values, timestamp()])
        return [Job(status=JobStatus(row.pop("status")), **row) for row in rows]

    def _write_files(self, job: Job, files: dict[str, bytes], *, new: bool) -> None:
        """They are on disk before any row speaks of them."""
        try:
            if new:
                (self._folder / job.id).mkdir(mode=0o700)
            for name, data in files.items():
                with (self._folder / job.id / name).open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            if new or (self._folder / job.id).exists():
                raise StorageError(f"The document cannot be stored: {error.strerror}.") from error
