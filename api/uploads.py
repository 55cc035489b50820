"""A file and its options in one multipart body, read and documented by one schema."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
from flask import Request
from flask_smorest import Blueprint
from flask_smorest.fields import Upload
from marshmallow import Schema, fields


def _load(request: Request, schema: Schema) -> dict[str, Any]:
    """A browser sends the fields left empty too. Lists and objects come as JSON."""
    given: dict[str, Any] = request.files.to_dict()
    for name, text in request.form.items():
        if text and not isinstance(field := schema.fields.get(name), Upload):
            given[name] = text
            if isinstance(field, fields.List | fields.Dict):
                with suppress(orjson.JSONDecodeError):  # the field then says what it takes
                    given[name] = orjson.loads(text)
    return given


Blueprint.ARGUMENTS_PARSER.location_loader("upload")(_load)


def upload(blueprint: Blueprint, schema: type[Schema]) -> Callable[[Any], Any]:
    body = {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    describe = blueprint.doc(requestBody=body, responses={422: "UNPROCESSABLE_ENTITY"})
    parse = blueprint.ARGUMENTS_PARSER.use_args(schema, location="upload", unknown=None)
    return lambda view: parse(describe(view))
