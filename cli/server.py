"""gunicorn, embedded: its own command would import any `app.py` in the current folder."""

from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from settings import Settings

_SPARE_THREADS = 8  # so that overload can be refused, and `/health` answered


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, host: str, port: int) -> None:
        self._settings = settings
        self._address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        self._app: Flask | None = None
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": self._address,
            "workers": 1,  # the engines use every core, and batch across requests
            "worker_class": "gthread",
            "threads": self._settings.max_requests + _SPARE_THREADS,
            "timeout": 120,
            "graceful_timeout": self._settings.deadline_seconds,
            "worker_exit": self._close,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        from app import create_app

        self._app = create_app(self._settings)
        return self._app

    def _close(self, server: Any, worker: Any) -> None:
        if self._app:
            from app import close_app

            close_app(self._app)
