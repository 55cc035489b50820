"""A paragraph as plain text with its inline markup set aside, whatever the file format."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from terminology.spans import Span
from translation.request import Passage, RequestError

Markup = TypeVar("Markup")

MAX_RANGE_DEPTH = 100

# What an object reads as to the pipeline, unless it has words of its own.
STAND_IN = "\ufffc"
LINE_BREAK = "\n"  # may fall inside a sentence
HARD_BREAK = "\n\n"  # always ends one


class Role(Enum):
    RANGE = auto()  # wraps words: bold, a link
    OBJECT = auto()  # takes a word's place: a field, a piece of code
    BREAK = auto()  # takes white space's place: a line break, a tab
    ANCHOR = auto()  # takes no room and clings to a word: a footnote mark, a bookmark
    PADDING = auto()  # indentation, worth keeping only between sentences


@dataclass(eq=False, slots=True)
class Inline(Generic[Markup]):
    role: Role
    markup: Markup
    start: int
    end: int
    # Halves of something, such as a bookmark's start and end, must not change places.
    ordered: bool = False
    clickable: bool = False  # a range that is of no use without words
    children: list["Inline[Markup]"] = field(default_factory=list)


class Action(Enum):
    TEXT = auto()
    OPEN = auto()
    CLOSE = auto()
    PLACE = auto()


class Step(NamedTuple, Generic[Markup]):
    """One step in writing a paragraph out; it stands for `start:end` of the text."""

    action: Action
    start: int
    end: int
    inline: Inline[Markup] | None = None


class Paragraph(Generic[Markup]):
    """Built from left to right by a format's reader."""

    def __init__(self, text: str = "", inlines: list[Inline[Markup]] | None = None) -> None:
        self.inlines = inlines or []
        self.length = len(text)
        self._parts = [text]
        self._siblings, self._depth = self.inlines, 0

    @property
    def text(self) -> str:
        if len(self._parts) > 1:
            self._parts = ["".join(self._parts)]
        return self._parts[0]

    def add_text(self, text: str) -> None:
        if text:
            self._parts.append(text)
            self.length += len(text)

    def add_object(self, markup: Markup, reads_as: str = "", *, ordered: bool = False) -> None:
        role = Role.OBJECT if reads_as.strip() else Role.BREAK if reads_as else Role.ANCHOR
        self._add(role, markup, reads_as.strip() or reads_as, ordered)

    def add_picture(self, markup: Markup) -> None:
        """Set off by a space it counts as a word ("click on ▣ to"); else it is an ornament."""
        self.add_object(markup, STAND_IN if self._parts[-1].endswith(" ") else "")

    def add_padding(self, markup: Markup) -> None:
        self._add(Role.PADDING, markup, " ", False)

    @contextmanager
    def wrapped_in(self, markup: Markup, *, clickable: bool = False) -> Iterator[None]:
        inline = self._add(Role.RANGE, markup, "", False)
        inline.clickable = clickable
        if self._depth == MAX_RANGE_DEPTH:
            raise RequestError("text", f"Formatting is nested more than {MAX_RANGE_DEPTH} deep.")
        outer, self._siblings = self._siblings, inline.children
        self._depth += 1
        yield
        self._depth -= 1
        inline.end, self._siblings = self.length, outer

    def _add(self, role: Role, markup: Markup, text: str, ordered: bool) -> Inline[Markup]:
        inline = Inline(role, markup, self.length, self.length + len(text), ordered)
        self._siblings.append(inline)
        self.add_text(text)
        return inline

    def descendants(self) -> Iterator[Inline[Markup]]:
        pending = self.inlines[::-1]
        while pending:
            yield (inline := pending.pop())
            pending += inline.children[::-1]

    def passage(self) -> Passage:
        objects = (inline for inline in self.descendants() if inline.role is Role.OBJECT)
        return Passage(self.text, tuple(Span.of(self.text, one.start, one.end) for one in objects))

    def has_words(self) -> bool:
        texts = (self.text[s.start : s.end] for s in self.steps() if s.action is Action.TEXT)
        return any(character.isalpha() for text in texts for character in text)

    def steps(self) -> Iterator[Step[Markup]]:
        return _steps(self.inlines, 0, self.length)


def joined(paragraphs: Iterable[Paragraph[Markup]]) -> Passage:
    return joined_passages([paragraph.passage() for paragraph in paragraphs])


def joined_passages(passages: Sequence[Passage]) -> Passage:
    protected, offset = [], 0
    for passage in passages:
        protected += [Span(s.text, s.start + offset, s.end + offset) for s in passage.protected]
        offset += len(passage.text) + len(HARD_BREAK)
    return Passage(HARD_BREAK.join(passage.text for passage in passages), tuple(protected))


def _steps(inlines: list[Inline[Markup]], start: int, end: int) -> Iterator[Step[Markup]]:
    for inline in inlines:
        if start < inline.start:
            yield Step(Action.TEXT, start, inline.start)
        if inline.role is Role.RANGE:
            yield Step(Action.OPEN, inline.start, inline.start, inline)
            yield from _steps(inline.children, inline.start, inline.end)
            yield Step(Action.CLOSE, inline.end, inline.end, inline)
        else:
            yield Step(Action.PLACE, inline.start, inline.end, inline)
        start = inline.end
    if start < end:
        yield Step(Action.TEXT, start, end)
