"""The words of a sentence, and the capitals of a wording that replaces them."""

from collections.abc import Sequence
from itertools import takewhile

from terminology.edits import Edit


class Word:
    """A word or a punctuation mark. For `il/la` or `alunnə`, `text` is the plain masculine."""

    __slots__ = ("end", "inclusive", "lower", "plural", "start", "text")

    def __init__(
        self, text: str, start: int, end: int, inclusive: bool = False, plural: bool | None = None
    ) -> None:
        self.text = text
        self.lower = text.lower()
        self.start = start
        self.end = end
        self.inclusive = inclusive
        self.plural = plural  # where an inclusive spelling tells more than its masculine does

    @property
    def capitalised(self) -> bool:
        return self.text[:1].isupper()


_NOTHING = Word("", -1, -1)


def at(words: Sequence[Word], index: int) -> Word:
    """The word at `index`, or an empty one beyond either end of the sentence."""
    return words[index] if 0 <= index < len(words) else _NOTHING


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def cased_like(model: str, text: str) -> str:
    if model.isupper() and len(model) > 2:
        return text.upper()
    return capitalise(text) if model[:1].isupper() else text


def shared_opening(*wordings: str) -> int:
    """The length of the whole words with which all the wordings begin."""
    columns = zip(*(wording.split(" ")[:-1] for wording in wordings), strict=False)
    return sum(len(words[0]) + 1 for words in takewhile(lambda w: len(set(w)) == 1, columns))


def replacement(text: str, start: int, end: int, wording: str) -> Edit:
    """An edit that leaves the opening words alone if they stay the same."""
    kept = shared_opening(text[start:end], wording)
    return Edit(start + kept, end, wording[kept:])
