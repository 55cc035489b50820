"""Telling a text's language from its small words and its spelling."""

import re
from collections.abc import Iterable, Mapping

from glossaries.language_data import load_word_lists
from terminology.grammar import primary
from terminology.words import folded_words

_SAMPLE = 2000  # characters


def evidence(text: str) -> dict[str, float]:
    """How many of the words speak for each language that has word lists."""
    words = [word for word in folded_words(text[:_SAMPLE]) if word.isalpha()]
    sample = " ".join(words)
    return {
        language: sum(
            1 if word in lists.function_words else 0.4 * bool(re.search(lists.spelling, word))
            for word in words
        )
        for language, lists in load_word_lists().items()
        if re.search(lists.hallmark, sample, re.VERBOSE)
    }


def likeliest(votes: Mapping[str, float], among: Iterable[str] | None = None) -> str | None:
    """None if nothing speaks for any of them. Of equals, the first."""
    best = max(among or votes, key=lambda tag: votes.get(primary(tag), 0))
    return best if votes.get(primary(best)) else None


def detect_language(text: str, among: Iterable[str] | None = None) -> str | None:
    return likeliest(evidence(text), among)
