"""Translating files: the upload, the visitor's own jobs, and what was found in each."""

from dataclasses import replace
from functools import partial

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from api.access import Role, caller, require
from api.pages import choices
from api.pages.failures import EXPECTED, failure, page_blueprint, page_with
from api.parts import part
from settings import Settings
from storage.jobs import Job
from translation.documents import FORMATS
from translation.formats.base import Layout
from translation.jobs import Jobs
from translation.request import RequestError

blueprint = page_blueprint("document_pages")

PASSAGES_SHOWN = 200


@blueprint.before_request
def _require_role() -> None:
    require(Role.TRANSLATOR)


@blueprint.route("/documents", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    chosen, problem = choices.chosen(), None
    if request.method == "POST":
        try:
            _submit(chosen)
        except EXPECTED as error:
            problem = failure(error)
        else:
            return redirect(url_for(".overview", _anchor="jobs"), 303)
    return page_with(
        problem,
        "form/documents.html",
        menu=choices.menu(),
        chosen=chosen,
        suffixes=FORMATS,
        layouts=Layout,
        jobs=part(Jobs).of(caller().owner),
        hours=part(Settings).document_hours,
    )


@blueprint.get("/documents/<job_id>")
def report(job_id: str) -> str:
    job = _own(job_id)
    found = part(Jobs).report(job) or abort(404, "The file has not been translated.")
    return render_template("form/report.html", job=job, report=found, most=PASSAGES_SHOWN)


@blueprint.post("/documents/<job_id>")
def erase(job_id: str) -> ResponseReturnValue:
    part(Jobs).erase(_own(job_id))
    return redirect(url_for(".overview"), 303)


def _submit(chosen: choices.Chosen) -> None:
    file, options = request.files["file"], choices.options(chosen)
    submit = partial(
        part(Jobs).submit,
        file.read(),
        file.filename or "",
        owner=caller().owner,
        layout=request.form.get("layout", type=Layout),
        comments="comments" in request.form,
    )
    try:
        submit(options)
    except RequestError as error:
        # As in the text form, what is in the target language already goes the other way.
        other = choices.opposite(options.target)
        if error.field != "source" or options.source or not other:
            raise
        submit(replace(options, target=other))


def _own(job_id: str) -> Job:
    return part(Jobs).get(job_id, caller().owner) or abort(404, "You have no such file.")
