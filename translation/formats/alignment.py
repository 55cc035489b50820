"""Which words of a translation render a stretch of its source, going by all the evidence."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from terminology.spans import Link
from translation.results import Translation

TOKEN = re.compile(r"\d+(?:[.,/]\d+)*|(?:[^\W\d]|[\u0300-\u036f])+|\S")
WORD = re.compile(r"\w")

# What a token adds to a candidate for a stretch that it renders, and takes from any other.
# A link from the engine's attention weighs 1.
_CERTAIN = 1000.0
_LIKELY = 3.0
_GUESSED = 0.5
_UNKNOWN = -0.1
_FOREIGN = -0.6  # of its weight, so that one stray word does not part two that belong together
# Tokens this far from where a stretch would be in proportion are not considered.
_REACH = 150

Stretch = tuple[int, int]


@dataclass(slots=True)
class Token:
    start: int
    end: int
    is_word: bool
    sentence_words: Stretch = (0, 0)  # from the first to the last word of its source sentence
    sources: list[Stretch] = field(default_factory=list)
    trust: float = 1.0
    term: Stretch | None = None

    @property
    def is_free_word(self) -> bool:
        """A word, and not an object's stand-in."""
        return self.is_word and self.trust < _CERTAIN

    def weight(self, start: int, end: int) -> float:
        """How much speaks for this token's rendering a part of `start:end` of the source."""
        first, last = self.sentence_words
        if self.is_free_word:
            if start <= first and last <= end:
                return _CERTAIN / 10
            if self.term and start <= self.term[0] and self.term[1] <= end:
                return _LIKELY
        if not self.sources:
            return _UNKNOWN
        left, right = max(self.sources, key=lambda one: min(one[1], end) - max(one[0], start))
        if (shared := min(right, end) - max(left, start)) > 0:
            return self.trust * (1.05 * shared / (right - left) - 0.05)
        # Among wrong tokens the nearest is the least wrong, and a word less so than a comma.
        return _FOREIGN * self.trust + shared / 1000 - (not self.is_word)


class Alignment:
    def __init__(self, source: str, translation: Translation, objects: Sequence[Link]) -> None:
        self.source, self.target = source, translation.text
        self.pieces = list(_pieces(source, self.target, translation.sentences))
        self.tokens = list(_tokens(self.target, objects))
        self._starts = [token.start for token in self.tokens]
        for link in translation.links:
            for token in self._within(link.target_start, link.target_end):
                token.sources.append((link.source_start, link.source_end))
        for use in translation.terms:
            for token in self._within(use.target.start, use.target.end):
                token.term = use.source.start, use.source.end
        for piece in self.pieces:
            self._study(piece)
        for link in objects:
            for token in self._within(link.target_start, link.target_end):
                token.sources, token.trust = [(link.source_start, link.source_end)], _CERTAIN

    def weights(self, start: int, end: int) -> dict[int, float]:
        """By index, the tokens of the sentences that `start:end` of the source touches."""
        first, last = self.piece_at(start), self.piece_at(end - 1)
        low = max(self._index(first.target_start), self._index(self.roughly(start)) - _REACH)
        high = min(self._index(last.target_end), self._index(self.roughly(end)) + _REACH)
        return {index: self.tokens[index].weight(start, end) for index in range(low, high)}

    def piece_at(self, position: int) -> Link:
        index = bisect_right(self.pieces, position, key=lambda piece: piece.source_start)
        return self.pieces[max(index - 1, 0)]

    def roughly(self, position: int) -> int:
        """The same share of the way through the same sentence."""
        start, end, target_start, target_end = self.piece_at(position)
        if position >= end:
            return target_end
        return target_start + (position - start) * (target_end - target_start) // (end - start)

    def exactly(self, position: int) -> int | None:
        """Where a position is now, if it is between sentences or in text that did not change."""
        start, end, target_start, target_end = self.piece_at(position)
        copied = self.source[start:end] == self.target[target_start:target_end]
        between = position in (start, end) or self.source[start:end].isspace()
        return self.roughly(position) if copied or between else None

    def _index(self, position: int) -> int:
        return bisect_left(self._starts, position)

    def _within(self, start: int, end: int) -> list[Token]:
        return self.tokens[self._index(start) : self._index(end)]

    def _study(self, piece: Link) -> None:
        tokens = self._within(piece.target_start, piece.target_end)
        originals = list(TOKEN.finditer(self.source, piece.source_start, piece.source_end))
        if not originals:
            return
        words = [match for match in originals if WORD.match(match[0])] or originals
        linked = any(token.sources for token in tokens)
        for number, token in enumerate(tokens):
            token.sentence_words = words[0].start(), words[-1].end()
            if not linked:  # a sentence from the memory comes without links
                guess = originals[(2 * number + 1) * len(originals) // (2 * len(tokens))]
                token.sources, token.trust = [guess.span()], _GUESSED
        self._pair_copies(originals, tokens)

    def _pair_copies(self, originals: list[re.Match[str]], tokens: list[Token]) -> None:
        """Numbers, names and punctuation that occur equally often on both sides match in order."""
        copies: dict[str, tuple[list[Stretch], list[Token]]] = defaultdict(lambda: ([], []))
        for match in originals:
            copies[match[0]][0].append(match.span())
        for token in tokens:
            copies[self.target[token.start : token.end]][1].append(token)
        for text, (sources, targets) in copies.items():
            if len(sources) == len(targets) and not (text.islower() and len(text) < 4):
                for source, token in zip(sources, targets, strict=True):
                    token.sources, token.trust = [source], _LIKELY if token.is_word else 1.0


def _tokens(text: str, objects: Sequence[Link]) -> Iterator[Token]:
    position = 0
    for start, end in [*sorted(link[2:] for link in objects), (len(text), len(text))]:
        for match in TOKEN.finditer(text, position, start):
            yield Token(*match.span(), bool(WORD.match(match[0])))
        if start < end:
            yield Token(start, end, True)
        position = end


def _pieces(source: str, target: str, sentences: Sequence[Link]) -> Iterator[Link]:
    """The sentences and the gaps around them, which together cover both texts."""
    read = written = 0
    for sentence in sentences or [Link(0, len(source), 0, len(target))]:
        start, end = trimmed(source, sentence.source_start, sentence.source_end)
        target_start, target_end = trimmed(target, sentence.target_start, sentence.target_end)
        yield Link(read, start, written, target_start)
        yield Link(start, end, target_start, target_end)
        read, written = end, target_end
    yield Link(read, len(source), written, len(target))


def trimmed(text: str, start: int, end: int) -> Stretch:
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip())
    return start, start + len(stretch.strip())
