"""The words of an engine's corpora, and the counterparts that some hardly ever go without.

An engine writes as its corpora do. So a word that they lack is most likely no word, and one with
none of its counterparts was dropped, mistranslated or invented. That holds for no other translator.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from engines.base import Draft, Strays, Task
from engines.manifest import Pair
from terminology.checks.spelling import Dictionary
from terminology.spans import Span
from terminology.word_cache import word_cache
from terminology.words import WORD

_FILE_NAME = "lexicon.json"
_ACCENTS = re.compile("[\u0300-\u036f]")
_ENDING_LETTERS = "aeiouhmnrs"
_SHORTEST, _LONGEST_STEM, _LONGEST_KEY = 4, 6, 12


def bare(text: str) -> str:
    """Stems are looked for anywhere in this, so that they are found in compounds."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))


@word_cache
def key(word: str) -> str:
    """Most forms of a word share it."""
    letters = bare(word)
    return letters[: min(_LONGEST_KEY, max(_SHORTEST, len(letters.rstrip(_ENDING_LETTERS))))]


def stem(word: str) -> str:
    return key(word)[:_LONGEST_STEM]


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    keys: Mapping[str, frozenset[str]] = field(default_factory=dict)  # by language
    # For a word's key, the stems of its counterparts: the commonest first, parted by spaces.
    counterparts: Mapping[Pair, Mapping[str, str]] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """It is empty unless the engine was trained here."""
        if not (path := folder / _FILE_NAME).exists():
            return cls()
        stored = json.loads(path.read_bytes())
        return cls(
            keys={language: frozenset(keys.split()) for language, keys in stored["keys"].items()},
            counterparts={(one, other): table for one, other, table in stored["counterparts"]},
        )

    def write(self, folder: Path) -> None:
        stored = {
            "keys": {language: " ".join(sorted(keys)) for language, keys in self.keys.items()},
            "counterparts": [[*pair, table] for pair, table in self.counterparts.items()],
        }
        text = json.dumps(stored, ensure_ascii=False, indent=0, sort_keys=True)
        (folder / _FILE_NAME).write_text(text + "\n", encoding="utf-8")

    @cached_property
    def dictionaries(self) -> dict[str, Dictionary]:
        return {language: Dictionary([partial(_has, keys)]) for language, keys in self.keys.items()}

    def strays(self, task: Task, draft: Draft) -> Strays:
        if (back := (task.target, task.source)) not in self.counterparts:
            return Strays()
        given = " ".join([task.text, *(hint.term for hint in task.hints)])
        return Strays(
            lost=list(self.without_counterpart(task.text, draft.text, (task.source, task.target))),
            added=[*self.without_counterpart(draft.text, given, back), *self._doubled(draft, back)],
        )

    def without_counterpart(self, text: str, other: str, pair: Pair) -> Iterator[Span]:
        """The words of `text` that `other` neither renders nor copies."""
        forward, backward = (self.counterparts.get(one, {}) for one in (pair, (pair[1], pair[0])))
        has = bare(other).__contains__
        for word in WORD.finditer(text):
            stems = forward.get(key(word[0]))
            if not stems or any(map(has, stems.split())) or has(own := stem(word[0])):
                continue
            # `Ansuchen` is too rare to be listed for `richiesta`, but lists it.
            if not any(own in backward.get(key(one), "").split() for one in WORD.findall(other)):
                yield Span(word[0], *word.span())

    def _doubled(self, draft: Draft, back: Pair) -> Iterator[Span]:
        """A word that is written a second time for the very same words of the source."""
        origins: dict[tuple[int, int], set[int]] = defaultdict(set)
        for link in draft.links:
            origins[link[2:]].add(link.source_start)
        written, telling = set(), self.counterparts[back]
        for place, origin in origins.items():
            word = Span.of(draft.text, *place)
            if (same := (word.text, frozenset(origin))) in written and key(word.text) in telling:
                yield word
            written.add(same)


def _has(keys: frozenset[str], word: str) -> bool:
    return key(word) in keys
