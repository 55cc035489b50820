"""Translating documents in the background, across restarts."""

import logging
import threading
import traceback
from dataclasses import replace
from datetime import timedelta
from pathlib import PureWindowsPath
from typing import Any

import orjson

from engines.base import EngineError
from storage.database import Database, StorageError
from storage.jobs import Job, JobStatus, JobStore
from translation import documents
from translation.formats.base import Layout
from translation.request import Options, RequestError, RequestTerm
from translation.translator import Translator

MAX_WAITING = 50  # for one owner
MAX_ATTEMPTS = 3  # lest a file that brings the server down do so for ever

_ORIGINAL, _ORDER, _RESULT, _REPORT = "original", "order.json", "result", "report.json"
_SWEEP_SECONDS = 60
_SHORT = 30_000  # characters: about ten pages

logger = logging.getLogger(__name__)


class TooManyJobsError(RuntimeError):
    """The owner must wait for earlier documents."""


class _InterruptedError(Exception):
    """The server is stopping, or the job was erased."""


class Jobs:
    def __init__(
        self, database: Database, translator: Translator, *, hours: float, sentence_days: int
    ) -> None:
        self._store, self._translator = JobStore(database), translator
        # A file does not outlive the log's sentences, but there must be time to fetch it.
        self._lifetime = timedelta(hours=min(hours, max(24 * sentence_days, 1)))
        self._opening = threading.Lock()  # a parsed file takes many times its size in memory
        self._progress: dict[str, float] = {}
        self._stopping = threading.Event()
        # Short documents have a worker of their own, so that none waits for a long one.
        self._wake = {short: threading.Event() for short in (True, False)}
        self._workers: list[threading.Thread] = []

    def start(self) -> None:
        for short in self._wake:
            worker = threading.Thread(target=self._work, args=[short], name="jobs", daemon=True)
            worker.start()
            self._workers.append(worker)

    def stop(self) -> None:
        """A running job is put back, to begin again at the next start."""
        self._stopping.set()
        for wake in self._wake.values():
            wake.set()
        for worker in self._workers:
            worker.join()

    def submit(
        self,
        data: bytes,
        filename: str,
        options: Options,
        *,
        owner: str,
        layout: Layout | None = None,
        comments: bool = False,
    ) -> Job:
        """A file that cannot be read, or options that cannot be served, are refused at once."""
        if sum(job.owner == owner for job in self._store.unfinished()) >= MAX_WAITING:
            raise TooManyJobsError(f"{MAX_WAITING} of your documents are waiting already.")
        filename = "".join(filter(str.isprintable, PureWindowsPath(filename).name))[-200:]
        with self._opening:
            characters = documents.examine(self._translator, data, filename, options, layout)
        order = orjson.dumps({"options": options, "layout": layout, "comments": comments})
        job = self._store.add(
            {_ORIGINAL: data, _ORDER: order},
            owner=owner,
            filename=filename,
            result_name=documents.translated_name(filename, options.target),
            characters=characters,
            lifetime=self._lifetime,
        )
        self._wake[characters <= _SHORT].set()
        return job

    def get(self, job_id: str, owner: str) -> Job | None:
        job = self._store.get(job_id, owner)
        return job and self._with_progress(job)

    def of(self, owner: str) -> list[Job]:
        """The newest first."""
        return [self._with_progress(job) for job in self._store.of(owner)]

    def result(self, job: Job) -> bytes | None:
        """The translated file, once the job is done."""
        return self._store.read(job, _RESULT) if job.status is JobStatus.DONE else None

    def report(self, job: Job) -> dict[str, Any] | None:
        """A `reports.Report` as JSON has it, once the job is done."""
        stored = self._store.read(job, _REPORT) if job.status is JobStatus.DONE else None
        return dict(orjson.loads(stored)) if stored else None

    def erase(self, job: Job) -> None:
        self._store.erase(job.id)

    def _with_progress(self, job: Job) -> Job:
        return replace(job, progress=max(job.progress, self._progress.get(job.id, 0)))

    def _work(self, short: bool) -> None:
        wake, last_owner = self._wake[short], None
        while not self._stopping.is_set():
            wake.clear()
            try:
                self._store.erase_older_than(self._lifetime)
                if job := self._next(short, last_owner):
                    last_owner = job.owner
                    self._run(job)
                    continue
            except (StorageError, OSError) as error:
                logger.error("Documents are held up: %s", error)
            if not self._stopping.is_set():
                wake.wait(_SWEEP_SECONDS)

    def _next(self, short: bool, last_owner: str | None) -> Job | None:
        """The oldest; but one owner's pile does not keep all others waiting."""
        waiting = (job for job in self._store.unfinished() if (job.characters <= _SHORT) == short)
        return min(waiting, key=lambda job: job.owner == last_owner, default=None)

    def _run(self, job: Job) -> None:
        if job.attempts >= MAX_ATTEMPTS:
            self._fail(job, f"The server went down {MAX_ATTEMPTS} times while working on the file.")
            return
        self._store.update(job, status=JobStatus.RUNNING, attempts=job.attempts + 1)
        try:
            self._finish(job, self._translate(job))
        except _InterruptedError:
            self._store.update(job, status=JobStatus.QUEUED, attempts=job.attempts)
        except (EngineError, RequestError, StorageError) as error:
            self._fail(job, str(error))
        except Exception as error:
            # Not the message, which may quote the document.
            stack = "".join(traceback.format_tb(error.__traceback__))
            logger.error("Job %s failed with %s:\n%s", job.id, type(error).__name__, stack)
            self._fail(job, f"The file could not be translated ({type(error).__name__}).")
        finally:
            self._progress.pop(job.id, None)

    def _translate(self, job: Job) -> documents.TranslatedFile:
        def progress(share: float) -> None:
            if self._stopping.is_set() or not self._store.get(job.id, job.owner):
                raise _InterruptedError
            self._progress[job.id] = min(round(share, 2), 0.99)

        original, stored = (self._store.read(job, name) for name in (_ORIGINAL, _ORDER))
        if original is None or stored is None:
            raise StorageError("The uploaded file is no longer on the server.")
        order = orjson.loads(stored)
        return documents.translate_document(
            self._translator,
            original,
            job.filename,
            _restore_options(order["options"]),
            layout=order["layout"] and Layout(order["layout"]),
            comments=order["comments"],
            progress=progress,
        )

    def _finish(self, job: Job, result: documents.TranslatedFile) -> None:
        files = {_RESULT: result.data, _REPORT: orjson.dumps(result.report)}
        verdict = result.report.verdict
        self._store.update(job, files, status=JobStatus.DONE, progress=1.0, verdict=verdict)
        self._store.discard(job, _ORIGINAL)

    def _fail(self, job: Job, cause: str) -> None:
        self._store.update(job, status=JobStatus.FAILED, error=cause)
        self._store.discard(job, _ORIGINAL)


def _restore_options(stored: dict[str, Any]) -> Options:
    terms = (RequestTerm(t["source"], t["target"], tuple(t["forbidden"])) for t in stored["terms"])
    people = tuple((office, who) for office, who in stored["people"])
    return replace(Options(**stored), terms=tuple(terms), people=people)
