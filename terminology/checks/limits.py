"""A number that is an upper limit must not become a lower one, or the reverse."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from terminology.checks.negation import is_negated
from terminology.checks.pair import Pair
from terminology.checks.quantities import Quantity
from terminology.spans import Span
from terminology.violations import Kind, Violation
from terminology.word_lists import WordLists

_UPWARDS = ("at_least", "more_than")
_INCLUSIVE = ("at_least", "at_most")
_LONGEST_WORDING = 40


def check_limits(
    source: Sequence[Quantity], target: Sequence[Quantity], pair: Pair
) -> Iterator[Violation]:
    source_lists, target_lists = pair.scope.source_grammar.lists, pair.scope.target_grammar.lists
    for one in source:
        if limit := _limit(one, pair.source.text, source_lists):
            same = (other for other in target if one.values & other.values)
            rendered = [_limit(other, pair.target.text, target_lists) for other in same]
            opposed = [other for other in rendered if other and other[0] != limit[0]]
            if opposed and len(opposed) == len(rendered):
                said, written = limit[1], opposed[0][1]
                message = f"The source has “{said.text}”, the translation “{written.text}”."
                yield Violation(
                    kind=Kind.NUMBER_MISMATCH, source=said, target=written, message=message
                )


def _limit(quantity: Quantity, text: str, lists: WordLists) -> tuple[bool, Span] | None:
    """Whether greater numbers are meant too, and the words that say so."""
    start, end = quantity.span.start, quantity.span.end
    found = _wordings(lists).search(text, max(0, start - _LONGEST_WORDING), start)
    # A negation anywhere may turn `more than` round: `non può essere superiore a`.
    if not found or (found.lastgroup not in _INCLUSIVE and is_negated(text, lists)):
        return None
    return found.lastgroup in _UPWARDS, Span.of(text, found.start(), end)


@cache
def _wordings(lists: WordLists) -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{words})" for kind, words in lists.limits.items())
    return re.compile(rf"\b(?:{kinds or '(?!)'})\s(?:(?:euro|€)\s?)?$", re.IGNORECASE)
