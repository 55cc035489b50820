"""The engines on disk.

Each is a folder `NAME@VERSION` that never changes. It appears by one rename and the newest
version counts, so a running server sees either the old engine or the new one.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from engines.base import EngineError
from engines.manifest import Manifest

BUNDLED = Path(__file__).with_name("bundled")

_NAME = r"[^\W_][\w.-]{0,63}"
_FOLDER = re.compile(rf"({_NAME})@(\d+)")
_BUNDLED_ALIAS = "bundled"
_RESERVED = (_BUNDLED_ALIAS, "memory")  # a signature says `memory` for reused sentences


@dataclass(frozen=True)
class Entry:
    folder: Path
    manifest: Manifest
    version: str

    @property
    def name(self) -> str:
        return self.manifest.name

    def is_called(self, name: str) -> bool:
        return name == self.name or (name == _BUNDLED_ALIAS and self.folder == BUNDLED)


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def listing(self) -> list[tuple[str, str]]:
        """The name and version of each folder, the oldest first. Quick enough for every request."""
        paths = self._folder.iterdir() if self._folder.is_dir() else ()
        found = (match for path in paths if (match := _FOLDER.fullmatch(path.name)))
        return sorted(((match[1], match[2]) for match in found), key=lambda one: int(one[1]))

    def entries(self) -> list[Entry]:
        """The newest first, and the bundled engine last."""
        entries = []
        for name, version in sorted(dict(self.listing()).items(), key=lambda one: -int(one[1])):
            folder = self._folder / f"{name}@{version}"
            try:
                entries.append(Entry(folder, replace(Manifest.read(folder), name=name), version))
            except EngineError:
                if folder.exists():  # or it was removed this moment
                    raise
        return [*entries, _bundled()]

    def check_name(self, name: str) -> None:
        if not re.fullmatch(_NAME, name):
            raise EngineError(f"{name!r} cannot be a name: use up to 64 letters, digits and . _ -")
        if name in (*_RESERVED, _bundled().name):
            raise EngineError(f"The name {name!r} is reserved. Choose another.")

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """An empty folder, which is deleted again unless it is installed."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=self._folder) as parent:
            (staged := Path(parent, "engine")).mkdir()
            yield staged

    def install(self, staged: Path, manifest: Manifest) -> None:
        """It replaces an engine of the same name."""
        self.check_name(manifest.name)
        manifest.write(staged)
        now = int(f"{datetime.now(UTC):%Y%m%d%H%M%S%f}") // 1000
        version = max([now, *(int(version) + 1 for _, version in self.listing())])
        older = self._folders_of(manifest.name)
        staged.rename(self._folder / f"{manifest.name}@{version}")
        self._delete(older)

    def remove(self, name: str) -> None:
        if _bundled().is_called(name):
            raise EngineError(
                "The bundled engine stays. Any that you add for its pairs outranks it."
            )
        if not (folders := self._folders_of(name)):
            added = ", ".join(sorted(dict(self.listing()))) or "none"
            raise EngineError(f"There is no engine {name!r}. Added so far: {added}.")
        self._delete(folders)

    def _folders_of(self, name: str) -> list[Path]:
        return [self._folder / "@".join(one) for one in self.listing() if one[0] == name]

    def _delete(self, folders: list[Path]) -> None:
        for folder in folders:
            shutil.rmtree(folder.rename(folder.with_name(f".{folder.name}")))


def _bundled() -> Entry:
    manifest = Manifest.read(BUNDLED)
    return Entry(BUNDLED, manifest, str(manifest.trained_tokens))
