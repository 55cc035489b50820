"""The auditors' pages: the findings, their review, and the trends."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from api.access import Role, caller, require
from api.pages import charts
from api.pages.failures import page_blueprint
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
def findings() -> str:
    query = _query()
    filters = FilterSchema().load(query)
    log = part(ViolationLog)
    return render_template(
        "audit/findings.html",
        page=log.queries.page(selection(filters), limit=PAGE_SIZE, cursor=filters.get("cursor")),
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
    form = request.form.to_dict() | {"note": request.form.get("note", "").replace("\r\n", "\n")}
    part(ViolationLog).review(found, **ReviewSchema().load(form), author=caller().name)
    return redirect(url_for(".finding", violation=violation), 303)


@blueprint.get("/audit/trends")
def trends() -> str:
    query = _query()
    statistics = part(ViolationLog).statistics(**ScopeSchema().load(query))
    columns = charts.columns(statistics)
    highest = max((column.counts.per_100_sentences or 0 for column in columns), default=0)
    return render_template(
        "audit/trends.html",
        statistics=statistics,
        filters=query | {"since": statistics.since, "until": statistics.until},
        columns=columns,
        top=charts.axis_top(highest),
    )


def _query() -> dict[str, str]:
    return {name: value for name, value in request.args.items() if value and name != "lang"}
