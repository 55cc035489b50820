"""Reads the shipped glossary and the shared ones alike. Private glossaries stay out of sight."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from glossaries.builtin import SHIPPED, shipped_concepts, shipped_version
from glossaries.vocabulary import domain_name, tidy
from storage.glossaries import GlossaryStore, GlossaryVersion, Match
from storage.glossary_rows import folded, words
from terminology.concepts import Concept
from terminology.grammar import primary
from terminology.hierarchy import lineage
from translation.hierarchies import Hierarchies


class NotInGlossariesError(LookupError):
    """There is no such glossary, version or concept."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    name: str
    version: int | str  # the shipped glossary's is a hash
    concepts: int
    time: str | None = None
    author: str | None = None
    read_only: bool = False


class Hit(NamedTuple):
    glossary: str
    concept: Concept


class Page(NamedTuple):
    hits: list[Hit]
    next: int | None


@dataclass(frozen=True, slots=True)
class Difference:
    id: str
    before: Concept | None
    after: Concept | None


class Library:
    """Wherever `version` is None, the version in force is meant."""

    def __init__(self, store: GlossaryStore) -> None:
        self._store = store

    def names(self) -> list[str]:
        return [*(head.name for head in self._store.heads() if head.owner is None), SHIPPED]

    def summary(self, name: str, version: int | None = None) -> Summary:
        if name == SHIPPED and version is None:
            count = len(shipped_concepts())
            return Summary(name=name, version=shipped_version(), concepts=count, read_only=True)
        one = self.version(name, version)
        return Summary(
            name=name, version=one.version, concepts=one.concepts, time=one.time, author=one.author
        )

    def versions(self, name: str) -> list[GlossaryVersion]:
        """Newest first. A deleted glossary keeps them."""
        self._latest(name)
        return self._store.versions(name)

    def version(self, name: str, version: int | None = None) -> GlossaryVersion:
        latest = self._latest(name)
        if version is None:
            if latest.is_deleted:
                raise NotInGlossariesError(f"The glossary {name} was deleted; it can be restored.")
            return latest
        if not 1 <= version <= latest.version:
            raise NotInGlossariesError(f"The versions of {name} are 1 to {latest.version}.")
        return self._store.versions(name)[-version]

    def concepts(self, name: str, version: int | None = None) -> list[Concept]:
        if name == SHIPPED and version is None:
            return shipped_concepts()
        return self._store.concepts(name, version=self.version(name, version).version)

    def concept(self, name: str, id: str, version: int | None = None) -> Concept:
        if name == SHIPPED and version is None:
            found = next((concept for concept in shipped_concepts() if concept.id == id), None)
        else:
            found = self._store.concept(name, id, version=self.version(name, version).version)
        if found is None:
            raise NotInGlossariesError(f"The glossary {name} has no concept {id!r}.")
        return found

    def compare(self, name: str, old: int, new: int | None = None) -> list[Difference]:
        old, new = self.version(name, old).version, self.version(name, new).version
        touched = self._store.changes(name, since=min(old, new), until=max(old, new))
        state = partial(self._store.concept, name)
        both = (Difference(id, state(id, version=old), state(id, version=new)) for id in touched)
        return [difference for difference in both if difference.before != difference.after]

    def search(
        self,
        text: str = "",
        *,
        glossary: str | None = None,
        version: int | None = None,
        language: str | None = None,
        domain: str | None = None,
        offset: int = 0,
        limit: int = 50,
    ) -> Page:
        """Concepts with a term that contains `text`: whole terms first, then beginnings."""
        text = folded(tidy(text))
        names = [glossary] if glossary else self.names()
        found = [(name, one) for name in names for one in self._containing(name, text, version)]
        if text:
            found.sort(key=lambda pair: _distance(pair[1].words, text))
        hits: Iterable[Hit] = (Hit(name, match.load()) for name, match in found)
        if language:
            hits = (hit for hit in hits if _has_in_language(hit.concept, text, language))
        if domain:
            hits = self._in_domain(hits, domain_name(domain))
        page = list(islice(hits, offset, offset + limit + 1))
        return Page(page[:limit], offset + limit if len(page) > limit else None)

    def sharing_a_term(self, names: Iterable[str], concepts: Iterable[Concept]) -> Iterator[Hit]:
        wanted = {folded(term.text) for concept in concepts for term in concept.terms}
        # A few terms are looked up; for many, one pass over everything is quicker.
        texts = [f"\n{text}\n" for text in sorted(wanted)] if len(wanted) < 10 else [""]
        for name in names:
            matches = (match for text in texts for match in self._containing(name, text, None))
            sharing = (m.load() for m in matches if not wanted.isdisjoint(m.words.split("\n")))
            yield from (Hit(name, concept) for concept in dict.fromkeys(sharing))

    def _latest(self, name: str) -> GlossaryVersion:
        if name == SHIPPED:
            raise NotInGlossariesError("The shipped glossary keeps no earlier versions.")
        latest = self._store.latest(name)
        if latest is None or latest.owner is not None:
            raise NotInGlossariesError(f"There is no glossary {name!r}.")
        return latest

    def _containing(self, name: str, text: str, version: int | None) -> list[Match]:
        if name == SHIPPED and version is None:
            return [match for match in _shipped_matches() if text in match.words]
        return self._store.containing(name, text, version=self.version(name, version).version)

    def _in_domain(self, hits: Iterable[Hit], domain: str) -> Iterator[Hit]:
        parents = Hierarchies(self._store).parents("domains")
        for hit in hits:
            if any(domain in lineage(one, parents) for one in hit.concept.domains):
                yield hit


@cache
def _shipped_matches() -> list[Match]:
    def match(concept: Concept) -> Match:
        return Match(words(concept), lambda: concept)

    return [match(concept) for concept in shipped_concepts()]


def _distance(lines: str, text: str) -> tuple[bool, bool, int]:
    return f"\n{text}\n" not in lines, f"\n{text}" not in lines, len(lines)


def _has_in_language(concept: Concept, text: str, language: str) -> bool:
    terms = (term for term in concept.terms if primary(term.language) == primary(language))
    return any(text in folded(form) for term in terms for form in (term.text, *term.forms))
