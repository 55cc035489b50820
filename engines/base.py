"""What the pipeline asks of any engine, and what it gets back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from terminology.checks.spelling import Dictionary
from terminology.grammar.base import Wordings
from terminology.spans import Link, Span
from terminology.violations import Violation

_PLAIN_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


class EngineError(RuntimeError):
    """An engine cannot be loaded or did not answer. The message holds no user text."""


class EngineBusyError(EngineError):
    """There is more work than can be done in time."""


class Hint(NamedTuple):
    """The term, in its dictionary form, that a stretch of the source must be rendered by."""

    start: int
    end: int
    term: str
    forbidden: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    """One sentence, on one line and with its inclusive forms collapsed."""

    text: str
    source: str
    target: str
    systems: tuple[str, ...] = ()  # the legal system, then its ancestors
    domain: str | None = None
    hints: tuple[Hint, ...] = ()
    kept: tuple[Span, ...] = ()  # to come back letter for letter; in order, apart from the hints
    acronyms: tuple[Span, ...] = ()  # the same, unless the engine knows their counterparts
    inclusive: tuple[tuple[str, str], ...] = ()  # each collapsed form, and how it was written
    examples: Callable[[], Sequence[tuple[str, str]]] = tuple  # from the memory, the nearest first
    # The glossaries' terms of a text and its language, for an engine that goes by way of that one.
    hints_in: Callable[[str, str], Sequence[Hint]] = lambda _text, _language: ()

    @property
    def kept_without_names(self) -> list[Span]:
        """Models copy a name if they see it, and the words around it depend on who is meant."""
        return [span for span in self.kept if not _PLAIN_WORDS.fullmatch(span.text)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    text: str
    links: Sequence[Link] = ()  # word by word, in the draft's order
    kept: Sequence[Link] = ()  # where the stretches that were hidden from the model now stand
    lost: Sequence[Span] = ()  # those of them that it left out
    complete: bool = True
    score: float = 0.0  # higher is better; comparable among one engine's drafts of one task
    unsure: bool = False


class Strays(NamedTuple):
    """Ordinary words that seem amiss."""

    lost: Sequence[Span] = ()  # of the source, without a counterpart in the draft
    added: Sequence[Span] = ()  # of the draft, without one in the source


class Attempt(NamedTuple):
    """A task's best draft so far, with its errors and the ways to force the terms it lacks."""

    task: Task
    draft: Draft
    faults: Sequence[Violation]
    repairs: Sequence[Wordings]
    mendings: Sequence[Wordings] = ()  # those repairs that only change endings and articles


# Answers each attempt with new drafts, the best first; with none if it cannot help.
Rung = Callable[[Sequence[Attempt]], Sequence[Iterable[Draft]]]


class Engine(ABC):
    """Safe to call from many threads at once."""

    name: str
    version: str
    pairs: Sequence[tuple[str, str]]

    @abstractmethod
    def draft(self, tasks: Sequence[Task]) -> list[Draft]:
        """The first rung of the ladder."""

    @property
    @abstractmethod
    def rungs(self) -> Sequence[Rung]:
        """The further ones, each for the sentences that still fail."""

    def strays(self, task: Task, draft: Draft) -> Strays:
        """Only an engine that knows what it was trained on can tell."""
        return Strays()

    def dictionary(self, language: str) -> Dictionary | None:
        """The words that it was trained on, if it knows them."""
        return None

    @abstractmethod
    def close(self) -> None: ...
