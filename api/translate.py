"""Translating and checking, as JSON."""

from collections.abc import Iterable
from typing import Any

from flask import Response, abort, jsonify
from flask_smorest import Blueprint

from api.access import Role, caller, requires
from api.parts import part
from api.problems import field_problem
from api.schemas import CheckSchema, ResultSchema, TranslateSchema, options_from
from settings import Settings
from translation.markup import check_markup, translate_markup
from translation.request import Passage
from translation.translator import Translator

blueprint = Blueprint("translation", __name__, url_prefix="/v1", description=__doc__)

_EXAMPLE = "Si applica il contratto collettivo."


@blueprint.post("/translate")
@requires(Role.TRANSLATOR)
@blueprint.arguments(TranslateSchema, example={"text": _EXAMPLE, "target": "de"})
@blueprint.response(200, ResultSchema)
def translate(body: dict[str, Any]) -> Response:
    """Translate, enforce terms and inclusive forms, and report what is still wrong."""
    texts, options = body["text"], options_from(body, caller())
    refuse_too_long("text", texts)
    if body["format"] == "html":
        result = translate_markup(part(Translator), texts, options)
    else:
        result = part(Translator).translate(list(map(Passage, texts)), options)
    return jsonify(result.as_json())


@blueprint.post("/check")
@requires(Role.TRANSLATOR)
@blueprint.arguments(
    CheckSchema,
    example={"source_text": _EXAMPLE, "target_text": "Es gilt der Tarifvertrag.", "target": "de"},
)
@blueprint.response(200, ResultSchema)
def check(body: dict[str, Any]) -> Response:
    """Run the same checks on anyone's translation."""
    sources, targets = body.get("source_text"), body["target_text"]
    options = options_from(body, caller())
    refuse_too_long("source_text", sources or ())
    refuse_too_long("target_text", targets)
    if body["format"] == "html":
        result = check_markup(part(Translator), sources, targets, options)
    else:
        passages = None if sources is None else list(map(Passage, sources))
        result = part(Translator).check(passages, targets, options)
    return jsonify(result.as_json())


def refuse_too_long(field: str, texts: Iterable[str]) -> None:
    if (length := sum(map(len, texts))) > (limit := part(Settings).max_characters):
        cause = f"Has {length} characters; the limit is {limit}. Send it as a document."
        abort(field_problem(413, [(field, cause)]))
