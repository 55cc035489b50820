"""Pairing the sentences of a text with those of a translation made elsewhere."""

import math
import re
from collections.abc import Sequence

from terminology.spans import Link, Span

# How many sentences a side each step takes, and what that costs beyond its misfit.
_STEPS = {(1, 1): 0.0, (1, 2): 1.2, (2, 1): 1.2, (1, 3): 2.2, (3, 1): 2.2, (1, 0): 3.5, (0, 1): 3.5}
_BAND = 20
_DIGITS = re.compile(r"\d+")


def align(sources: Sequence[Span], targets: Sequence[Span]) -> list[Link]:
    """By length and figures, after Gale and Church. A lost sentence has an empty counterpart."""
    if len(sources) == len(targets):
        return [Link(s.start, s.end, t.start, t.end) for s, t in zip(sources, targets, strict=True)]
    if not sources or not targets:
        return [Link(*_extent(sources, 0, len(sources)), *_extent(targets, 0, len(targets)))]
    slope = len(targets) / len(sources)
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0.0, 0, 0)}
    for i in range(len(sources) + 1):
        lowest, highest = int((i - 1) * slope) - _BAND, int((i + 1) * slope) + _BAND
        for j in range(max(0, lowest), min(len(targets), highest) + 1):
            ways = [
                (
                    best[i - a, j - b][0] + cost + _misfit(sources[i - a : i], targets[j - b : j]),
                    a,
                    b,
                )
                for (a, b), cost in _STEPS.items()
                if (i - a, j - b) in best
            ]
            if ways:
                best[i, j] = min(ways)
    links, i, j = [], len(sources), len(targets)
    while i or j:
        _, a, b = best[i, j]
        links.append(Link(*_extent(sources, i - a, i), *_extent(targets, j - b, j)))
        i, j = i - a, j - b
    return links[::-1]


def _extent(sentences: Sequence[Span], first: int, stop: int) -> tuple[int, int]:
    end = sentences[stop - 1].end if stop else 0
    return sentences[first].start if first < stop else end, end


def _misfit(sources: Sequence[Span], targets: Sequence[Span]) -> float:
    if not sources or not targets:
        return 0
    one, other = (" ".join(span.text for span in side) for side in (sources, targets))
    unshared = set(_DIGITS.findall(one)) ^ set(_DIGITS.findall(other))
    return 6 * abs(math.log((len(one) + 10) / (len(other) + 10))) + 0.5 * min(4, len(unshared))
