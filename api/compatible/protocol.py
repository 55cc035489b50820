"""What both protocols share: bodies as JSON or forms, and errors in a shape of their own."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from babel import Locale
from flask import Blueprint, Response, abort, current_app, jsonify, request
from marshmallow import EXCLUDE, Schema, ValidationError

from api.problems import field_problem, flatten
from glossaries.languages import name_of

# The clients know a bad key as 403, and nothing but 400 as a bad request.
_STATUSES = {401: 403, 422: 400}


def protocol_blueprint(name: str, *, error_field: str, identify: Callable[[], None]) -> Blueprint:
    blueprint = Blueprint(name, __name__)
    blueprint.before_request(identify)

    @blueprint.after_request
    def reword_problem(response: Response) -> Response:
        if response.mimetype == "application/problem+json":
            detail = current_app.json.loads(response.get_data())["detail"]
            response.set_data(jsonify({error_field: detail}).get_data())
            response.mimetype = "application/json"
            response.status_code = _STATUSES.get(response.status_code, response.status_code)
            response.headers.remove("WWW-Authenticate")
        return response

    return blueprint


def sent() -> Mapping[str, Any]:
    """The request's fields, wherever the client put them. A repeated one is a list."""
    fields: dict[str, Any] = {
        name: values if len(values) > 1 else values[0]
        for name, values in (*request.args.lists(), *request.form.lists())
    }
    if not (request.is_json and request.get_data()):
        return fields
    if not isinstance(body := request.get_json(silent=True), dict):
        abort(400, "The body is not a JSON object.")
    return fields | body


def load(kind: type[Schema]) -> dict[str, Any]:
    """Clients send many options that mean nothing here, and leave unused ones empty."""
    schema = _instance(kind)
    required = {field.data_key or name for name, field in schema.fields.items() if field.required}
    given = {name: one for name, one in sent().items() if one not in ("", None) or name in required}
    try:
        loaded: dict[str, Any] = schema.load(given)
    except ValidationError as error:
        abort(field_problem(400, list(flatten(error.messages))))
    return loaded


def language_name(tag: str) -> str:
    return name_of(tag, Locale("en"))


@cache
def _instance(kind: type[Schema]) -> Schema:
    return kind(unknown=EXCLUDE)
