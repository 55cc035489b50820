"""Errors as a page shows them: what happened in the reader's language, then the exact cause."""

from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from api.pages.wording import say
from api.problems import flatten
from engines.base import EngineError
from glossaries.reading import BadGlossaryError
from storage.database import StorageError
from translation.glossary_editing import RefusedChangeError
from translation.glossary_library import NotInGlossariesError
from translation.jobs import TooManyJobsError
from translation.request import RequestError

_STATUSES: dict[type[Exception], int] = {
    NotInGlossariesError: 404,
    RefusedChangeError: 409,
    BadGlossaryError: 422,
    RequestError: 422,
    ValidationError: 422,
    TooManyJobsError: 429,
    EngineError: 503,
    StorageError: 503,
}
EXPECTED: tuple[type[Exception], ...] = (HTTPException, *_STATUSES)


class Failure(NamedTuple):
    status: int
    headline: str
    causes: tuple[str, ...] = ()  # in English


def failure(error: Exception) -> Failure:
    field = ""
    causes: tuple[str, ...] = (str(error),)
    if isinstance(error, HTTPException):
        status, causes = error.code or 500, (error.description or "",)
    else:
        status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
    if isinstance(error, RequestError):
        field = error.field
    elif isinstance(error, BadGlossaryError):
        causes = tuple(map(str, error.problems))
    elif isinstance(error, ValidationError):
        by_field = dict(flatten(error.messages))
        field, causes = next(iter(by_field)), tuple(map(": ".join, by_field.items()))
    headline = say(f"problem.field.{field}", f"problem.{status}", "problem.other")
    return Failure(status, headline, () if status == 401 else causes)


def _failure_page(error: Exception) -> ResponseReturnValue:
    problem = failure(error)
    return render_template("failure.html", problem=problem), problem.status


def page_with(problem: Failure | None, template: str, **context: object) -> ResponseReturnValue:
    """The page that the user came from, so that their input is not lost."""
    return render_template(template, problem=problem, **context), problem.status if problem else 200


def page_blueprint(name: str) -> Blueprint:
    """One whose errors are answered with a page."""
    blueprint = Blueprint(name, __name__)
    for kind in EXPECTED:
        blueprint.register_error_handler(kind, _failure_page)
    return blueprint
