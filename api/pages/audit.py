"""The auditors' pages: the findings, their review, and the trends."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError

from api.access import Role, caller, require
from api.pages import charts
from api.pages.failures import failure, page_blueprint, page_with
from api.parts import part
from api.violation_schemas import LONGEST_NOTE, FilterSchema, ReviewSchema, ScopeSchema, selection
from api.violations import logged
from storage.log import Action, Outcome, Review, ViolationLog
from storage.log_export import FORMATS
from terminology.violations import Kind, Severity

blueprint = page_blueprint("audit_pages")

PAGE_SIZE = 25

_CHOICES = {
    "kind": Kind,
    "review": Review,
    "severity": Severity,
    "action": Action,
    "outcome": Outcome,
}


@blueprint.before_request
def _require_role() -> None:
    require(Role.AUDITOR)


@blueprint.get("/audit")
def findings() -> ResponseReturnValue:
    query, log = _query(), part(ViolationLog)
    page = problem = None
    try:
        filters = FilterSchema().load(query)
    except ValidationError as error:
        problem = failure(error)
    else:
        page = log.queries.page(selection(filters), limit=PAGE_SIZE, cursor=filters.get("cursor"))
    return page_with(
        problem,
        "audit/findings.html",
        page=page,
        filters={name: value for name, value in query.items() if name != "cursor"},
        choices=_CHOICES,
        formats=FORMATS,
        longest_note=LONGEST_NOTE,
        head=log.head(),
    )


@blueprint.route("/audit/<int:violation>", methods=["GET", "POST"])
def finding(violation: int) -> ResponseReturnValue:
    found = logged(violation)
    if request.method == "GET":
        return render_template("audit/finding.html", finding=found, longest_note=LONGEST_NOTE)
    part(ViolationLog).review(found, **ReviewSchema().load(request.form), author=caller().name)
    return redirect(url_for(".finding", violation=violation), 303)


@blueprint.get("/audit/trends")
def trends() -> ResponseReturnValue:
    query = _query()
    try:
        statistics = part(ViolationLog).statistics(**ScopeSchema().load(query))
    except ValidationError as error:
        return page_with(failure(error), "audit/trends.html", filters=query)
    return render_template(
        "audit/trends.html",
        statistics=statistics,
        filters=query | {"since": statistics.since, "until": statistics.until},
        columns=charts.columns(statistics),
        axis_top=charts.axis_top,
    )


def _query() -> dict[str, str]:
    return {name: value for name, value in request.args.items() if value and name != "lang"}
