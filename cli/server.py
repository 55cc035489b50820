"""gunicorn, embedded: its own command would import any `app.py` in the current folder."""

import gc
import logging
import multiprocessing
import os
import socket
import struct
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from api.logs import log_as_json
from settings import Settings

if TYPE_CHECKING:
    from flask import Flask

_SPARE_THREADS = 16  # so that overload can be refused, and `/health` answered
_STALLED_SECONDS = 30
_OBJECTS_A_COLLECTION = 20_000


class StartError(RuntimeError):
    """The server cannot start; the message says why, in one line."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(socket.getaddrinfo(host, port, family)[0][4], family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise StartError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    # Connections inherit these. Without them, a client that falls silent keeps a thread for ever.
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _STALLED_SECONDS, 0))
    return listener


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, settings: Settings, listener: socket.socket, *, on_ready: Callable[[], None]
    ) -> None:
        self._settings, self._on_ready = settings, on_ready
        self._descriptor = listener.detach()  # gunicorn closes it
        self._app: Flask | None = None
        self._start_failures: multiprocessing.SimpleQueue[str] = multiprocessing.SimpleQueue()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": 1,  # the engines use every core, and batch across requests
            "worker_class": "gthread",
            "threads": self._settings.max_requests + _SPARE_THREADS,
            "timeout": 120,
            "keepalive": 75,  # longer than proxies keep a connection, so they never meet it closing
            "graceful_timeout": self._settings.deadline_seconds,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_worker_init": lambda worker: self._on_ready(),
            "worker_exit": self._close,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def run(self) -> None:
        arbiter, master = Arbiter(self), os.getpid()
        gunicorn_log = logging.getLogger("gunicorn.error")
        gunicorn_log.handlers = [log_as_json()]
        gunicorn_log.addFilter(lambda record: self._start_failures.empty())
        try:
            arbiter.run()
        except SystemExit:
            if os.getpid() == master and not self._start_failures.empty():
                raise StartError(self._start_failures.get()) from None
            raise

    def load(self) -> "Flask":
        """Runs in the worker, after the fork, and before there is any user's text."""
        try:
            from app import create_app

            self._app = create_app(self._settings)
            gc.freeze()  # or every full collection walks the glossaries and word lists
            gc.set_threshold(_OBJECTS_A_COLLECTION)
        except Exception as error:
            cause = " ".join(str(error).split())[:1000] or type(error).__name__
            self._start_failures.put(f"Cannot start: {cause}")
            sys.exit(Arbiter.APP_LOAD_ERROR)
        return self._app

    def _close(self, server: Any, worker: Any) -> None:
        if self._app:
            from app import close_app

            close_app(self._app)
