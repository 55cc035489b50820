"""Spelling dictionaries as files: Hunspell's `.dic` with its `.aff`, and word lists."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from glossaries.encodings import as_text
from glossaries.languages import language_tag
from terminology.checks.spelling import Dictionary
from terminology.words import WORD

HUNSPELL, AFFIXES, WORD_LIST = ".dic", ".aff", ".txt"
_WORD_COUNT = re.compile(rb"(?:\xef\xbb\xbf)?\s*0*[1-9]\d*\s")  # opens every Hunspell dictionary


class DictionaryError(ValueError):
    """The file is no dictionary, or the folder has none of that language."""


def read_dictionary(path: Path) -> Dictionary:
    return Dictionary([_look_up(path)])


class Dictionaries:
    """The operator's, named by their tags. A change counts from the next request."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "dictionaries"
        self._loaded: dict[str, tuple[list[int], Dictionary]] = {}
        self._lock = Lock()

    def listing(self) -> dict[str, list[Path]]:
        """Each tag's Hunspell dictionary and word list."""
        found: dict[str, list[Path]] = {}
        for path in sorted(self._folder.iterdir()) if self._folder.is_dir() else ():
            whole = path.suffix == HUNSPELL and path.with_suffix(AFFIXES).exists()
            if (whole or path.suffix == WORD_LIST) and (tag := language_tag(path.stem)):
                found.setdefault(tag, []).append(path)
        return found

    def of(self, language: str, systems: Sequence[str] = ()) -> Dictionary | None:
        """`de` in the legal system `CH` has `de-CH`, else `de`; `pt-PT` never has `pt-BR`."""
        listing = self.listing()
        tags = [*(f"{language}-{system}" for system in systems), language, language.split("-")[0]]
        if not (tag := next(filter(listing.__contains__, tags), None)):
            return None
        with self._lock:
            stamp = [path.stat().st_ctime_ns for path in listing[tag]]
            if tag not in self._loaded or self._loaded[tag][0] != stamp:
                self._loaded[tag] = stamp, Dictionary(list(map(_look_up, listing[tag])))
            return self._loaded[tag][1]

    def add(self, language: str, path: Path) -> None:
        """It replaces the language's dictionary of the same kind."""
        tag, files = _tag(language), _files_of(path)
        if not any(WORD.search(as_text(data)) for data in files.values()):
            raise DictionaryError(f"{path} holds no words.")
        self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=self._folder, prefix=".") as staging:
            for suffix, data in files.items():
                (staged := Path(staging, tag + suffix)).write_bytes(data)
                staged.replace(self._folder / staged.name)

    def remove(self, language: str) -> None:
        if not (paths := self.listing().get(_tag(language))):
            raise DictionaryError(f"There is no dictionary for {language}.")
        for path in paths:
            path.unlink()
            path.with_suffix(AFFIXES).unlink(missing_ok=True)


def _tag(language: str) -> str:
    if not (tag := language_tag(language)):
        raise DictionaryError(f"{language!r} is no language tag, such as it or lld-valbadia.")
    return tag


def _files_of(path: Path) -> dict[str, bytes]:
    """By their suffix in the folder. The `.dic` comes last, as it marks a change."""
    if path.suffix == AFFIXES:
        raise DictionaryError(f"{path} holds only the rules. Name the .dic file beside it.")
    try:
        data, affixes = path.read_bytes(), path.with_suffix(AFFIXES)
        # Word's own lists end in `.dic` too.
        if path.suffix == HUNSPELL and _WORD_COUNT.match(data):
            return {AFFIXES: affixes.read_bytes(), HUNSPELL: data}
    except OSError as error:
        raise DictionaryError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if "\0" in as_text(data):
        raise DictionaryError(f"{path} is no text. If it is an archive, unpack its .dic and .aff.")
    return {WORD_LIST: data}


def _look_up(path: Path) -> Callable[[str], bool]:
    if WORD_LIST in (files := _files_of(path)):
        return Dictionary.of_words([as_text(files[WORD_LIST])]).knows
    from hunspell import Hunspell

    hunspell = Hunspell(path.stem, str(path.parent), system_encoding="utf-8")

    def knows(word: str) -> bool:
        try:
            return any(map(hunspell.spell, dict.fromkeys([word, word.replace("'", "’")])))
        except UnicodeEncodeError:  # a letter that the dictionary's character set lacks
            return False

    return knows
