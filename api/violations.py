"""The violation log, for auditors' programs."""

from typing import Any

from flask import Response, abort
from flask_smorest import Blueprint

from api.access import Role, caller, requires
from api.parts import part
from api.violation_schemas import (
    HeadSchema,
    LoggedViolationSchema,
    ReviewSchema,
    ScopeSchema,
    StatisticsSchema,
    ViolationPageSchema,
    ViolationQuerySchema,
    selection,
)
from storage.log import ViolationLog
from storage.log_export import FORMATS, ExportTooLargeError, export
from storage.log_queries import LAST_ENTRY, LoggedViolation, Selection
from storage.log_statistics import Statistics
from translation.request import RequestError

blueprint = Blueprint(
    "violations", __name__, url_prefix="/v1/violations", description="The auditors' log"
)


@blueprint.get("")
@requires(Role.AUDITOR)
@blueprint.arguments(ViolationQuerySchema, location="query", unknown=None)
@blueprint.response(200, ViolationPageSchema)
@blueprint.doc(responses={200: {"content": {one.media_type: {} for one in FORMATS.values()}}})
def search(query: dict[str, Any]) -> dict[str, Any] | Response:
    """List or export violations, newest first"""
    if query["format"] in FORMATS:
        return _download(selection(query), query["format"])
    queries = part(ViolationLog).queries
    page = queries.page(selection(query), limit=query["limit"], cursor=query.get("cursor"))
    return page._asdict()


@blueprint.get("/<int:violation>")
@requires(Role.AUDITOR)
@blueprint.response(200, LoggedViolationSchema)
def show(violation: int) -> LoggedViolation:
    """Read one violation"""
    return logged(violation)


@blueprint.post("/<int:violation>/review")
@requires(Role.AUDITOR)
@blueprint.arguments(ReviewSchema)
@blueprint.response(200, LoggedViolationSchema)
def review(body: dict[str, Any], violation: int) -> LoggedViolation:
    """Confirm, dismiss or reopen a violation"""
    part(ViolationLog).review(logged(violation), **body, author=caller().name)
    return logged(violation)


@blueprint.get("/statistics")
@requires(Role.AUDITOR)
@blueprint.arguments(ScopeSchema, location="query", unknown=None)
@blueprint.response(200, StatisticsSchema)
def statistics(scope: dict[str, Any]) -> Statistics:
    """Count requests, terms and violations, by default of the last 30 days"""
    return part(ViolationLog).statistics(**scope)


@blueprint.get("/head")
@requires(Role.AUDITOR)
@blueprint.response(200, HeadSchema)
def head() -> dict[str, Any]:
    """Read the hash chain's last entry, to keep it elsewhere"""
    return part(ViolationLog).head()._asdict()


def logged(violation: int) -> LoggedViolation:
    found = part(ViolationLog).queries.get(min(violation, LAST_ENTRY))
    return found or abort(404, f"The log has no violation {violation}.")


def _download(chosen: Selection, format_name: str) -> Response:
    try:
        content = export(part(ViolationLog).queries, chosen, format_name)
    except ExportTooLargeError as error:
        raise RequestError("format", str(error)) from error
    headers = {"Content-Disposition": f"attachment; filename=violations.{format_name}"}
    return Response(content, mimetype=FORMATS[format_name].media_type, headers=headers)
