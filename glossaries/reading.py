"""Gathers a file's terms into concepts, and its faults into a list."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from glossaries.terms import (
    MAX_PROSE,
    Fields,
    build_term,
    doubts,
    faults,
    share_a_system,
    stated_status,
    term_fields,
)
from glossaries.vocabulary import SEPARATOR, domain_name, tidy, values
from terminology.concepts import Concept, Status, Term

MAX_TERMS = 1_000_000
MAX_TERMS_PER_CONCEPT = 500


class Place(NamedTuple):
    """A table's row or an XML file's line, counted from 1."""

    row: int | None = None
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Remark:
    cause: str
    place: Place = Place()  # noqa: RUF009 - immutable
    concept: str | None = None

    def __str__(self) -> str:
        parts = {"sheet": self.place.sheet, "row": self.place.row, "concept": self.concept}
        where = ", ".join(f"{name} {value}" for name, value in parts.items() if value)
        return f"{where}: {self.cause}" if where else self.cause


class BadGlossaryError(ValueError):
    """Nothing was imported, for the reasons in `problems`."""

    def __init__(self, *problems: Remark) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    concepts: list[Concept]  # those without a problem
    places: dict[str, Place]
    problems: list[Remark]
    warnings: list[Remark]

    def flawless(self) -> list[Concept]:
        if self.problems:
            raise BadGlossaryError(*self.problems)
        return self.concepts


class Collector:
    """Formats hand their terms to a collector, so that every format obeys the same rules."""

    def __init__(self) -> None:
        self._terms: defaultdict[str, list[Fields]] = defaultdict(list)
        self._places: dict[str, Place] = {}
        self._problems: list[Remark] = []
        self._warnings: list[Remark] = []
        self._ignored: dict[str, None] = {}
        self._seen = 0

    def add(self, concept: str, place: Place, fields: Fields) -> None:
        """`fields` are tidy, not empty, and named as in `vocabulary.FIELDS`."""
        self._count()
        self._places.setdefault(concept, place)
        self._terms[concept].append(fields)
        if not concept:
            self.reject(
                concept, place, "The concept is missing: every term needs its concept's id."
            )
        if len(self._terms[concept]) == MAX_TERMS_PER_CONCEPT + 1:
            self.reject(concept, place, f"A concept has at most {MAX_TERMS_PER_CONCEPT} terms.")
        for cause in faults(fields):
            self.reject(concept, place, cause)
        self._warnings.extend(Remark(cause, place, concept) for cause in doubts(fields))

    def reject(self, concept: str, place: Place, cause: str) -> None:
        """Leave the whole concept out: without one of its terms it could enforce a wrong one."""
        self._count()
        remark = Remark(cause, place, concept or None)
        if remark not in self._problems[-10:]:  # a row's fields are shared by its terms
            self._problems.append(remark)

    def warn(self, place: Place, cause: str) -> None:
        self._warnings.append(Remark(cause, place))

    def ignore(self, field: str) -> None:
        self._ignored[field[:60]] = None

    def __contains__(self, concept: str) -> bool:
        return concept in self._terms

    def finish(self) -> Reading:
        if self._ignored:
            self.warn(Place(), f"These fields are not kept: {', '.join(self._ignored)}.")
        rejected = {problem.concept or "" for problem in self._problems}
        return Reading(
            concepts=[_concept(id, rows) for id, rows in self._terms.items() if id not in rejected],
            places=self._places,
            problems=self._problems,
            warnings=self._warnings,
        )

    def _count(self) -> None:
        self._seen += 1
        if self._seen > MAX_TERMS:
            raise BadGlossaryError(Remark(f"A glossary has at most {MAX_TERMS:,} terms."))


def checked(concept: Concept) -> Concept:
    """A concept that came in no file, held to the same rules. Raises `BadGlossaryError`."""
    if not concept.terms:
        raise BadGlossaryError(Remark("A concept needs at least one term."))
    collector = Collector()
    for row in concept_rows(concept):
        fields = {name: text for name, written in row.items() if (text := tidy(written))}
        collector.add(fields.get("concept", ""), Place(), fields)
    return collector.finish().flawless()[0]


def concept_rows(concept: Concept) -> list[dict[str, str]]:
    """The fields of each term, from which a collector makes the same concept."""
    shared = {
        "concept": concept.id,
        "domain": SEPARATOR.join(concept.domains),
        "definition": concept.definition,
    }
    return [shared | term_fields(term) for term in concept.terms]


def _concept(id: str, rows: list[Fields]) -> Concept:
    definitions = dict.fromkeys(row["definition"] for row in rows if "definition" in row)
    return Concept(
        id=id,
        terms=_terms(rows),
        domains=_domains("|".join(row["domain"] for row in rows if "domain" in row)),
        definition=" ".join(definitions)[:MAX_PROSE].rstrip(),
    )


@lru_cache(maxsize=1024)
def _domains(written: str) -> tuple[str, ...]:
    return values(domain_name(written))


def _terms(rows: list[Fields]) -> tuple[Term, ...]:
    terms = [build_term(row) for row in rows]
    stated = [stated_status(row.get("status", "")) for row in rows]
    leading = [
        term
        for term, status in zip(terms, stated, strict=True)
        if status in (Status.STANDARDISED, Status.PREFERRED)
    ]
    # A term with no status must not rival one that somebody chose.
    for index, term in enumerate(terms):
        if stated[index] is None and any(
            other.language == term.language and share_a_system(term, other) for other in leading
        ):
            terms[index] = replace(term, status=Status.ADMITTED)
    languages = list(dict.fromkeys(term.language for term in terms))
    return tuple(sorted(terms, key=lambda term: languages.index(term.language)))
