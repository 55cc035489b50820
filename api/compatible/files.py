"""Document jobs for these clients. A signed ticket stands for a job and its owner."""

import time
from dataclasses import replace
from io import BytesIO

from flask import Response, abort, current_app, request, send_file
from itsdangerous import BadData, URLSafeSerializer

from api.access import caller
from api.compatible.delivery import refusal
from api.parts import part
from storage.jobs import Job, JobStatus
from storage.keys import OnFlagged
from terminology.violations import Severity, Verdict
from translation.documents import format_of
from translation.formats.base import Layout
from translation.jobs import Jobs, TooManyJobsError
from translation.request import Options, RequestError

_POLL_SECONDS = 0.05


def uploaded() -> tuple[bytes, str]:
    if (file := request.files.get("file")) is None:
        raise RequestError("file", "Send the document as this field of a multipart form.")
    return file.read(), file.filename or ""


def submit(data: bytes, filename: str, options: Options) -> tuple[Job, str]:
    """The new job and its ticket."""
    who = caller()
    try:
        job = part(Jobs).submit(
            data,
            filename,
            options,
            owner=who.owner,
            layout=Layout.SAME,
            comments=options.mark_errors,
        )
    except TooManyJobsError as error:
        abort(429, str(error), retry_after=60)
    return job, str(_signer().dumps([job.id, job.owner, who.defaults.on_flagged]))


def job_of(ticket: str, *, wait_seconds: float = 0) -> Job:
    """A result that must be withheld counts as a failure."""
    try:
        job_id, owner, on_flagged = _signer().loads(ticket)
    except BadData:
        abort(404, "There is no such document.")
    until = time.monotonic() + wait_seconds
    while (job := part(Jobs).get(job_id, owner)) and is_pending(job) and time.monotonic() < until:
        time.sleep(_POLL_SECONDS)
    if job is None:
        abort(404, "The document has been erased.")
    if faults := _reasons_to_withhold(job, OnFlagged(on_flagged)):
        return replace(job, status=JobStatus.FAILED, error=refusal(faults))
    return job


def is_pending(job: Job) -> bool:
    return job.status in (JobStatus.QUEUED, JobStatus.RUNNING)


def refuse_unfinished(job: Job) -> None:
    if is_pending(job):
        abort(503, "The document is not translated yet.", retry_after=5)
    if job.status is JobStatus.FAILED:
        abort(400, job.error)


def download(job: Job) -> Response:
    refuse_unfinished(job)
    content = BytesIO(part(Jobs).result(job) or abort(404, "The document has been erased."))
    media_type = format_of(job.filename).media_type
    return send_file(content, media_type, as_attachment=True, download_name=job.result_name)


def _reasons_to_withhold(job: Job, on_flagged: OnFlagged) -> list[str]:
    """A fault of the file as a whole has no sentence at which it could be marked."""
    if job.verdict != Verdict.FLAGGED or on_flagged is OnFlagged.PASS:
        return []
    report = part(Jobs).report(job) or abort(404, "The document has been erased.")
    return [
        violation["message"]
        for passage in report["passages"]
        if on_flagged is OnFlagged.REFUSE or not passage["source"]
        for violation in passage["violations"]
        if violation["severity"] == Severity.ERROR
    ]


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="document")
