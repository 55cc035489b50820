"""Entries that are valid alone but contradict each other. They import, and are reported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from glossaries.terms import share_a_system
from terminology.concepts import Concept, PartOfSpeech, Status, Term, Use
from terminology.grammar import primary
from terminology.hierarchy import Parents, distance

_LEADING = (Status.STANDARDISED, Status.PREFERRED)
_ACCEPTED = (*_LEADING, Status.ADMITTED)


class Conflict(NamedTuple):
    concept: str
    cause: str


def conflicts(concepts: Iterable[Concept], *, beside: Iterable[Concept] = ()) -> Iterator[Conflict]:
    """Within `concepts`, and between them and the rest of their glossary, `beside`."""
    first_with = {meaning: concept for concept in beside for meaning, _ in _meanings(concept)}
    for concept in concepts:
        yield from _within(concept)
        rivals: dict[str, Conflict] = {}
        for meaning, term in _meanings(concept):
            other = first_with.setdefault(meaning, concept)
            if other is not concept and (pair := _disagreement(term, concept, other)):
                cause = (
                    f"{term.text!r} is {pair[0].text!r} here but {pair[1].text!r} in the concept "
                    f"{other.id}, and no domain tells them apart."
                )
                rivals.setdefault(other.id, Conflict(concept.id, cause))
        yield from rivals.values()


def overrides(
    concepts: Iterable[Concept], others: Iterable[tuple[str, Concept]], domains: Parents
) -> Iterator[Conflict]:
    """Where `concepts` depart from a term that another glossary holds to be standardised."""
    standards = defaultdict(list)
    for glossary, other in others:
        for standard in (term for term in other.terms if term.status is Status.STANDARDISED):
            for term in other.terms:
                standards[_spelling(term)].append((glossary, other.domains, standard))
    for concept in concepts if standards else ():
        related = (one for term in concept.terms for one in standards.get(_spelling(term), ()))
        for glossary, their_domains, standard in dict.fromkeys(related):
            if _may_meet(concept.domains, their_domains, domains) and _departs(concept, standard):
                cause = (
                    f"This overrides {standard.text!r}, standardised in the glossary {glossary}."
                )
                yield Conflict(concept.id, cause)


def _spelling(term: Term) -> tuple[str, str]:
    return primary(term.language), term.text.lower()


def _meanings(concept: Concept) -> Iterator[tuple[tuple[str, ...], Term]]:
    for term in concept.terms:
        if term.status in _ACCEPTED and term.use is not Use.OFF:
            yield from (((*_spelling(term), domain), term) for domain in concept.domains or ("",))


def _within(concept: Concept) -> Iterator[Conflict]:
    by_place: defaultdict[tuple[str, str], list[Term]] = defaultdict(list)
    for term in concept.terms:
        for system in term.legal_systems or ("",):
            by_place[term.language, system].append(term)
    causes = (cause for terms in by_place.values() if len(terms) > 1 for cause in _clashes(terms))
    yield from (Conflict(concept.id, cause) for cause in dict.fromkeys(causes))


def _clashes(terms: list[Term]) -> Iterator[str]:
    accepted = {term.text for term in terms if term.status in _ACCEPTED}
    for term in terms:
        if term.status is Status.DEPRECATED and term.text in accepted:
            yield f"{term.text!r} is both accepted and deprecated."
    full_forms = [term for term in terms if term.pos is not PartOfSpeech.ABBREVIATION]
    for status in _LEADING:
        if len(texts := dict.fromkeys(t.text for t in full_forms if t.status is status)) > 1:
            yield f"{' and '.join(map(repr, texts))} are each {status}; the first is written."


def _disagreement(shared: Term, one: Concept, other: Concept) -> tuple[Term, Term] | None:
    """Two equivalents of `shared` for the same language and legal system."""
    for term in one.terms:
        is_equivalent = primary(term.language) != primary(shared.language)
        if is_equivalent and term.status in _LEADING:
            theirs = [rival for rival in _rivals(other, term) if rival.status in _ACCEPTED]
            if theirs and _spelling(term) not in map(_spelling, theirs):
                return term, theirs[0]
    return None


def _rivals(concept: Concept, term: Term) -> list[Term]:
    same_language = (
        one for one in concept.terms if primary(one.language) == primary(term.language)
    )
    return [one for one in same_language if share_a_system(one, term)]


def _departs(concept: Concept, standard: Term) -> bool:
    rivals = _rivals(concept, standard)
    own = {term.status for term in rivals if _spelling(term) == _spelling(standard)}
    if not own:
        return any(term.status in _ACCEPTED for term in rivals)
    is_outranked = own.isdisjoint(_LEADING) and any(term.status in _LEADING for term in rivals)
    return is_outranked or Status.DEPRECATED in own


def _may_meet(ours: tuple[str, ...], theirs: tuple[str, ...], domains: Parents) -> bool:
    if not ours or not theirs:
        return True
    return any(distance(one, other, domains) is not None for one, other in product(ours, theirs))
