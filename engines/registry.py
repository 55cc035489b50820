"""The installed engines, and which of them a request goes to."""

import json
from collections.abc import Sequence
from pathlib import Path

from engines.base import Engine
from engines.inline_codec import InlineCodec
from engines.neural import NeuralEngine, Thresholds
from engines.runtime import Hardware, Runtime
from terminology.grammar import primary

BUNDLED = Path(__file__).with_name("bundled")


class NoEngineError(LookupError):
    """`field` is the part of the request that no engine can serve."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


class Registry:
    def __init__(self, folder: Path, hardware: Hardware) -> None:
        self._engines = [load_engine(BUNDLED, hardware)]
        self.device = "cpu" if hardware.device == "auto" else hardware.device

    def engines(self) -> Sequence[Engine]:
        return self._engines

    def pairs(self) -> list[tuple[str, str]]:
        return sorted({pair for engine in self.engines() for pair in engine.pairs})

    def local_pairs(self) -> list[tuple[str, str]]:
        """Those that can be translated without asking another server."""
        return self.pairs()

    def route(
        self,
        source: str,
        target: str,
        *,
        systems: Sequence[str] = (),
        domains: Sequence[str] = (),
        name: str | None = None,
    ) -> tuple[tuple[str, str], list[Engine]]:
        """The pair as the engines name it; the engine to use, then those to escalate to."""
        engines = [engine for engine in self.engines() if name in (None, engine.name)]
        if not engines:
            names = ", ".join(engine.name for engine in self.engines())
            raise NoEngineError("engine", f"There is no engine {name!r}. Installed: {names}.")
        for pair in ((source, target), (primary(source), primary(target))):
            if fitting := [engine for engine in engines if pair in engine.pairs]:
                return pair, fitting[:1]
        pairs = sorted({pair for engine in engines for pair in engine.pairs})
        field = "source" if any(primary(target) == pair[1] for pair in pairs) else "target"
        supported = ", ".join(map("→".join, pairs))
        raise NoEngineError(field, f"{source}→{target} is not supported. Supported: {supported}.")

    def close(self) -> None:
        for engine in self._engines:
            engine.close()


def load_engine(folder: Path, hardware: Hardware) -> Engine:
    manifest = json.loads((folder / "engine.json").read_text(encoding="utf-8"))
    return NeuralEngine(
        name=manifest["name"],
        version=str(manifest["trained_tokens"]),
        pairs=[tuple(pair) for pair in manifest["pairs"]],
        codec=InlineCodec(folder / "sentencepiece.model", manifest["varieties"]),
        runtime=Runtime(folder, hardware, end="</s>", positions=256),
        thresholds=Thresholds(),
    )
