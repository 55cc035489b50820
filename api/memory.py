"""The translation memory."""

from typing import Any

from flask import Response, abort
from flask_smorest import Blueprint

from api import memory_schemas as schemas
from api.access import Role, caller, require, requires
from api.parts import part
from api.schemas import options_from
from api.translate import refuse_too_long
from api.uploads import upload
from storage.memory import Memory
from translation.memory import approve, known_legal_system, near_matches
from translation.request import DEFAULT_LEGAL_SYSTEM
from translation.tmx import Imported, import_tmx, write_tmx
from translation.translator import Translator

blueprint = Blueprint("memory", __name__, url_prefix="/v1/memory", description=__doc__)

Json = dict[str, Any]


@blueprint.before_request
def _refuse_guests() -> None:
    """They may translate, but the memory holds other people's texts."""
    if not caller().signed_in:
        require(Role.TERMINOLOGIST)


@blueprint.get("")
@requires(Role.TERMINOLOGIST)
@blueprint.response(200, schemas.HoldingListSchema)
def holdings() -> Json:
    """Count the units, by legal system and languages"""
    return {"holdings": part(Memory).holdings()}


@blueprint.post("/imports")
@requires(Role.TERMINOLOGIST)
@upload(blueprint, schemas.TmxUploadSchema)
@blueprint.response(200, schemas.ImportedSchema)
def import_file(form: Json) -> Imported:
    """Add the units of a TMX file"""
    named = form.get("legal_system") or caller().defaults.legal_system or DEFAULT_LEGAL_SYSTEM
    system = known_legal_system(part(Translator), named)
    return import_tmx(part(Memory), form["file"].read(), system)


@blueprint.get("/export")
@requires(Role.TERMINOLOGIST)
@blueprint.arguments(schemas.LegalSystemSchema, location="query", unknown=None)
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type="*/*")
def export(query: Json) -> Response:
    """Download the memory, or one legal system's part of it, as TMX"""
    named = query.get("legal_system")
    units = part(Memory).units(known_legal_system(part(Translator), named) if named else None)
    headers = {"Content-Disposition": "attachment; filename=memory.tmx"}
    return Response(write_tmx(units), mimetype="application/x-tmx+xml", headers=headers)


@blueprint.post("/matches")
@requires(Role.TRANSLATOR)
@blueprint.arguments(schemas.LookUpSchema)
@blueprint.response(200, schemas.MatchListSchema)
def matches(body: Json) -> Json:
    """Find earlier translations of sentences like these"""
    refuse_too_long("text", [body["text"]])
    options = options_from(body, caller())
    return {"sentences": near_matches(part(Translator), part(Memory), body["text"], options)}


@blueprint.post("/approvals")
@requires(Role.TERMINOLOGIST)
@blueprint.arguments(schemas.ApprovalSchema)
@blueprint.response(201, schemas.ApprovedSchema)
def approve_text(body: Json) -> Json:
    """Store a reviewed translation, sentence by sentence"""
    for field in ("source_text", "target_text"):
        refuse_too_long(field, [body[field]])
    texts, options = (body["source_text"], body["target_text"]), options_from(body, caller())
    return {"units": approve(part(Translator), part(Memory), *texts, options)}


@blueprint.delete("/units/<int:unit>")
@requires(Role.TERMINOLOGIST)
@blueprint.response(204)
def remove(unit: int) -> None:
    """Remove a unit"""
    if not part(Memory).remove(unit):
        abort(404, f"The memory has no unit {unit}.")
