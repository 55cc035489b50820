"""Places in a text. Offsets count code points."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    start: int
    end: int

    @classmethod
    def of(cls, whole: str, start: int, end: int) -> Self:
        return cls(whole[start:end], start, end)

    def inner(self, other: "Span") -> "Span":
        """The part of another span that lies in this one, counted from this one's start."""
        start, end = (
            min(max(0, at - self.start), len(self.text)) for at in (other.start, other.end)
        )
        return Span.of(self.text, start, end)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Link(NamedTuple):
    """A stretch of a translation, and the stretch of the source that it renders."""

    source_start: int
    source_end: int
    target_start: int
    target_end: int


def rendering(links: Iterable[Link], start: int, end: int) -> list[Link]:
    """The links whose source side touches `start:end`."""
    return [link for link in links if link.source_start < end and start < link.source_end]
