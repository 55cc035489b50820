"""Whole files, translated in the background. Each job is visible to its owner alone."""

from io import BytesIO
from typing import Any

from flask import Response, abort, jsonify, send_file, url_for
from flask_smorest import Blueprint

from api import document_schemas as schemas
from api.access import Role, caller, requires
from api.parts import part
from api.problems import problem
from api.schemas import options_from
from api.uploads import upload
from storage.jobs import Job, JobStatus
from translation.documents import format_of
from translation.jobs import Jobs, TooManyJobsError

blueprint = Blueprint("documents", __name__, url_prefix="/v1/documents", description="Whole files")

_RETRY_SECONDS = 30
_UNKNOWN = "You have no such document; it may have expired."


@blueprint.post("")
@requires(Role.TRANSLATOR)
@upload(blueprint, schemas.DocumentUploadSchema)
@blueprint.response(202, schemas.JobSchema)
def submit(form: dict[str, Any]) -> tuple[Job, dict[str, str]]:
    """Queue a file for translation"""
    job = part(Jobs).submit(
        form["file"].read(),
        form["file"].filename,
        options_from(form, caller()),
        owner=caller().owner,
        layout=form["layout"],
        comments=form["comments"],
    )
    return job, {"Location": url_for(".show", id=job.id)}


@blueprint.get("")
@requires(Role.TRANSLATOR)
@blueprint.response(200, schemas.JobListSchema)
def list_jobs() -> dict[str, Any]:
    """List your documents, newest first"""
    return {"documents": part(Jobs).of(caller().owner)}


@blueprint.get("/<id>")
@requires(Role.TRANSLATOR)
@blueprint.response(200, schemas.ReportedJobSchema)
def show(id: str) -> Response:
    """Read a document's progress and, once it is done, its violations"""
    job = _own(id)
    return jsonify(schemas.JobSchema().dump(job) | {"report": part(Jobs).report(job)})


@blueprint.get("/<id>/file")
@requires(Role.TRANSLATOR)
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type="*/*")
def download(id: str) -> Response:
    """Download the translated file"""
    if (job := _own(id)).status is not JobStatus.DONE:
        abort(409, job.error or f"The document is still {job.status}.")
    content = BytesIO(part(Jobs).result(job) or abort(404, _UNKNOWN))
    media_type = format_of(job.filename).media_type
    return send_file(content, media_type, as_attachment=True, download_name=job.result_name)


@blueprint.delete("/<id>")
@requires(Role.TRANSLATOR)
@blueprint.response(204)
def delete(id: str) -> None:
    """Erase a document, and stop its translation"""
    part(Jobs).erase(_own(id))


def _own(job_id: str) -> Job:
    return part(Jobs).get(job_id, caller().owner) or abort(404, _UNKNOWN)


@blueprint.errorhandler(TooManyJobsError)
def _too_many(error: TooManyJobsError) -> Response:
    response = problem(429, str(error))
    response.headers["Retry-After"] = str(_RETRY_SECONDS)
    return response
