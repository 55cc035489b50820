"""Tells a language's varieties apart, by naive Bayes over words and pairs of words."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

_FORMAT = "termbound-variety-1"
_TOKEN = re.compile(r"[^\W\d_]+|-")  # `sentou-se` is European, `se sentou` Brazilian
_SMOOTHING = 0.5
_MOST_FEATURES = 200_000


class VarietyError(ValueError):
    """A table or a classifier's file cannot be used."""


@dataclass(frozen=True)
class Yardstick:
    """VId: how often a system's lines are of the reference's variety, relative to its own."""

    classifier: "Classifier"
    variety: str
    reference_share: float

    def share(self, texts: Sequence[str]) -> float:
        return self.classifier.shares(texts)[self.variety]


class Classifier:
    def __init__(self, varieties: Sequence[str], weights: Mapping[str, Sequence[float]]) -> None:
        self.varieties = varieties
        self._weights = weights

    @classmethod
    def train(cls, texts: Mapping[str, Iterable[str]]) -> Self:
        """From each variety's texts. One with more text is not likelier for that."""
        seen = [Counter(one for text in own for one in _features(text)) for own in texts.values()]
        if wordless := [name for name, own in zip(texts, seen, strict=True) if not own]:
            raise VarietyError(f"The column {wordless[0]} has no words.")
        kept = [feature for feature, _ in sum(seen, Counter[str]()).most_common(_MOST_FEATURES)]
        counts = np.array([[own[feature] for own in seen] for feature in kept], dtype=float)
        totals = counts.sum(axis=0).clip(min=1)
        weights = np.log(counts * totals.min() / totals + _SMOOTHING)
        weights -= weights.mean(axis=1, keepdims=True)
        return cls(list(texts), dict(zip(kept, weights.round(3).tolist(), strict=True)))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = json.loads(path.read_bytes())
            varieties, weights = stored["varieties"], stored["weights"]
            table = np.array(list(weights.values()), dtype=float)
            whole = table.shape == (len(weights), len(set(varieties))) and np.isfinite(table).all()
            if stored["format"] != _FORMAT or not whole:
                raise ValueError
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            raise VarietyError(f"{path} was not written by `termbound variety train`.") from None
        return cls(list(map(str, varieties)), dict(zip(weights, table.tolist(), strict=True)))

    def save(self, path: Path) -> None:
        stored = {"format": _FORMAT, "varieties": self.varieties, "weights": self._weights}
        path.write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")

    def variety_of(self, text: str) -> str | None:
        """None if nothing in the text tells."""
        rows = [self._weights[one] for one in _features(text) if one in self._weights]
        scores = [sum(column) for column in zip(*rows, strict=True)]
        if not scores or scores.count(best := max(scores)) > 1:
            return None
        return self.varieties[scores.index(best)]

    def shares(self, texts: Sequence[str]) -> dict[str, float]:
        found = Counter(map(self.variety_of, texts))
        return {variety: found[variety] / len(texts) for variety in self.varieties}

    def yardstick(self, references: Sequence[str]) -> Yardstick:
        shares = self.shares(references)
        variety = max(shares, key=shares.__getitem__)
        if not shares[variety]:
            raise VarietyError(f"No line of the reference is in {' or '.join(self.varieties)}.")
        return Yardstick(self, variety, shares[variety])


def _features(text: str) -> Iterable[str]:
    """Each once, and in order, so that the same table gives the same file."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFC", text).lower())
    return dict.fromkeys([*tokens, *map(" ".join, pairwise(["^", *tokens]))])
