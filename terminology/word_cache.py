"""A cache for functions that are called with every word of every text."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

_MOST_WORDS = 100_000


class _Cache(dict[str, Value]):
    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Value:
        if len(self) >= _MOST_WORDS:
            self.clear()
        self[word] = value = self._compute(word)
        return value


def word_cache(compute: Callable[[str], Value]) -> Callable[[str], Value]:
    """Starts afresh when it is full, which makes a hit about half as dear as `lru_cache`'s."""
    return _Cache(compute).__getitem__
