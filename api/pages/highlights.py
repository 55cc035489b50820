"""A text cut into the pieces that a page highlights."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from terminology.spans import Span

_STYLES = ("error", "warning", "term")  # of highlights on the same words, the first shows


class Highlight(NamedTuple):
    span: Span | None
    style: str
    note: str = ""  # the id of the element that explains it


class Piece(NamedTuple):
    text: str
    style: str | None
    notes: list[str]


def pieces(text: str, highlights: Sequence[Highlight]) -> Iterator[Piece]:
    opening: defaultdict[int, list[tuple[Span, Highlight]]] = defaultdict(list)
    cuts = {0, len(text)}
    for highlight in highlights:
        if span := highlight.span:
            opening[span.start].append((span, highlight))
            cuts |= {span.start, span.end}
    covering: list[tuple[Span, Highlight]] = []
    for start, end in pairwise(sorted(cuts)):
        covering = [one for one in covering + opening[start] if one[0].end > start]
        # A doubt about a whole sentence must not hide the terms in it.
        covering.sort(key=lambda one: (len(one[0].text), _STYLES.index(one[1].style)))
        style = covering[0][1].style if covering else None
        yield Piece(text[start:end], style, [highlight.note for _, highlight in covering])
