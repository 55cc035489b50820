"""The JSON interface as a whole: how bodies are read, its OpenAPI description and its docs page."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Flask, Request, Response, abort, send_from_directory
from flask_smorest import Api
from flask_smorest.arguments import ArgumentsMixin
from marshmallow import Schema, fields, missing

from translation.translator import VERSION

_DESCRIPTION = """Legal translation that enforces terminology and inclusive forms.

Requests from the server's own machine may translate without a key. The server also speaks
DeepL's and LibreTranslate's protocols, which their vendors describe."""

_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
_pages = Blueprint("reference", __name__, url_prefix="/docs", static_folder="reference")


class CauseSchema(Schema):
    field = fields.String(required=True)
    detail = fields.String(required=True)
    row = fields.Integer(allow_none=True, metadata={"description": "In a glossary file."})
    sheet = fields.String(allow_none=True)
    concept = fields.String(allow_none=True)


class ProblemSchema(Schema):
    """As in RFC 9457."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True)
    errors = fields.List(fields.Nested(CauseSchema))


class _Api(Api):  # type: ignore[misc]
    def _register_responses(self) -> None:
        content = {"application/problem+json": {"schema": ProblemSchema}}
        for name, description in (
            ("UNPROCESSABLE_ENTITY", "A field cannot be accepted"),
            ("UNPROCESSABLE_CONTENT", "A field cannot be accepted"),  # its name from Python 3.13
            ("DEFAULT_ERROR", "Any other error. With 429 and 503 comes `Retry-After`"),
        ):
            response = {"description": description, "content": content}
            self.spec.components.response(name, response, lazy=True)


def described_api(app: Flask) -> Api:
    """The blueprints that are registered with it appear in `/openapi.json` and `/docs`."""
    app.config.update(
        API_TITLE="Termbound",
        API_VERSION=VERSION,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        API_SPEC_OPTIONS={"info": {"description": _DESCRIPTION}, "security": [{"key": []}, {}]},
    )
    api = _Api(app)
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    app.register_blueprint(_pages)
    return api


@_pages.get("")
def page() -> Response:
    return _pages.send_static_file("index.html")


@_pages.get("/swagger-ui/<name>")
def swagger_ui(name: str) -> Response:
    return send_from_directory(_SWAGGER_UI, name)


@ArgumentsMixin.ARGUMENTS_PARSER.location_loader("json")
def _load_json(request: Request, schema: Schema) -> object:
    """With the app's parser, which unlike webargs' refuses deep nesting and broken Unicode."""
    if not request.get_data():
        return missing
    if not request.is_json:
        abort(415, "Send JSON, with the header `Content-Type: application/json`.")
    try:
        return request.json_module.loads(request.get_data())
    except ValueError as error:
        abort(400, f"The body is not valid JSON: {error}.")
