"""What a concept asks of a translation into one language and legal system."""

from dataclasses import dataclass
from functools import lru_cache

from terminology.concepts import Concept, Status, Term
from terminology.grammar import primary

_RANKS = {status: rank for rank, status in enumerate(Status)}
_STUB = ("…", "...")  # `landes…` stands for many words


@dataclass(frozen=True, slots=True)
class Sense:
    concept: Concept
    glossary: str
    accepted: tuple[Term, ...]  # the one to write comes first
    deprecated: tuple[Term, ...]
    foreign: tuple[Term, ...]

    @property
    def best(self) -> Term:
        return self.accepted[0]


def belongs(term: Term, systems: tuple[str, ...]) -> bool:
    return not term.legal_systems or any(system in term.legal_systems for system in systems)


@lru_cache(maxsize=20_000)
def sense_of(concept: Concept, glossary: str, language: str, systems: tuple[str, ...]) -> Sense:
    """`systems` is a legal system's lineage. A term of another variety of `language` is foreign."""
    accepted, deprecated, foreign = [], [], []
    for term in concept.terms:
        if primary(term.language) != primary(language) or term.text.endswith(_STUB):
            continue
        other_variety = "-" in language and term.language not in (language, primary(language))
        if other_variety or not belongs(term, systems):
            foreign.append(term)
        elif term.status is Status.DEPRECATED:
            deprecated.append(term)
        else:
            accepted.append(term)

    def precedence(term: Term) -> tuple[bool, int, int]:
        own = [rank for rank, system in enumerate(systems) if system in term.legal_systems]
        weak = _RANKS[term.status] > _RANKS[Status.PREFERRED]
        return weak, min(own, default=len(systems)), _RANKS[term.status]

    # What a system deprecates, it does not inherit; what it accepts is not foreign.
    banned = {term.text for term in deprecated if systems[0] in term.legal_systems}
    accepted = [t for t in accepted if t.text not in banned or systems[0] in t.legal_systems]
    fine = {term.text for term in accepted}
    return Sense(
        concept,
        glossary,
        tuple(sorted(accepted, key=precedence)),
        tuple(term for term in deprecated if term.text not in fine),
        tuple(term for term in foreign if term.text not in fine | banned),
    )
