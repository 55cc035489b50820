"""A negation must be neither lost nor added."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from terminology.checks.pair import Pair
from terminology.spans import Span
from terminology.violations import Kind, Violation
from terminology.word_lists import WordLists

_NEW_CLAUSE = re.compile(r"[;:.]|\b(?:che|se|ma|e|o)\b")
_CLAUSE_NEGATORS = ("non", "senza")


@dataclass(frozen=True, slots=True)
class _Negations:
    stated: list[Span]  # `nicht`
    implied: int  # `unzulässig`, `verboten`, `spätestens`


def check_negation(pair: Pair) -> Iterator[Violation]:
    lists = pair.scope.source_grammar.lists, pair.scope.target_grammar.lists
    if not all(one.negations for one in lists):
        return
    stated = [
        _stated(side.text, one) for side, one in zip((pair.source, pair.target), lists, strict=True)
    ]
    if len(stated[0]) == len(stated[1]):
        return
    source = _read(pair.source.text, lists[0])
    target = _read(pair.target.text, lists[1])
    if _exceeds(source, target):
        message = f"The negation “{source.stated[-1].text}” has no counterpart in the translation."
        yield Violation(kind=Kind.NEGATION_MISMATCH, source=source.stated[-1], message=message)
    elif _exceeds(target, source):
        message = f"The negation “{target.stated[-1].text}” has no counterpart in the source."
        yield Violation(kind=Kind.NEGATION_MISMATCH, target=target.stated[-1], message=message)


def _exceeds(one: _Negations, other: _Negations) -> bool:
    """An implied negation stands in for a stated one only if it renders no implied one."""
    return len(one.stated) > len(other.stated) + max(0, other.implied - one.implied)


@cache
def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE | re.VERBOSE)


def _stated(text: str, lists: WordLists) -> list[Span]:
    stated: list[Span] = []
    for match in _pattern(lists.negations).finditer(text):
        echo = (
            lists.negative_concord
            and stated
            and match[0].lower() not in _CLAUSE_NEGATORS
            and not _NEW_CLAUSE.search(text, stated[-1].end, match.start())
        )
        if not echo:
            stated.append(Span(match[0], *match.span()))
    return stated


def _read(text: str, lists: WordLists) -> _Negations:
    stated = _stated(text, lists)
    implied = [match.span() for match in _pattern(lists.implied_negations).finditer(text)]
    # In `non appena` and `nicht nur` the negator belongs to the idiom.
    stated = [span for span in stated if not any(a <= span.start < b for a, b in implied)]
    return _Negations(stated, len(implied))
