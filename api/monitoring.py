"""Gives each request an id, a line in the server's log, and its place in the metrics."""

import logging
import re
import secrets
import time

from flask import Flask, Response, g, request
from flask.logging import default_handler

from api.logs import JsonFormatter, request_id
from api.metrics import Metrics

_HEADER = "X-Request-ID"
_USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_ASKED_BY_MONITORS = {"/health", "/metrics"}

logger = logging.getLogger(__name__)


def install(app: Flask, metrics: Metrics) -> None:
    """Call it before admission is installed, so that refused requests are counted too."""
    metrics.install(app)
    default_handler.setFormatter(JsonFormatter())  # under a server that sets up no log of its own

    @app.before_request
    def begin() -> None:
        given = request.headers.get(_HEADER, "")
        request_id.set(given if _USABLE_ID.fullmatch(given) else secrets.token_hex(16))
        g.began = time.perf_counter()

    @app.after_request
    def end(response: Response) -> Response:
        response.headers[_HEADER] = request_id.get() or ""
        seconds = time.perf_counter() - g.began
        # The route's pattern: a path or an unknown method is the user's text.
        rule = request.url_rule
        method, route = (request.method, rule.rule) if rule else ("", "")
        metrics.count(method, route, response.status_code, seconds)
        if route not in _ASKED_BY_MONITORS:
            fields = {
                "method": method,
                "route": route,
                "status": response.status_code,
                "milliseconds": round(1000 * seconds, 1),
                "caller": g.caller.name if "caller" in g else None,
            }
            logger.info("Request", extra={"fields": fields})
        return response

    @app.teardown_request
    def forget(error: BaseException | None) -> None:
        request_id.set(None)
