"""Erases what is due, at start and then every hour."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from storage.database import StorageError

_SECONDS = 3600

logger = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, erase_expired: Callable[[], None]) -> None:
        self._erase_expired = erase_expired
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="housekeeping", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._erase_expired()
            except StorageError as error:
                logger.error("Erasure is held up: %s", error)
            self._stopping.wait(_SECONDS)
