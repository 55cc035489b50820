"""Refuses at once what is too large, too frequent or too much, so that nothing waits unseen."""

import math
import time
from threading import Lock

from flask import Flask, abort, g, request

from api.access import caller
from settings import Settings

_RETRY_SECONDS = 2
_ALWAYS_ANSWERED = {"health.health", "metrics", "site.static"}
# Two texts, each character of which JSON or a form may spell in twelve bytes.
_BYTES_A_CHARACTER = 24
_BYTES_FOR_OPTIONS = 2_000_000


class RateLimit:
    """A caller may use up a minute's requests at once; they come back evenly."""

    def __init__(self, per_minute: int) -> None:
        self._interval = 60 / per_minute
        self._paid_until: dict[str, float] = {}
        self._lock = Lock()

    def take(self, name: str, now: float) -> float:
        """0 if the request may go ahead, else the seconds until one may."""
        with self._lock:
            paid_until = max(self._paid_until.get(name, now), now) + self._interval
            if (wait := round(paid_until - now - 60, 6)) > 0:
                return wait
            self._paid_until[name] = paid_until
            return 0


class Admission:
    """gunicorn has more threads than this admits requests, so a refusal never has to queue."""

    def __init__(self, settings: Settings) -> None:
        self.in_flight = 0
        self._settings = settings
        self._lock = Lock()
        for_texts = settings.max_characters * _BYTES_A_CHARACTER + _BYTES_FOR_OPTIONS
        self._text_bytes = min(for_texts, settings.max_upload_bytes)
        self._rate = RateLimit(settings.requests_per_minute)

    def install(self, app: Flask) -> None:
        """Call it once all blueprints are registered."""
        app.before_request(self._enter)
        app.teardown_request(self._leave)
        # After each blueprint's own hooks, which may find a key elsewhere than in the usual header.
        for name in app.blueprints:
            app.before_request_funcs.setdefault(name, []).append(self._limit_rate)

    def _enter(self) -> None:
        self._limit_size()
        if request.endpoint in _ALWAYS_ANSWERED:
            return
        with self._lock:
            if self.in_flight >= self._settings.max_requests:
                abort(503, "The server is busy. Try again shortly.", retry_after=_RETRY_SECONDS)
            self.in_flight += 1
        g.admitted = True

    def _leave(self, error: BaseException | None) -> None:
        if g.pop("admitted", False):
            with self._lock:
                self.in_flight -= 1

    def _limit_size(self) -> None:
        """Files go to disk as they arrive; any other body is held in memory."""
        has_files = request.mimetype == "multipart/form-data"
        limit = self._settings.max_upload_bytes if has_files else self._text_bytes
        request.max_content_length, request.max_form_memory_size = limit, self._text_bytes
        if (size := request.content_length or 0) > limit:
            abort(413, f"The request has {size:,} bytes; the limit is {limit:,}.")

    def _limit_rate(self) -> None:
        if "admitted" not in g or not (who := caller()).roles:
            return
        # Guests count as one, since each can become another by dropping a cookie.
        if wait := self._rate.take(who.owner if who.signed_in else who.name, time.monotonic()):
            cause = f"The limit is {self._settings.requests_per_minute:,} requests a minute."
            abort(429, cause, retry_after=math.ceil(wait))
