"""A text cut into words, in the shape that matching needs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from terminology.spans import Span
from terminology.word_cache import word_cache

# A longer run of letters counts as several words: each word is cached, and cut at every letter.
WORD = re.compile(r"[^\W_]{1,90}(?:[\u0300-\u036f\u00ad]{1,4}[^\W_]{0,20}){0,12}")


@word_cache
def fold(word: str) -> str:
    """One spelling for capitals, `ß` and `ss`, composed and decomposed accents."""
    return unicodedata.normalize("NFC", word.replace("\u00ad", "")).casefold()


def folded_words(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(text)]


class Words:
    def __init__(self, text: str, stem: Callable[[str], str]) -> None:
        self.text = text
        found = list(WORD.finditer(text))
        self.bounds = list(map(re.Match.span, found))
        self.keys = list(map(fold, map(re.Match.group, found)))
        self.stems = list(map(stem, self.keys))

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def by_stem(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for index, stem in enumerate(self.stems):
            positions[stem].append(index)
        return dict(positions)

    def key(self, index: int) -> str:
        return self.keys[index] if 0 <= index < len(self.keys) else ""

    def written(self, index: int) -> str:
        start, end = self.bounds[index]
        return self.text[start:end]

    def gap_before(self, index: int) -> str:
        """What stands between a word and the one before; the text's ends count as words."""
        start = self.bounds[index - 1][1] if index else 0
        return self.text[start : self.bounds[index][0] if index < len(self.keys) else None]

    def previous(self, index: int) -> str:
        """The word before, unless punctuation parts them."""
        return "" if self.gap_before(index).strip(" \t\r\n\u00a0'’") else self.key(index - 1)

    def span(self, first: int, last: int) -> Span:
        return Span.of(self.text, self.bounds[first][0], self.bounds[last][1])

    def within(self, start: int, end: int) -> list[int]:
        return [index for index, (a, b) in enumerate(self.bounds) if a < end and start < b]
