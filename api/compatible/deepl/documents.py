"""Documents: upload, ask how it stands, download."""

from flask import Response, abort
from marshmallow import Schema, fields

from api.access import caller
from api.compatible import files
from api.compatible.deepl.base import DeepLOptionsSchema, Json, deepl_blueprint, options_for
from api.compatible.protocol import load
from api.parts import part
from storage.jobs import Job, JobStatus
from storage.usage import Usage
from translation.documents import format_of
from translation.request import RequestError

blueprint = deepl_blueprint("documents")

# Clients that are told to wait ask again only after five seconds, and give up on a call after ten.
_WAIT_SECONDS = 4
_STATUSES = {
    JobStatus.QUEUED: "queued",
    JobStatus.RUNNING: "translating",
    JobStatus.DONE: "done",
    JobStatus.FAILED: "error",
}


class _UploadSchema(DeepLOptionsSchema):
    filename = fields.String()
    output_format = fields.String()


class _HandleSchema(Schema):
    document_key = fields.String(required=True)


@blueprint.post("/v2/document")
def upload() -> Json:
    body, (data, filename) = load(_UploadSchema), files.uploaded()
    filename = body.get("filename", filename)
    suffixes = format_of(filename).suffixes
    if "output_format" in body and f".{body['output_format'].lower()}" not in suffixes:
        raise RequestError("output_format", "A document comes back in the format that it has.")
    job, ticket = files.submit(data, filename, options_for(body, data))
    part(Usage).add(caller().owner, job.characters)
    return {"document_id": job.id, "document_key": ticket}


@blueprint.post("/v2/document/<document_id>")
def status(document_id: str) -> Json:
    job = _own_job(document_id, wait_seconds=_WAIT_SECONDS)
    reply = {"document_id": job.id, "status": _STATUSES[job.status]}
    if job.error:
        return reply | {"error_message": job.error, "message": job.error}
    return reply if files.is_pending(job) else {**reply, "billed_characters": job.characters}


@blueprint.post("/v2/document/<document_id>/result")
def result(document_id: str) -> Response:
    return files.download(_own_job(document_id))


def _own_job(document_id: str, *, wait_seconds: float = 0) -> Job:
    job = files.job_of(load(_HandleSchema)["document_key"], wait_seconds=wait_seconds)
    if (job.id, job.owner) != (document_id, caller().owner):
        abort(404, "There is no such document.")
    return job
