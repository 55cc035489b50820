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
    echoes: int  # `non … nessuno` negates once, though another language may say it twice
    implied: int  # `unzulässig`, `verboten`, `spätestens`
    exceptions: int  # `non … se non`, which the other language may say with …
    restrictions: int  # … `nur`


def check_negation(pair: Pair) -> Iterator[Violation]:
    sides = (
        (pair.source.text, pair.scope.source_grammar.lists),
        (pair.target.text, pair.scope.target_grammar.lists),
    )
    if not all(lists.negations for _, lists in sides):
        return
    if len({len(_stated(*side)[0]) for side in sides}) == 1:
        return
    source, target = (_read(*side) for side in sides)
    if _exceeds(source, target):
        message = f"The negation “{source.stated[-1].text}” has no counterpart in the translation."
        yield Violation(kind=Kind.NEGATION_MISMATCH, source=source.stated[-1], message=message)
    elif _exceeds(target, source):
        message = f"The negation “{target.stated[-1].text}” has no counterpart in the source."
        yield Violation(kind=Kind.NEGATION_MISMATCH, target=target.stated[-1], message=message)


def is_negated(text: str, lists: WordLists) -> bool:
    return bool(_pattern(lists.negations).search(text))


def _exceeds(one: _Negations, other: _Negations) -> bool:
    """An implied negation stands in for a stated one only if it renders no implied one."""
    restated = one.exceptions + 1 if one.exceptions and other.restrictions else 0
    stand_ins = max(restated, other.implied - one.implied)
    return len(one.stated) > len(other.stated) + other.echoes + stand_ins


@cache
def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives or '(?!)'})\b", re.IGNORECASE | re.VERBOSE)


def _stated(text: str, lists: WordLists) -> tuple[list[Span], int]:
    stated: list[Span] = []
    echoes = 0
    for match in _pattern(lists.negations).finditer(text):
        if (
            lists.negative_concord
            and stated
            and match[0].lower() not in _CLAUSE_NEGATORS
            and not _NEW_CLAUSE.search(text, stated[-1].end, match.start())
        ):
            echoes += 1
        else:
            stated.append(Span(match[0], *match.span()))
    return stated, echoes


def _read(text: str, lists: WordLists) -> _Negations:
    stated, echoes = _stated(text, lists)
    implied = [match.span() for match in _pattern(lists.implied_negations).finditer(text)]
    return _Negations(
        # In `non appena` and `nicht nur` the negator belongs to the idiom.
        stated=[span for span in stated if not any(a <= span.start < b for a, b in implied)],
        echoes=echoes,
        implied=len(implied),
        exceptions=len(_pattern(lists.exceptions).findall(text)),
        restrictions=len(_pattern(lists.restrictions).findall(text)),
    )
