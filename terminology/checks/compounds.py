"""Brings a term out of the German compound that an engine has written it into."""

from collections.abc import Iterator

from terminology.checks.pair import Pair
from terminology.grammar.base import Slot, Wordings, with_case_of
from terminology.matching import Occurrence
from terminology.spans import rendering
from terminology.spellings import Match, Role, spellings_of
from terminology.words import fold

# `Wohnungs-` is no form of `Wohnung`, so a hyphen would bring nothing out.
_WITH_LINKING_S = ("ung", "heit", "keit", "schaft", "ion", "tät")
_NEAR = 2  # words between a term and its partner in a compound: `cost of gold`


def as_a_word(pair: Pair, occurrence: Occurrence, match: Match) -> Wordings | None:
    """`Doping-Test` for `Dopingtest`, and `Mittagessen und …` for `Mittag- und Abendessen`."""
    span, term = match.span, match.term
    if match.first != match.last or not term.text[0].isupper():
        return None
    if span.text.endswith("-"):
        slot = Slot(pair.target, match.first, match.last, occurrence.plural)
        return pair.scope.target_grammar.wordings(term, slot)._replace(end=span.end)
    if match.role is Role.MODIFIER and term.text.endswith(_WITH_LINKING_S):
        return None
    if not (match.part and span.text[0].isupper() and _renders(pair, occurrence, match)):
        return None
    texts = list(_hyphenated(pair, match))
    return Wordings(span.start, span.end, texts) if texts else None


def _renders(pair: Pair, occurrence: Occurrence, match: Match) -> bool:
    """Else the word may only look like a compound of the term: `Stern` is not in `Fenstern`."""
    found, source = occurrence.match, pair.source
    around = source.span(max(0, found.first - _NEAR), min(len(source) - 1, found.last + _NEAR))
    links = rendering(pair.links, around.start, around.end)
    return any(match.span.start <= link.target_start < match.span.end for link in links)


def _hyphenated(pair: Pair, match: Match) -> Iterator[str]:
    """At each possible seam. The engine knows that it is `Bau-Stelle`, but `Handels-Tag`."""
    word, grammar = match.span.text, pair.scope.target_grammar
    forms = {form for one in spellings_of(match.term, grammar) for form in one.forms[0]}
    key, places = fold(word), {len(fold(word[:at])): at for at in range(len(word) + 1)}
    for start, end in grammar.compound_parts(key):
        if key[start:end] in forms and start in places and end in places:
            parts = word[: places[start]], word[places[start] : places[end]], word[places[end] :]
            yield "-".join(with_case_of(word, part) for part in parts if part)
