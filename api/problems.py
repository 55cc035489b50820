"""Errors, as RFC 9457 problem documents that name the field and the cause."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from engines.base import EngineError
from storage.database import StorageError
from translation.request import RequestError

RETRY_SECONDS = 5


def problem(status: int, detail: str, **members: object) -> Response:
    title = HTTPStatus(status).phrase
    response = jsonify(type="about:blank", title=title, status=status, detail=detail, **members)
    response.status_code = status
    response.content_type = "application/problem+json"
    return response


def field_problem(status: int, causes: list[tuple[str, str]]) -> Response:
    return problem(
        status,
        " ".join(f"{field}: {cause}" for field, cause in causes),
        errors=[{"field": field, "detail": cause} for field, cause in causes],
    )


def answer_errors_as_problems(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_problem)
    app.register_error_handler(RequestError, _request_problem)
    app.register_error_handler(StorageError, _unavailable)
    app.register_error_handler(EngineError, _unavailable)


def _unavailable(error: Exception) -> Response:
    response = problem(503, str(error))
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def _request_problem(error: RequestError) -> Response:
    return field_problem(422, [(error.field, str(error))])


def _http_problem(error: HTTPException) -> Response:
    status = error.code or 500
    # webargs keeps marshmallow's messages on the exception, by where in the request they were.
    if by_location := getattr(error, "data", {}).get("messages"):
        causes = [cause for messages in by_location.values() for cause in flatten(messages)]
        response = field_problem(status, causes)
    else:
        response = problem(status, error.description or "")
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def flatten(messages: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if not isinstance(messages, dict):
        yield path.lstrip(".") or "body", " ".join(map(str, messages))
        return
    for key, inner in messages.items():
        step = f"[{key}]" if isinstance(key, int) else "" if key == "_schema" else f".{key}"
        yield from flatten(inner, path + step)
