"""Changing a text without losing track of its offsets."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from terminology.spans import Link, Span


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class EditedText:
    """`original` with the edits applied. Of edits that overlap, the earlier one holds."""

    def __init__(self, original: str, edits: Iterable[Edit] = ()) -> None:
        self.original = original
        self._before: list[tuple[int, int]] = []
        self._after: list[tuple[int, int]] = []
        parts, read, written = [], 0, 0
        for start, end, text in sorted(edits, key=lambda edit: edit.start):
            if start < read:
                continue
            parts += [original[read:start], text]
            written += start - read
            self._before.append((start, end))
            self._after.append((written, written + len(text)))
            read, written = end, written + len(text)
        self.text = "".join([*parts, original[read:]])

    @property
    def changed(self) -> bool:
        return bool(self._before)

    def forward(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the original now is. One that cuts an edit grows to hold it."""
        return _carry(start, end, self._before, self._after)

    def back(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the edited text came from."""
        return _carry(start, end, self._after, self._before)

    def span_forward(self, span: Span) -> Span:
        return Span.of(self.text, *self.forward(span.start, span.end))

    def span_back(self, span: Span) -> Span:
        return Span.of(self.original, *self.back(span.start, span.end))

    def link_forward(self, link: Link) -> Link:
        """Of a link whose target side is this text."""
        return Link(*link[:2], *self.forward(*link[2:]))


def sparing(edits: Iterable[Edit], stretches: Sequence[tuple[int, int]]) -> list[Edit]:
    """The edits that touch none of the stretches."""
    return [e for e in edits if not any(a < e.end and e.start < b for a, b in stretches)]


def word_by_word(text: str, edit: Edit) -> Iterator[Edit]:
    """The same change in parts, so that each word keeps its links. Articles may fuse or part."""
    old = text[edit.start : edit.end]
    cuts = min(old.count(" "), edit.text.count(" "))
    start = edit.start
    for before, after in zip(old.rsplit(" ", cuts), edit.text.rsplit(" ", cuts), strict=True):
        yield Edit(start, start + len(before), after)
        start += len(before) + 1


def _carry(
    start: int, end: int, here: list[tuple[int, int]], there: list[tuple[int, int]]
) -> tuple[int, int]:
    if not here:
        return start, end
    if (index := bisect_left(here, (start + 1,)) - 1) >= 0:
        inside = start < here[index][1]
        start = there[index][0] if inside else there[index][1] + start - here[index][1]
    if (index := bisect_left(here, (end,)) - 1) >= 0:
        end = there[index][1] + max(0, end - here[index][1])
    return start, max(start, end)
