"""The server's log: a JSON object a line, with the request's id and never a user's text."""

import logging
import threading
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_OWN_LOGGERS = ("api", "app", "cli", "engines", "storage", "translation")
_MALFORMED = "Invalid request"  # gunicorn goes on to quote it


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            **getattr(record, "fields", {}),
        }
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info:
            line["errors"] = list(_errors(record.exc_info[1]))
        return orjson.dumps(line, option=orjson.OPT_UTC_Z).decode()


def log_as_json() -> logging.Handler:
    """For the whole process, its warnings and the errors of its threads included."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for name in _OWN_LOGGERS:
        logging.getLogger(name).setLevel(logging.INFO)
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: logging.error("", exc_info=failure.exc_value)
    return handler


def _message(record: logging.LogRecord) -> str:
    """Libraries quote what they were given, so of their messages only the origin is kept."""
    package = record.name.partition(".")[0]
    if record.exc_info:
        return "Unexpected error"
    if package in _OWN_LOGGERS:
        return record.getMessage()
    if package == "gunicorn":
        return _MALFORMED if record.getMessage().startswith(_MALFORMED) else record.getMessage()
    if package == "py":  # `FILE:LINE: CATEGORY: TEXT`
        return ": ".join(record.getMessage().split(": ")[:2])
    return f"{record.pathname}:{record.lineno}"


def _errors(error: BaseException | None) -> Iterator[dict[str, Any]]:
    """The error and its causes, without their messages."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        frames = traceback.extract_tb(error.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        yield {"type": type(error).__name__, "stack": stack}
        error = error.__cause__ or error.__context__
