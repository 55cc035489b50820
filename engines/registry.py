"""The running engines. Those that are added, replaced or removed count from the next request."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock

from engines.base import Engine
from engines.catalogue import Catalogue, Entry
from engines.device import Hardware, settle
from engines.loading import load_engine
from engines.manifest import Pair
from engines.pivot import PivotEngine
from engines.routing import NoEngineError, Router, Way

__all__ = ["NoEngineError", "Registry"]


class _Slot:
    """Loads its engine when it is first needed. Requests for other engines do not wait."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._engine: Engine | None = None
        self._lock = Lock()

    def engine(self, hardware: Hardware) -> Engine:
        with self._lock:
            self._engine = self._engine or load_engine(self._entry, hardware)
            return self._engine

    def close(self) -> None:
        if self._engine:
            self._engine.close()


class Registry:
    def __init__(self, folder: Path, hardware: Hardware) -> None:
        self._catalogue = Catalogue(folder)
        self._lock = Lock()
        self._listing: list[tuple[str, str]] | None = None
        self._router = Router([])
        self._slots: dict[Path, _Slot] = {}
        router, slots = self._current()
        self._hardware = settle(hardware, slots[router.named("bundled").folder].engine)
        self.device = self._hardware.device

    def entries(self) -> Sequence[Entry]:
        return self._current()[0].entries

    def pairs(self) -> list[Pair]:
        return self._current()[0].pairs()

    def local_pairs(self) -> list[Pair]:
        """Those that a request without a domain gets translated without asking another server."""
        entries = self.entries()
        remote = Router([entry for entry in entries if entry.manifest.server])
        local = [entry.manifest for entry in entries if not entry.manifest.server]
        general = [use for use in local if not (use.domains or use.legal_systems)]
        systems = [system for entry in entries for system in entry.manifest.legal_systems]
        pairs = {pair for use in general for pair in use.pairs}
        for pair in list(pairs):
            with suppress(NoEngineError):
                remote.ways(*pair, systems=systems)
                pairs.remove(pair)
        return sorted(pairs)

    def warm_up(self) -> None:
        for slot in self._current()[1].values():
            slot.engine(self._hardware)

    def route(
        self,
        source: str,
        target: str,
        *,
        systems: Sequence[str] = (),
        domains: Sequence[str] = (),
        name: str | None = None,
    ) -> tuple[Pair, list[Engine]]:
        """The pair as the first engine names it; the engine to use, then those to escalate to."""
        router, slots = self._current()
        ways = router.ways(source, target, systems=systems, domains=domains, name=name)
        pair = (ways[0][0].pair[0], ways[0][-1].pair[1])
        return pair, [self._engine(way, slots) for way in ways]

    def close(self) -> None:
        for slot in self._slots.values():
            slot.close()

    def _engine(self, way: Way, slots: dict[Path, _Slot]) -> Engine:
        engines = [slots[leg.entry.folder].engine(self._hardware) for leg in way]
        if len(way) == 1:
            return engines[0]
        return PivotEngine(engines[0], way[0].pair, engines[1], way[1].pair)

    def _current(self) -> tuple[Router, dict[Path, _Slot]]:
        """A replaced engine is only let go of: it is freed once its last request has ended."""
        with self._lock:
            if (listing := self._catalogue.listing()) != self._listing:
                entries = self._catalogue.entries()
                slots = {one.folder: self._slots.get(one.folder) or _Slot(one) for one in entries}
                self._listing, self._router, self._slots = listing, Router(entries), slots
            return self._router, self._slots
