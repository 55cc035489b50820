"""Which terms a source sentence holds, in which sense, and whether that is sure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from terminology.concepts import PartOfSpeech, Status, Use
from terminology.grammar import primary
from terminology.grammar.base import Grammar
from terminology.hierarchy import Parents, distance
from terminology.senses import Sense, belongs, sense_of
from terminology.spans import Span
from terminology.spellings import Match, Role
from terminology.termbase import Termbase, is_monolingual
from terminology.words import Words, fold

REQUEST = "request"
_CONTEXT_VOTES = 2


@dataclass(frozen=True, kw_only=True)
class Scope:
    """All that decides which terms apply."""

    source: str
    target: str
    source_grammar: Grammar
    target_grammar: Grammar
    systems: tuple[str, ...]
    domain: str | None
    domains: Parents
    termbases: Sequence[Termbase]  # the highest in rank first


@dataclass(frozen=True, slots=True, kw_only=True)
class Occurrence:
    match: Match
    senses: tuple[Sense, ...]  # any of which will do; the first is the one to write
    other_senses: tuple[Sense, ...]  # ruled out by the domain
    settled: bool
    plural: bool | None
    complement: bool
    loose: bool  # a translation without the term may be right all the same

    @property
    def span(self) -> Span:
        return self.match.span

    @property
    def enforced(self) -> bool:
        return self.settled and self.match.role is Role.WHOLE


class _Candidate(NamedTuple):
    rank: int
    sense: Sense
    match: Match


def find_occurrences(words: Words, scope: Scope, *, names: Iterable[Span] = ()) -> list[Occurrence]:
    """In text order, and never overlapping. `names` are stretches in which nothing is a term."""
    places: dict[tuple[int, int], list[_Candidate]] = defaultdict(list)
    for candidate in _candidates(words, scope):
        places[candidate.match.first, candidate.match.last].append(candidate)
    if not places:
        return []

    at_home = {
        place: min(ranks)
        for place, candidates in places.items()
        if (ranks := [c.rank for c in candidates if _steps(c.sense, scope) is not None])
    }

    def precedence(place: tuple[int, int]) -> tuple[bool, bool, int, int]:
        """The longest wins, unless a higher glossary has a part of it for the request's domain."""
        first, last = place
        best = places[place][0]
        inner = (rank for (a, b), rank in at_home.items() if first <= a and b <= last)
        displaced = place not in at_home and min(inner, default=best.rank) < best.rank
        return best.sense.glossary != REQUEST, displaced, first - last, best.rank

    taken = {index for name in names for index in words.within(name.start, name.end)}
    idioms = _fixed_expressions(words, scope.source_grammar)
    occurrences = []
    for first, last in sorted(places, key=precedence):
        indexes = set(range(first, last + 1))
        if not indexes & taken and not any(indexes < idiom for idiom in idioms):
            taken |= indexes
            if occurrence := _settle(places[first, last], words, scope):
                occurrences.append(occurrence)
    occurrences.sort(key=lambda occurrence: occurrence.match.first)
    return [_settle_by_context(one, occurrences, scope) for one in occurrences]


def _candidates(words: Words, scope: Scope) -> Iterator[_Candidate]:
    between_varieties = primary(scope.source) == primary(scope.target)
    for rank, termbase in enumerate(scope.termbases):
        for concept, match in termbase.find(words, scope.source):
            if match.term.use is Use.OFF or (is_monolingual(concept) and not between_varieties):
                continue
            sense = sense_of(concept, termbase.name, scope.target, scope.systems)
            if sense.accepted and not _is_another_word(match, sense, words, scope):
                yield _Candidate(rank, sense, match)


def _is_another_word(match: Match, sense: Sense, words: Words, scope: Scope) -> bool:
    term, first, grammar = match.term, match.first, scope.source_grammar
    if grammar.is_past(term, words, match.last):  # `imported` is no `Einfuhr`
        return scope.target_grammar.lists.capital_nouns and sense.best.text.istitle()
    if term.pos is PartOfSpeech.PLACE:
        if not words.written(first)[0].isupper():
            return True
        cued = grammar.lists.place_cues & {words.previous(first), words.key(first - 2)}
        dateline = first == 0 and words.gap_before(1).startswith(",") and words.key(1).isdigit()
        return term.use is Use.SUGGEST and not cued and not dateline
    is_noun = term.pos is PartOfSpeech.NOUN and not (
        grammar.lists.capital_nouns and term.text.islower()
    )
    return is_noun and first == match.last and grammar.reads_as_verb(words, first)


def _fixed_expressions(words: Words, grammar: Grammar) -> list[set[int]]:
    """Only the last word may vary: `a causa del` is one, `nella causa` is not `in causa`."""
    expressions = grammar.lists.fixed_expressions
    return [
        set(range(first, last + 1))
        for first, opening in enumerate(zip(words.keys, words.keys[1:], strict=False))
        for expression in expressions.get(opening, ())
        if (last := first + len(expression) - 1) < len(words)
        and tuple(words.keys[first:last]) == expression[:-1]
        and words.stems[last] == grammar.stem(expression[-1])
    ]


def _settle(candidates: list[_Candidate], words: Words, scope: Scope) -> Occurrence | None:
    candidates = _outranking(candidates, scope)
    match = candidates[0].match
    senses = list({c.sense.concept.id: c.sense for c in candidates}.values())
    steps = {s.concept.id: _steps(s, scope) for s in senses}
    nearest = min((count for count in steps.values() if count is not None), default=None)
    chosen = [sense for sense in senses if steps[sense.concept.id] == nearest]
    if all(sense.best.status is Status.PROPOSED for sense in chosen):
        return None
    grammar = scope.source_grammar
    doubtful = nearest is None and _has_other_senses(match, grammar)
    insisted = nearest is not None or match.term.use is Use.ENFORCE or not chosen[0].concept.domains
    return Occurrence(
        match=match,
        senses=_agreeing_first(chosen),
        other_senses=tuple(sense for sense in senses if steps[sense.concept.id] != nearest),
        settled=not doubtful and _shared_term(chosen) is not None,
        plural=grammar.is_plural(match.term, words, match.first, match.last),
        complement=grammar.is_complement(words, match.first),
        loose=not insisted and grammar.is_extended(words, match.last),
    )


def _outranking(candidates: list[_Candidate], scope: Scope) -> list[_Candidate]:
    """Whole words before parts, the higher glossary, the system's own terms, exact spelling."""

    def precedence(candidate: _Candidate) -> tuple[bool, int, int, bool, bool]:
        match = candidate.match
        inexact = fold(match.term.text) != fold(match.span.text)
        return (
            match.role is not Role.WHOLE,
            0 if match.role is Role.WHOLE else -len(match.term.text),
            candidate.rank,
            not belongs(match.term, scope.systems),
            inexact,
        )

    best = min(map(precedence, candidates))
    return [candidate for candidate in candidates if precedence(candidate) == best]


def _steps(sense: Sense, scope: Scope) -> int | None:
    """How far the sense's nearest domain is from the request's; None if they are unrelated."""
    if scope.domain is None:
        return None
    steps = (distance(scope.domain, own, scope.domains) for own in sense.concept.domains)
    return min((count for count in steps if count is not None), default=None)


def _has_other_senses(match: Match, grammar: Grammar) -> bool:
    term = match.term
    if term.use is None:
        return fold(term.text) in grammar.lists.many_senses
    return term.use is Use.SUGGEST and term.pos is not PartOfSpeech.PLACE


def _shared_term(senses: Sequence[Sense]) -> Sense | None:
    """A sense whose best term is right whichever is meant."""
    for sense in senses:
        if all(sense.best.text in (term.text for term in other.accepted) for other in senses):
            return sense
    return None


def _agreeing_first(senses: list[Sense]) -> tuple[Sense, ...]:
    shared = _shared_term(senses)
    return tuple(sorted(senses, key=lambda sense: sense is not shared))


def _settle_by_context(one: Occurrence, others: list[Occurrence], scope: Scope) -> Occurrence:
    """Without a domain from the caller, the sentence's sure terms may name one."""
    if one.settled or scope.domain or len(one.senses) == 1:
        return one
    sure = {other.senses[0].concept.id: other.senses[0] for other in others if other.settled}
    votes = Counter(
        sense.concept.id
        for sense in one.senses
        for other in sure.values()
        if set(sense.concept.domains) & set(other.concept.domains)
    )
    if len(votes) != 1 or votes.total() < _CONTEXT_VOTES:
        return one
    return replace(
        one,
        senses=tuple(sense for sense in one.senses if sense.concept.id in votes),
        other_senses=tuple(sense for sense in one.senses if sense.concept.id not in votes),
        settled=True,
    )
