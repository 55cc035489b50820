"""Glossaries, their concepts and versions, and the domains and legal systems they use."""

from dataclasses import replace
from io import BytesIO
from typing import Any

from flask import Response, request, send_file
from flask_smorest import Blueprint

from api import glossary_schemas as schemas
from api.access import Role, caller, requires
from api.parts import part
from api.problems import problem
from glossaries.files import EXPORT_FORMATS
from glossaries.reading import BadGlossaryError
from storage.glossaries import GlossaryStore, Hierarchy
from terminology.concepts import Concept
from translation.glossary_editing import Editor, RefusedChangeError, Report
from translation.glossary_library import Library, NotInGlossariesError, Summary
from translation.hierarchies import Hierarchies, Node
from translation.request import RequestError

blueprint = Blueprint("glossaries", __name__, url_prefix="/v1", description="Terminology")

Json = dict[str, Any]


def _query(schema: type) -> Any:
    return blueprint.arguments(schema, location="query", unknown=None, as_kwargs=True)


def _library() -> Library:
    return Library(part(GlossaryStore))


def _editor() -> Editor:
    return Editor(part(GlossaryStore), author=caller().name)


@blueprint.get("/glossaries")
@requires(Role.TRANSLATOR)
@blueprint.response(200, schemas.GlossaryListSchema)
def list_glossaries() -> Json:
    """List the glossaries"""
    library = _library()
    return {"glossaries": [library.summary(name) for name in library.names()]}


@blueprint.get("/glossaries/<name>")
@requires(Role.TRANSLATOR)
@_query(schemas.AtVersionSchema)
@blueprint.response(200, schemas.GlossarySchema)
def show(name: str, version: int | None = None) -> Summary:
    """Describe a glossary"""
    return _library().summary(name, version)


@blueprint.put("/glossaries/<name>")
@requires(Role.TERMINOLOGIST)
@blueprint.arguments(schemas.GlossaryFileSchema, location="files")
# Not through `arguments`: in OpenAPI, a second body would take the place of the file.
@blueprint.ARGUMENTS_PARSER.use_args(schemas.ImportOptionsSchema, location="form", unknown=None)
@_query(schemas.ImportOptionsSchema)
@blueprint.response(200, schemas.GlossaryReportSchema)
def import_file(files: Json, form: Json, name: str, **query: bool) -> tuple[Report, int]:
    """Create or replace a glossary from a file"""
    report = _editor().import_file(name, files["file"].read(), **(form | query))
    return report, 201 if report.created and report.version else 200


@blueprint.delete("/glossaries/<name>")
@requires(Role.TERMINOLOGIST)
@blueprint.response(204)
def delete(name: str) -> None:
    """Take a glossary out of force; its versions stay"""
    _editor().delete(name)


@blueprint.get("/glossaries/<name>/export")
@requires(Role.TRANSLATOR)
@_query(schemas.GlossaryExportSchema)
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type="*/*")
def export(name: str, format: str, version: int | None = None) -> Response:
    """Download a glossary as a file"""
    chosen = EXPORT_FORMATS[format]
    content = BytesIO(chosen.write(_library().concepts(name, version)))
    filename = f"{name}.{chosen.extension}"
    return send_file(content, chosen.media_type, as_attachment=True, download_name=filename)


@blueprint.get("/glossaries/<name>/concepts")
@requires(Role.TRANSLATOR)
@_query(schemas.ConceptSearchSchema)
@blueprint.response(200, schemas.ConceptPageSchema)
def list_concepts(name: str, **query: Any) -> Json:
    """List or search a glossary's concepts"""
    page = _library().search(glossary=name, **query)
    return {"concepts": [hit.concept for hit in page.hits], "next": page.next}


@blueprint.post("/glossaries/<name>/concepts")
@requires(Role.TERMINOLOGIST)
@blueprint.arguments(schemas.ConceptSchema)
@blueprint.response(201, schemas.GlossaryReportSchema)
def add_concept(concept: Concept, name: str) -> Report:
    """Add a concept"""
    return _editor().add_concept(name, concept)


@blueprint.get("/glossaries/<name>/concepts/<path:id>")
@requires(Role.TRANSLATOR)
@_query(schemas.AtVersionSchema)
@blueprint.response(200, schemas.ConceptSchema)
def show_concept(name: str, id: str, version: int | None = None) -> Concept:
    """Read a concept"""
    return _library().concept(name, id, version)


@blueprint.put("/glossaries/<name>/concepts/<path:id>")
@requires(Role.TERMINOLOGIST)
@blueprint.arguments(schemas.ConceptSchema)
@blueprint.response(200, schemas.GlossaryReportSchema)
def put_concept(concept: Concept, name: str, id: str) -> tuple[Report, int]:
    """Create or replace a concept"""
    if concept.id not in ("", id):
        raise RequestError("id", "Must be the id in the address, or left out.")
    report = _editor().put_concept(name, replace(concept, id=id))
    return report, 201 if report.added else 200


@blueprint.delete("/glossaries/<name>/concepts/<path:id>")
@requires(Role.TERMINOLOGIST)
@blueprint.response(200, schemas.GlossaryReportSchema)
def delete_concept(name: str, id: str) -> Report:
    """Delete a concept"""
    return _editor().delete_concept(name, id)


@blueprint.get("/glossaries/<name>/versions")
@requires(Role.TRANSLATOR)
@blueprint.response(200, schemas.GlossaryVersionListSchema)
def versions(name: str) -> Json:
    """List a glossary's versions, newest first"""
    return {"versions": _library().versions(name)}


@blueprint.get("/glossaries/<name>/compare")
@requires(Role.TRANSLATOR)
@_query(schemas.ComparedVersionsSchema)
@blueprint.response(200, schemas.ComparisonSchema)
def compare(name: str, old: int, new: int | None = None) -> Json:
    """List the concepts that differ between two versions"""
    return {"differences": _library().compare(name, old, new)}


@blueprint.post("/glossaries/<name>/versions/<int:version>/restore")
@requires(Role.TERMINOLOGIST)
@blueprint.response(200, schemas.GlossaryReportSchema)
def restore(name: str, version: int) -> Report:
    """Put an old version back in force, as a new one"""
    return _editor().restore(name, version)


@blueprint.get("/terms")
@requires(Role.TRANSLATOR)
@_query(schemas.TermSearchSchema)
@blueprint.response(200, schemas.TermPageSchema)
def search_terms(**query: Any) -> Json:
    """Search all glossaries"""
    page = _library().search(**query)
    return {"hits": [hit._asdict() for hit in page.hits], "next": page.next}


def _serve_hierarchy(hierarchy: Hierarchy, one: str, list_schema: type) -> None:
    path = f"/{hierarchy.replace('_', '-')}"

    @blueprint.get(path, endpoint=f"list_{hierarchy}")
    @requires(Role.TRANSLATOR)
    @blueprint.response(200, list_schema)
    @blueprint.doc(summary=f"List the {one}s")
    def list_nodes() -> Json:
        return {hierarchy: Hierarchies(part(GlossaryStore)).nodes(hierarchy)}

    @blueprint.put(f"{path}/<path:name>", endpoint=f"put_{hierarchy}")
    @requires(Role.TERMINOLOGIST)
    @blueprint.arguments(schemas.ParentSchema, required=False)
    @blueprint.response(200, schemas.NodeSchema)
    @blueprint.doc(summary=f"Add a {one}, or give it another parent")
    def put_node(body: Json, name: str) -> Node:
        return Hierarchies(part(GlossaryStore)).put(hierarchy, name, body["parent"])

    @blueprint.delete(f"{path}/<path:name>", endpoint=f"delete_{hierarchy}")
    @requires(Role.TERMINOLOGIST)
    @blueprint.response(204)
    @blueprint.doc(summary=f"Delete a {one} that was added")
    def delete_node(name: str) -> None:
        Hierarchies(part(GlossaryStore)).remove(hierarchy, name)


_serve_hierarchy("domains", "domain", schemas.DomainListSchema)
_serve_hierarchy("legal_systems", "legal system", schemas.LegalSystemListSchema)


@blueprint.errorhandler(NotInGlossariesError)
def _not_found(error: NotInGlossariesError) -> Response:
    return problem(404, str(error))


@blueprint.errorhandler(RefusedChangeError)
def _refused(error: RefusedChangeError) -> Response:
    return problem(409, str(error))


@blueprint.errorhandler(BadGlossaryError)
def _bad_glossary(error: BadGlossaryError) -> Response:
    first, *others = error.problems
    more = f" (and {len(others):,} more)" if others else ""
    field = "file" if request.files else "terms"
    errors = [
        {"field": field, **one} for one in schemas.RemarkSchema(many=True).dump(error.problems)
    ]
    return problem(422, f"Nothing was changed. {field}: {first}{more}", errors=errors)
