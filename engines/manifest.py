"""`engine.json`: what an engine's folder holds, and which requests it is for."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from engines.base import EngineError

FILE_NAME = "engine.json"
TRAINED_HERE = "termbound"  # the family of the models that `termbound train` makes
LANGUAGE_MODEL = "language model"

Pair = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Server:
    """An OpenAI-compatible one."""

    url: str
    model: str = ""
    key_variable: str | None = None  # its name alone, so that no secret is stored
    concurrency: int = 8
    timeout_seconds: float = 120
    options: dict[str, Any] = field(default_factory=dict)  # added to each request


@dataclass(frozen=True, kw_only=True)
class Use:
    """The requests an engine is for. No legal system or domain means any."""

    pairs: tuple[Pair, ...]
    legal_systems: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    escalation: bool = False  # it gets only what other engines leave flagged


@dataclass(frozen=True, kw_only=True)
class Manifest(Use):
    name: str
    family: str
    origin: str = ""  # the hub name, folder or address it came from
    licence: str = ""
    positions: int = 256
    varieties: tuple[str, ...] = ()
    trained_tokens: int = 0
    beam: int = 1  # of its first drafts
    server: Server | None = None

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            stored = json.loads((folder / FILE_NAME).read_bytes())
            known = {
                one.name: _frozen(stored[one.name]) for one in fields(cls) if one.name in stored
            }
            if server := known.get("server"):
                known["server"] = Server(**server)
            return cls(**known)
        except (OSError, TypeError, ValueError) as error:
            raise EngineError(f"{folder / FILE_NAME} cannot be read: {error}") from error

    def write(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(json.dumps(asdict(self), indent=2) + "\n")


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def pair_names(pairs: tuple[Pair, ...]) -> str:
    return ", ".join(map(":".join, pairs))
