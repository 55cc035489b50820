"""LibreTranslate's protocol."""

from typing import Any

from flask import Response, jsonify, request, url_for
from marshmallow import Schema, fields, pre_load
from marshmallow.validate import OneOf

from api.access import Role, requires, use_key
from api.compatible import delivery, files
from api.compatible.protocol import language_name, load, protocol_blueprint, sent
from api.origins import public_host, public_scheme
from api.parts import part
from api.schemas import OptionsSchema, Texts
from engines.registry import Registry
from settings import Settings
from terminology.grammar import primary
from translation.detection import evidence
from translation.documents import FORMATS

Json = dict[str, Any]


def _identify() -> None:
    use_key(str(sent().get("api_key") or ""))


blueprint = protocol_blueprint("libretranslate", error_field="error", identify=_identify)


class _OptionsSchema(OptionsSchema):
    @pre_load
    def leave_out_auto(self, body: Json, **_: object) -> Json:
        return body | {"source": None} if body.get("source") == "auto" else body


class _DetectSchema(Schema):
    q = Texts("The text.", required=True)


class _TranslateSchema(_OptionsSchema, _DetectSchema):
    format = fields.String(load_default="text", validate=OneOf(["text", "html"]))
    alternatives = fields.Integer(load_default=0)


@blueprint.post("/translate")
@requires(Role.TRANSLATOR)
def translate() -> Json:
    body = load(_TranslateSchema)
    texts, options = body["q"], delivery.options_for(body)
    result = delivery.translate(
        "q", texts, options, markup={} if body["format"] == "html" else None
    )
    columns: dict[str, list[Any]] = {
        "translatedText": [one.text for one in result.translations],
        "status": [one.status for one in result.translations],
        "violations": [one.violations for one in result.translations],
    }
    if not options.source:
        columns["detectedLanguage"] = [_guess(result.source or "", evidence(one)) for one in texts]
    if body["alternatives"]:
        columns["alternatives"] = [[] for _ in texts]
    if isinstance(sent()["q"], list):
        return columns
    return {name: only for name, (only,) in columns.items()}


@blueprint.post("/detect")
@requires(Role.TRANSLATOR)
def detect() -> Response:
    votes = evidence(" ".join(load(_DetectSchema)["q"]))
    ranked = sorted(votes, key=lambda tag: -votes[tag])
    return jsonify([_guess(tag, votes) for tag in ranked if votes[tag] or tag == ranked[0]])


@blueprint.get("/languages")
def languages() -> Response:
    pairs = part(Registry).pairs()
    return jsonify(
        [
            {
                "code": tag,
                "name": language_name(tag),
                "targets": [target for source, target in pairs if source == tag],
            }
            for tag in sorted({tag for pair in pairs for tag in pair})
        ]
    )


@blueprint.get("/frontend/settings")
def frontend_settings() -> Json:
    target = part(Registry).pairs()[0][1]
    return {
        "apiKeys": True,
        "keyRequired": not part(Settings).open_access,
        "charLimit": part(Settings).max_characters,
        "frontendTimeout": 500,
        "suggestions": False,
        "filesTranslation": True,
        "supportedFilesFormat": list(FORMATS),
        "language": {
            "source": {"code": "auto", "name": "Auto Detect"},
            "target": {"code": target, "name": language_name(target)},
        },
    }


@blueprint.post("/translate_file")
@requires(Role.TRANSLATOR)
def translate_file() -> Json:
    data, filename = files.uploaded()
    _, ticket = files.submit(data, filename, delivery.options_for(load(_OptionsSchema), data))
    job = files.job_of(ticket, wait_seconds=part(Settings).deadline_seconds)
    files.refuse_unfinished(job)
    path = url_for(".download_file", ticket=ticket, filename=job.result_name)
    return {"translatedFileUrl": f"{public_scheme(request)}://{public_host(request)}{path}"}


@blueprint.get("/download_file/<ticket>/<filename>")
def download_file(ticket: str, filename: str) -> Response:
    """Clients fetch it without their key, and name the file after the address."""
    return files.download(files.job_of(ticket))


def _guess(language: str, votes: dict[str, float]) -> Json:
    """The confidence is the language's share of the words that speak for any."""
    share = votes.get(primary(language), 0) / (sum(votes.values()) or 1)
    return {"language": language, "confidence": round(100 * share, 1)}
