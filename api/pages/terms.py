"""Looking a term up in all glossaries."""

from flask import render_template, request

from api.access import Role, requires
from api.glossary_schemas import TermSearchSchema
from api.pages.failures import page_blueprint
from api.parts import part
from storage.glossaries import GlossaryStore
from translation.glossary_library import Hit, Library, Page

blueprint = page_blueprint("terms_page")


@blueprint.get("/terms")
@requires(Role.TRANSLATOR)
def search() -> str:
    return render_template("terms.html", page=found() if request.args.get("q") else None)


@blueprint.get("/terms/<glossary>")
@requires(Role.TRANSLATOR)
def entry(glossary: str) -> str:
    concept = Library(part(GlossaryStore)).concept(glossary, request.args["id"])
    return render_template("terms.html", page=Page([Hit(glossary, concept)], None))


def found(glossary: str | None = None) -> Page:
    query = {name: value for name in ("q", "offset") if (value := request.args.get(name))}
    search = TermSearchSchema().load(query | {"limit": 25})
    return Library(part(GlossaryStore)).search(**search, glossary=glossary)
