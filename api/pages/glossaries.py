"""The terminologists' pages: importing, searching, editing and restoring glossaries."""

from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from api.access import Role, caller, require
from api.glossary_schemas import ConceptSchema
from api.pages import terms
from api.pages.failures import EXPECTED, Failure, failure, page_blueprint, page_with
from api.pages.wording import say
from api.parts import part
from glossaries.builtin import SHIPPED
from glossaries.files import EXPORT_FORMATS
from storage.glossaries import GlossaryStore
from terminology.concepts import Gender, PartOfSpeech, Status, Use
from translation.glossary_editing import Editor, Report
from translation.glossary_library import Library

blueprint = page_blueprint("glossary_pages")

Json = dict[str, Any]

_TERM_CHOICES = {"status": Status, "use": Use, "pos": PartOfSpeech, "gender": Gender}
_TERM_FIELDS = ("language", "text", "legal_systems", "plural", "forms", "note", *_TERM_CHOICES)
_LISTS = {"legal_systems", "forms", "domains"}
_REMARKS_FLASHED = 3  # they travel in the cookie


@blueprint.before_request
def _require_role() -> None:
    require(Role.TERMINOLOGIST)


@blueprint.route("/glossaries", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    report = problem = None
    if request.method == "POST":
        try:
            report = _editor().import_file(
                request.form["glossary"].strip(),
                request.files["file"].read(),
                dry_run=request.form.get("do") != "import",
                skip_bad="skip_bad" in request.form,
                merge="replace" not in request.form,
            )
        except EXPECTED as error:
            problem = failure(error)
    summaries = [_library().summary(name) for name in _library().names()]
    return page_with(problem, "glossaries/overview.html", glossaries=summaries, report=report)


@blueprint.get("/glossaries/<name>")
def entries(name: str) -> str:
    return render_template(
        "glossaries/entries.html",
        glossary=_library().summary(name),
        page=terms.found(name),
        formats=EXPORT_FORMATS,
    )


@blueprint.get("/glossaries/<name>/versions")
def versions(name: str) -> str:
    history = _library().versions(name)
    shown = request.args.get("changes", 0, type=int)
    differences = _library().compare(name, shown - 1, shown) if shown else []
    return render_template(
        "glossaries/versions.html", name=name, versions=history, shown=shown, changes=differences
    )


@blueprint.post("/glossaries/<name>/versions")
def add_version(name: str) -> ResponseReturnValue:
    if request.form.get("do") == "delete":
        _editor().delete(name)
    else:
        _announce(_editor().restore(name, request.form.get("restore", 0, type=int)))
    return redirect(url_for(".versions", name=name), 303)


@blueprint.get("/glossaries/<name>/concept")
def concept(name: str) -> ResponseReturnValue:
    entry: Json = {"terms": [{"language": "it"}, {"language": "de"}]}
    if id := request.args.get("id"):
        entry = ConceptSchema().dump(_library().concept(name, id))
    return _concept_page(name, entry, _version_in_force(name))


@blueprint.post("/glossaries/<name>/concept")
def change_concept(name: str) -> ResponseReturnValue:
    entry, seen = _entered_concept(), request.form.get("seen", 0, type=int)
    if request.form.get("do") == "another":
        return _concept_page(name, entry | {"terms": [*entry["terms"], {}]}, seen)
    try:
        if seen and entry["id"] in {change.id for change in _library().compare(name, seen)}:
            overtaken = Failure(409, say("concept.overtaken"))
            return _concept_page(name, entry, _version_in_force(name), overtaken)
        report = _save(name, entry)
    except EXPECTED as error:
        return _concept_page(name, entry, seen, failure(error))
    _announce(report)
    term = report.concept.terms[0].text if report.concept else None
    return redirect(url_for(".entries", name=report.name, q=term), 303)


def _save(name: str, entry: Json) -> Report:
    if request.form.get("do") == "delete":
        return _editor().delete_concept(name, entry["id"])
    filled = [term for term in entry["terms"] if "text" in term]
    edited = ConceptSchema().load(entry | {"terms": filled})
    if name == SHIPPED:
        return _editor().add_concept(request.form["glossary"].strip(), edited)
    return (_editor().put_concept if edited.id else _editor().add_concept)(name, edited)


def _entered_concept() -> Json:
    """In the shape of the JSON API, without the fields that were left empty."""

    def filled(values: dict[str, str]) -> Json:
        return {
            name: [one.strip() for one in value.split("|") if one.strip()]
            if name in _LISTS
            else value
            for name, value in values.items()
            if value.strip()
        }

    rows = zip(*map(request.form.getlist, _TERM_FIELDS), strict=False)
    return filled({name: request.form.get(name, "") for name in ("domains", "definition")}) | {
        "id": request.args.get("id", ""),
        "terms": [filled(dict(zip(_TERM_FIELDS, row, strict=True))) for row in rows],
    }


def _concept_page(
    name: str, entry: Json, seen: int, problem: Failure | None = None
) -> ResponseReturnValue:
    return page_with(
        problem,
        "glossaries/concept.html",
        name=name,
        concept=entry,
        seen=seen,
        shipped=name == SHIPPED,
        own=[one for one in _library().names() if one != SHIPPED],
        choices=_TERM_CHOICES,
    )


def _version_in_force(name: str) -> int:
    return 0 if name == SHIPPED else _library().version(name).version


def _announce(report: Report) -> None:
    flash(say("glossaries.saved", version=report.version, name=report.name), "done")
    for remark in [*report.conflicts, *report.warnings][:_REMARKS_FLASHED]:
        flash(remark.cause[:400], "remark")


def _library() -> Library:
    return Library(part(GlossaryStore))


def _editor() -> Editor:
    return Editor(part(GlossaryStore), author=caller().name)
