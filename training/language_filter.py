"""Finds sides in the wrong language, by the corpus's own words: no identifier knows Ladin."""

import math
from collections import Counter
from collections.abc import Sequence

from terminology.grammar import primary
from terminology.words import folded_words
from training.held_out import Row
from training.recipe import Direction
from translation.detection import evidence

_SURE = 5.0  # log odds for the other column
_FEWEST_WORDS, _FEWEST_KNOWN = 8, 0.3
_THIRD_LANGUAGE = 0.25  # of the words, beyond those that speak for the corpus's own languages


def in_their_languages(rows: Sequence[Row], languages: Direction) -> list[Row]:
    """Without the pairs that are swapped, untranslated or in a third language."""
    words = [[{w for w in folded_words(text) if w.isalpha()} for text in row] for row in rows]
    counts = [Counter(word for row in words for word in row[side]) for side in (0, 1)]

    def fits(row: list[set[str]], side: int) -> bool:
        # The pair's own words have no vote.
        here, there = ([counts[s][w] - (w in row[s]) for w in row[side]] for s in (side, 1 - side))
        odds = sum(math.log((b + 1) / (a + 1)) for a, b in zip(here, there, strict=True))
        strange = len(here) >= _FEWEST_WORDS and sum(map(bool, here)) < _FEWEST_KNOWN * len(here)
        return odds < _SURE and not strange

    return [
        row
        for row, own in zip(rows, words, strict=True)
        if fits(own, 0) and fits(own, 1) and not any(_is_third(text, languages) for text in row)
    ]


def _is_third(text: str, languages: Direction) -> bool:
    """Many rows in one other language would vouch for each other."""
    votes = evidence(text)
    own = max(votes.pop(language, 0) for language in set(map(primary, languages)))
    return max(votes.values()) - own >= max(3, _THIRD_LANGUAGE * len(text.split()))
