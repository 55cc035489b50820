"""Cutting a text into sentences, as legal writing needs it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from terminology.grammar import primary
from terminology.spans import Span
from terminology.word_lists import WordLists
from terminology.words import WORD, fold

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

_LINE = re.compile(r"[^\n\r\t\v\f\x85\u2028\u2029]+")
_ONE_BREAK = re.compile(r"[^\S\n\r\t\v\f\u2029]*(?:\r\n|\n|\r)[^\S\n\r\t\v\f\u2029]*")
_STOP = re.compile(r"""([.!?…])['"’”“»«)\]\ufffc]*\s+(?=['"„“‘«»(\[\ufffc]*([^\W_]|§))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_MARKER = re.compile(
    r"""(?:[^\w\s"'«„“‘(\[§€$£%<>≤≥±+\ufffc]{1,4}|"""
    r"\(?(?:\d{1,3}|[a-z])(?:[-/]?(?:bis|ter|quater))?\)|[a-z]\."
    r"|\d{1,3}(?:\.\d{1,2})*(?:[-/]?(?:bis|ter|quater))?\.|[IVX]{1,4}[.)])\s+(?=\S)"
)
_ENDED = re.compile(r"""[.;:!?…]['"’”“»«)\]]*$""")
_NARROWEST_PAGE, _WIDEST_PAGE = 45, 140  # in characters
_NEARBY_LINES = 3
# What a model can translate in one piece, by the mark at which a longer sentence is cut.
_CUTS = [
    (re.compile(pattern), longest)
    for pattern, longest in (("; ", 280), (": ", 400), (", ", 440), (r"\s", 520), ("(?s).", 520))
]
_FIGURES = re.compile(r"\d[\d.,/]*|\ufffc")
_MOST_FIGURES = 16


class Segmenter:
    def __init__(self, language: str, lists: WordLists) -> None:
        self._language = primary(language)
        self._lists = lists

    def sentences(self, text: str, protected: Sequence[Span] = ()) -> list[Span]:
        """Only white space lies between them. None ends inside a protected stretch."""
        masked = _mask(text, protected)
        return [
            Span.of(text, *bounds)
            for start, end in self._paragraphs(masked)
            for bounds in self._cut_at_stops(masked, start, end)
        ]

    def pieces(self, sentence: Span, protected: Sequence[Span] = ()) -> Iterator[Span]:
        """What an engine is given: the sentence without its list marker, cut if it is long."""
        masked = _mask(sentence.text, protected, offset=sentence.start)
        marker = self._marker(masked)
        for start, end in _shortened(masked, marker.end() if marker else 0, len(masked)):
            yield Span(sentence.text[start:end], sentence.start + start, sentence.start + end)

    def _marker(self, line: str) -> re.Match[str] | None:
        """`1. Jänner` and `z. B.` start no list item."""
        if not (marker := _MARKER.match(line)):
            return None
        following = WORD.match(line, marker.end())
        key = fold(following[0]) if following else ""
        if marker[0].rstrip().endswith(".") and following:
            abbreviated = marker[0][0].islower() and (len(key) == 1 or key.isdigit())
            if abbreviated or key in self._lists.months:
                return None
        return marker

    def _paragraphs(self, text: str) -> Iterator[tuple[int, int]]:
        """Lines, joined where a page's edge broke them."""
        lines = [_trimmed(text, *match.span()) for match in _LINE.finditer(text)]
        lines = [(start, end) for start, end in lines if start < end]
        opening = 0
        for index, (_, end) in enumerate(lines):
            if index + 1 == len(lines) or not self._wraps(text, lines, index):
                yield lines[opening][0], end
                opening = index + 1

    def _wraps(self, text: str, lines: list[tuple[int, int]], index: int) -> bool:
        line, following = (text[start:end] for start, end in lines[index : index + 2])
        adjacent = _ONE_BREAK.fullmatch(text, lines[index][1], lines[index + 1][0])
        if not adjacent or len(line) > _WIDEST_PAGE or self._marker(following):
            return False
        nearby = lines[max(0, index - _NEARBY_LINES) : index + 1 + _NEARBY_LINES]
        width = max(end - start for start, end in nearby if end - start <= _WIDEST_PAGE)
        fullness = (len(line) + 1 + len(following.split(maxsplit=1)[0])) / width
        last = line.rsplit(maxsplit=1)[-1]
        if _ENDED.search(last):
            # After an ordinary word, a stop at a line's end counts even if a small letter follows.
            opening = following.capitalize() if len(last) > 5 and last[:-1].isalpha() else following
            return last.endswith(".") and not self._ends_sentence(last[:-1], opening)
        if last.endswith(","):  # a short one is a salutation
            return fullness > 0.75
        if last.islower() and (last in self._lists.function_words or last.endswith("-")):
            return True
        ahead = lines[index + 1 : index + 20]
        if not any(_ENDED.search(text, max(start, end - 3), end) for start, end in ahead):
            return False
        full = width >= _NARROWEST_PAGE and fullness > 0.92 and len(following) <= _WIDEST_PAGE
        return following[0].islower() or (full and line.isupper() == following.isupper())

    def _cut_at_stops(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        for stop in _STOP.finditer(text, start, end):
            before = text[max(start, stop.start() - 40) : stop.start()]
            following = text[stop.start(2) : stop.start(2) + 30]
            if stop.end() - start < 12 and _MARKER.match(text, start, stop.end() + 1):
                continue
            if self._ends_sentence(before, following) if stop[1] == "." else stop[2].isupper():
                yield _trimmed(text, start, stop.end())
                start = stop.end()
        yield start, end

    def _ends_sentence(self, before: str, following: str) -> bool:
        """Whether a full stop between the two texts does."""
        lists = self._lists
        last = (_LAST_WORD.search(before) or [""])[0]
        key = fold(last)
        next_key = fold((WORD.match(following) or [""])[0])
        if following[0].islower():
            return False
        opens_sentence = following[0].isupper() and next_key in lists.function_words
        if last.isdigit():
            ordinal = lists.ordinal_period and len(last) < 4 and not _is_cited(before, lists)
            return opens_sentence or not (ordinal or (next_key.isdigit() and len(last) < 3))
        if key in lists.closing_abbreviations:
            return opens_sentence or (following[0].isupper() and not lists.capital_nouns)
        if key in lists.abbreviations:
            return False
        if "." in last.strip(".") and len(last) < 12 and not last[-1].isdigit():
            return opens_sentence
        if len(last) == 1 or (last.isalpha() and _is_abbreviation(last, self._language)):
            return opens_sentence and len(next_key) > 1
        return True


def _is_cited(before: str, lists: WordLists) -> bool:
    """`Artikel 3.` is no ordinal."""
    words = [fold(word) for word in WORD.findall(before)]
    return len(words) > 1 and (words[-2] in lists.labels or words[-2] in lists.abbreviations)


@lru_cache(maxsize=20_000)
def _is_abbreviation(word: str, language: str) -> bool:
    return len(word) < 8 and len(_tokenizer(language)(word + ".")) == 1


@lru_cache(maxsize=16)
def _tokenizer(language: str) -> "Tokenizer":
    import spacy  # takes a second, which a command that translates one sentence is spared

    try:
        return spacy.blank(language).tokenizer
    except ImportError:
        return spacy.blank("xx").tokenizer


def _mask(text: str, protected: Sequence[Span], *, offset: int = 0) -> str:
    if not protected:
        return text
    letters = list(text)
    for span in protected:
        if 0 <= span.start - offset < len(text):
            letters[span.start - offset : span.end - offset] = "\ufffc" * len(span.text)
    return "".join(letters)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    stretch = text[start:end]
    return end - len(stretch.lstrip()), start + len(stretch.rstrip())


def _shortened(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if cut := _best_cut(text, start, end):
        yield from _shortened(text, *_trimmed(text, start, cut))
        yield from _shortened(text, *_trimmed(text, cut, end))
    elif start < end:
        yield start, end


def _best_cut(text: str, start: int, end: int) -> int | None:
    if end - start < 2 * _MOST_FIGURES:
        return None
    stretch = re.sub("\ufffc+", "\ufffc", text[start:end])
    crowded = len(_FIGURES.findall(stretch)) > _MOST_FIGURES
    margin, middle = (end - start) // 8, (start + end) // 2
    for mark, longest in _CUTS:
        if len(stretch) > longest or crowded:
            cuts = (match.end() for match in mark.finditer(text, start + margin, end - margin))
            free = (cut for cut in cuts if text[cut - 1 : cut + 1] != "\ufffc\ufffc")
            if cut := min(free, key=lambda cut: abs(cut - middle), default=None):
                return cut
    return None
