"""What makes a sentence pair doubtful, before anyone has read it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engines.manifest import Pair
from settings import Settings
from terminology.checks.spelling import Dictionary, unknown_words
from terminology.violations import Kind, Severity
from training.held_out import Row
from translation.request import Options, Passage
from translation.service import Service

_USUAL, _FARTHEST = 2, 5  # in standard deviations
_MEDIAN_TO_STANDARD = 1.4826
_ROWS_AT_ONCE = 1000


class Signal(StrEnum):
    LENGTH = auto()
    SPELLING = auto()
    NUMBERS = auto()
    COMPLETENESS = auto()
    MODEL = auto()


class Doubt(NamedTuple):
    row: int  # counted from 0
    signal: Signal
    strength: float  # 1 for a plain finding
    reason: str


_CHECKED = {
    Kind.NUMBER_MISMATCH: Signal.NUMBERS,
    Kind.NEGATION_MISMATCH: Signal.COMPLETENESS,
    Kind.OMISSION: Signal.COMPLETENESS,
    Kind.UNTRANSLATED: Signal.COMPLETENESS,
}


def of_length(rows: Sequence[Row]) -> Iterator[Doubt]:
    """Against the corpus's own ratio. Short pairs may stray further (Gale and Church 1993)."""
    source, target = np.array([[len(text) for text in row] for row in rows]).T
    expected = source * np.median((target + 1) / (source + 1))
    deviations = _deviations((target - expected) / np.sqrt(target + expected + 1), least=0.1)
    for row, strength in _outliers(np.abs(deviations)):
        reason = f"It has {target[row]} characters, where about {expected[row]:.0f} are usual."
        yield Doubt(row, Signal.LENGTH, strength, reason)


def of_spelling(
    rows: Sequence[Row], dictionary: Dictionary, *, capital_nouns: bool
) -> Iterator[Doubt]:
    for row, (source, target) in enumerate(rows):
        if unknown := unknown_words(target, dictionary, source, capital_nouns=capital_nouns):
            words = ", ".join(dict.fromkeys(f"“{word.text}”" for word in unknown))
            yield Doubt(row, Signal.SPELLING, 1, f"Not in the dictionary: {words}.")


def of_checks(rows: Sequence[Row], pair: Pair, settings: Settings) -> Iterator[Doubt]:
    """The errors that any translation is checked for, terms and gender aside."""
    options = Options(source=pair[0], target=pair[1], gender="source")
    with closing(Service(settings)) as service:
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            sources, targets = zip(*rows[first : first + _ROWS_AT_ONCE], strict=True)
            passages = list(map(Passage, sources))
            checked = service.translator.check(passages, targets, options, action=None)
            for row, translation in enumerate(checked.translations, first):
                messages: dict[Signal, list[str]] = {}
                for one in translation.violations:
                    if one.severity is Severity.ERROR and one.kind in _CHECKED:
                        messages.setdefault(_CHECKED[one.kind], []).append(one.message)
                for signal, own in messages.items():
                    yield Doubt(row, signal, 1, " ".join(dict.fromkeys(own)))


def of_model(likelihoods: Sequence[float], engine: str) -> Iterator[Doubt]:
    for row, strength in _outliers(-_deviations(likelihoods, least=0.05)):
        reason = f"The engine {engine} finds this an unlikely translation."
        yield Doubt(row, Signal.MODEL, strength, reason)


def _deviations(values: ArrayLike, *, least: float) -> np.ndarray:
    """By the median, so that the faulty pairs do not set the standard."""
    offsets = np.asarray(values) - np.median(np.asarray(values))
    return np.asarray(offsets / max(least, _MEDIAN_TO_STANDARD * np.median(np.abs(offsets))))


def _outliers(deviations: np.ndarray) -> Iterator[tuple[int, float]]:
    for row in np.flatnonzero(deviations > _USUAL).tolist():
        yield row, min(float(deviations[row]), _FARTHEST) - _USUAL + 1
