"""Texts, languages and usage."""

from flask import Response, jsonify
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from api.access import caller
from api.compatible import delivery
from api.compatible.deepl.base import DeepLOptionsSchema, Json, Names, deepl_blueprint, options_for
from api.compatible.protocol import language_name, load
from api.parts import part
from api.schemas import Texts
from engines.registry import Registry
from storage.usage import Usage
from terminology.grammar import primary

blueprint = deepl_blueprint("text")

_NO_LIMIT = 10**12  # as DeepL writes it
_TAG_LISTS = ("ignore_tags", "splitting_tags", "non_splitting_tags")


class _TranslateSchema(DeepLOptionsSchema):
    text = Texts("The texts.", required=True)
    # Drupal's module sends its setting even when that is off.
    tag_handling = fields.Raw(load_default="off", validate=OneOf(["html", "xml", "off", "0", 0]))
    ignore_tags = Names()
    splitting_tags = Names()
    non_splitting_tags = Names()


class _LanguagesSchema(Schema):
    type = fields.String(load_default="source", validate=OneOf(["source", "target"]))


@blueprint.post("/v2/translate")
def translate() -> Json:
    body = load(_TranslateSchema)
    texts = body["text"]
    result = delivery.translate("text", texts, options_for(body), markup=_markup(body))
    part(Usage).add(caller().owner, sum(map(len, texts)))
    return {
        "translations": [
            {
                "text": translation.text,
                "detected_source_language": primary(result.source or "").upper(),
                "billed_characters": len(text),
                "status": translation.status,
                "violations": translation.violations,
            }
            for text, translation in zip(texts, result.translations, strict=True)
        ]
    }


@blueprint.route("/v2/languages", methods=["GET", "POST"])
def languages() -> Response:
    is_target = load(_LanguagesSchema)["type"] == "target"
    tags = sorted({pair[is_target] for pair in part(Registry).pairs()})
    more = {"supports_formality": False} if is_target else {}
    return jsonify([{"language": tag.upper(), "name": language_name(tag), **more} for tag in tags])


@blueprint.route("/v2/usage", methods=["GET", "POST"])
def usage() -> Json:
    return {"character_count": part(Usage).characters(caller().owner), "character_limit": _NO_LIMIT}


def _markup(body: Json) -> Json | None:
    if body["tag_handling"] == "xml":
        return {name: body[name] for name in _TAG_LISTS} | {"xml": True}
    if body["tag_handling"] == "html":
        return {name: [tag.lower() for tag in body[name]] for name in _TAG_LISTS}
    return None
