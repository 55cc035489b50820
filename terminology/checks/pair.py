"""A sentence and its translation, as the checks see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from terminology.matching import Occurrence, Scope
from terminology.spans import Link, Span
from terminology.words import Words


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    scope: Scope
    source: Words
    target: Words
    occurrences: Sequence[Occurrence]
    verbatim: Sequence[Span]  # of the source: names, addresses, protected text
    acronyms: Sequence[Span] = ()
    links: Sequence[Link] = ()  # known only for an engine's own drafts
