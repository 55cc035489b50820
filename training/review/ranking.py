"""Orders the pairs by their odds of needing a revision, and learns from those already read."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from terminology.words import folded_words
from training.held_out import Row
from training.review.doubts import Doubt, Signal

Revisions = Mapping[int, str]  # by row, the translation as a person left it, changed or not

_PRIOR_RATIO, _LEAST_RATIO = 3, 1.25  # by which a doubt multiplies the odds
_REACH = 30  # rows, about a document's worth
_WORD_PRIOR = 10  # readings of a word that weigh as much as the rate of all words
_WORTH_TELLING = 1.5, 0.2  # the ratio nearby, and a word's rate


class Ranked(NamedTuple):
    row: int
    odds: float  # as a multiple of the median pair's
    reasons: list[str]


def rank(rows: Sequence[Row], doubts: Sequence[Doubt], revisions: Revisions) -> list[Ranked]:
    """The unread pairs, the most doubtful first. A longer one has more room for a fault."""
    experience = _Experience(rows, revisions)
    risks, doubted = experience.word_risks(), [doubt.row for doubt in doubts]
    # A finding counts no less for being in a short sentence.
    risks[doubted] = np.maximum(risks[doubted], np.median(risks))
    scores = np.log(risks * experience.nearby)
    reasons: list[list[str]] = [[] for _ in rows]
    for signal in Signal:
        own = [doubt for doubt in doubts if doubt.signal is signal]
        weight = math.log(experience.ratio([doubt.row for doubt in own]))
        for doubt in own:
            scores[doubt.row] += weight * doubt.strength
            reasons[doubt.row].append(doubt.reason)
    odds = np.exp(scores - np.median(scores)).tolist()
    return [
        Ranked(row, odds[row], reasons[row] + experience.reasons(row))
        for row in np.argsort(-scores, kind="stable").tolist()
        if row not in revisions
    ]


class _Experience:
    """Faults gather in some documents, and in some words: an engine repeats its mistakes."""

    def __init__(self, rows: Sequence[Row], revisions: Revisions) -> None:
        self._words = [sorted(set(folded_words(target))) for _, target in rows]
        self._sizes = [max(map(len, row)) + 1 for row in rows]
        self._read, self._replaced = Counter[str](), Counter[str]()
        self._changed, self._expected = np.zeros(len(rows)), np.zeros(len(rows))
        for row, text in revisions.items():
            self._read.update(self._words[row])
            self._replaced.update(set(self._words[row]) - set(folded_words(text)))
            self._changed[row], self._expected[row] = text != rows[row][1], self._sizes[row]
        self._expected *= self._changed.sum() / max(1, self._expected.sum())
        self._usual_rate = (self._replaced.total() + 1) / (self._read.total() + 100)
        self.nearby = (_around(self._changed) + 1) / (_around(self._expected) + 1)

    def ratio(self, rows: list[int]) -> float:
        """How much more often than others such rows were changed."""
        found, expected = (float(counts[rows].sum()) for counts in (self._changed, self._expected))
        return max(_LEAST_RATIO, (found + _PRIOR_RATIO) / (expected + 1))

    def word_risks(self) -> np.ndarray:
        """By the longer side, as a translation may be cut short."""
        rates = (list(map(self._rate, words)) or [self._usual_rate] for words in self._words)
        sized = zip(rates, self._sizes, strict=True)
        return np.array([size * sum(own) / len(own) for own, size in sized])

    def reasons(self, row: int) -> list[str]:
        ratio, rate = _WORTH_TELLING
        words = [
            f"“{word}” was changed in {self._replaced[word]} of {self._read[word]} rows read."
            for word in self._words[row]
            if self._replaced[word] >= max(2, rate * self._read[word])
        ]
        return words + (["Rows near it were often changed."] if self.nearby[row] >= ratio else [])

    def _rate(self, word: str) -> float:
        replaced = self._replaced[word] + _WORD_PRIOR * self._usual_rate
        return replaced / (self._read[word] + _WORD_PRIOR)


def _around(values: np.ndarray) -> np.ndarray:
    half = 6 * _REACH
    kernel = np.exp(-np.abs(np.arange(-half, half + 1)) / _REACH)
    return np.convolve(values, kernel)[half:-half]
