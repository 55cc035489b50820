"""The words that an engine's corpora hardly ever leave without one of a few counterparts.

An engine writes as its corpora do. So where such a word has none of them, it has most likely
been dropped, mistranslated or invented. That does not hold for other translators.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from engines.manifest import Pair
from terminology.spans import Span
from terminology.word_cache import word_cache
from terminology.words import WORD

FILE_NAME = "counterparts.json"

# `it:de` → a word's key → the stems of its counterparts, the commonest first, parted by spaces
Tables = dict[str, dict[str, str]]

_ACCENTS = re.compile("[\u0300-\u036f]")
_ENDING_LETTERS = "aeiouhmnrs"
_SHORTEST, _LONGEST_STEM, _LONGEST_KEY = 4, 6, 12


def bare(text: str) -> str:
    """Stems are looked for anywhere in this, so that they are found in compounds."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))


@word_cache
def key(word: str) -> str:
    letters = bare(word)
    return letters[: min(_LONGEST_KEY, max(_SHORTEST, len(letters.rstrip(_ENDING_LETTERS))))]


def stem(word: str) -> str:
    return key(word)[:_LONGEST_STEM]


def read_tables(folder: Path) -> Tables:
    """Only an engine that was trained here has any."""
    path = folder / FILE_NAME
    return json.loads(path.read_bytes()) if path.exists() else {}


def write_tables(tables: Tables, folder: Path) -> None:
    text = json.dumps(tables, ensure_ascii=False, indent=0, sort_keys=True)
    (folder / FILE_NAME).write_text(text + "\n", encoding="utf-8")


def without_counterpart(text: str, other: str, pair: Pair, tables: Tables) -> Iterator[Span]:
    """The words of `text` that `other` neither renders nor copies."""
    forward, backward = (tables.get(":".join(one), {}) for one in (pair, pair[::-1]))
    has = bare(other).__contains__
    for word in WORD.finditer(text):
        stems = forward.get(key(word[0]))
        if not stems or any(map(has, stems.split())) or has(own := stem(word[0])):
            continue
        # `Ansuchen` is too rare to be listed for `richiesta`, but lists it.
        if not any(own in backward.get(key(one), "").split() for one in WORD.findall(other)):
            yield Span(word[0], *word.span())
