"""A glossary compiled for matching: the time to search a text does not grow with its size."""

from collections.abc import Iterable, Iterator, Mapping
from threading import Lock
from typing import NamedTuple, Self

from terminology.concepts import Concept
from terminology.grammar import Grammars, primary
from terminology.grammar.base import Grammar
from terminology.spans import Span
from terminology.spellings import Match, Role, Spelling, elisions, spell
from terminology.words import Words

# Shorter heads are everyday words, whose compounds have meanings of their own.
_SHORTEST_HEAD = 10


class Entry(NamedTuple):
    concept: Concept
    spelling: Spelling


class _Index:
    """One language's spellings, by their stems."""

    def __init__(self, language: str, grammar: Grammar) -> None:
        self.language = language
        self.grammar = grammar
        self.entries: dict[str, tuple[Entry, ...]] = {}
        self.beginnings: set[str] = set()

    def changed(self, removed: Iterable[Concept], added: Iterable[Concept]) -> "_Index":
        index = _Index(self.language, self.grammar)
        index.entries, index.beginnings = dict(self.entries), set(self.beginnings)
        for concept in removed:
            for key in {" ".join(spelling.stems) for spelling in self._spellings(concept)}:
                index.entries[key] = tuple(e for e in index.entries[key] if e.concept != concept)
        for concept in added:
            for spelling in self._spellings(concept):
                key = spelling.stems[0]
                for stem in spelling.stems[1:]:
                    index.beginnings.add(key)
                    key = f"{key} {stem}"
                index.entries[key] = (*index.entries.get(key, ()), Entry(concept, spelling))
        return index

    def _spellings(self, concept: Concept) -> Iterator[Spelling]:
        for term in concept.terms:
            if primary(term.language) == self.language:
                yield from spell(term, self.grammar)

    def find(self, words: Words) -> Iterator[tuple[Concept, Match]]:
        entries, beginnings, stems = self.entries, self.beginnings, words.stems
        for first, key in enumerate(stems):
            for following in range(first + 1, len(stems) + 1):
                for concept, spelling in entries.get(key, ()):
                    if match := spelling.at(words, first):
                        yield concept, match
                if key not in beginnings or following == len(stems):
                    break
                key = f"{key} {stems[following]}"
        if self.grammar.lists.capital_nouns:
            yield from self._find_in_compounds(words)

    def _find_in_compounds(self, words: Words) -> Iterator[tuple[Concept, Match]]:
        for index, candidates in elisions(words):
            start, end = words.bounds[index]
            for concept, spelling in self._single_words(candidates):
                span = Span.of(words.text, start, end + 1)
                yield concept, Match(spelling.term, span, index, index, Role.HEAD)
        for index, key in enumerate(words.keys):
            if len(key) >= _SHORTEST_HEAD + 4:
                heads = (key[cut:] for cut in range(4, len(key) - _SHORTEST_HEAD + 1))
                for concept, spelling in self._single_words(heads):
                    span = words.span(index, index)
                    yield concept, Match(spelling.term, span, index, index, Role.HEAD)

    def _single_words(self, keys: Iterable[str]) -> Iterator[Entry]:
        for key in keys:
            for entry in self.entries.get(self.grammar.stem(key), ()):
                if key in entry.spelling.forms[0]:
                    yield entry


class Termbase:
    """Never changed once made, so requests in flight keep the version they started with."""

    def __init__(
        self, name: str, version: str, concepts: Iterable[Concept], grammars: Grammars
    ) -> None:
        self.name = name
        self.version = version
        self.concepts = {concept.id: concept for concept in concepts}
        self._grammars = grammars
        self._indexes: dict[str, _Index] = {}
        self._indexing = Lock()
        self.has_monolingual = any(map(is_monolingual, self.concepts.values()))
        terms = (term for concept in self.concepts.values() for term in concept.terms)
        self.legal_systems = {system for term in terms for system in term.legal_systems}

    def updated(self, version: str, changes: Mapping[str, Concept | None]) -> Self:
        added = [concept for concept in changes.values() if concept]
        removed = [self.concepts[name] for name in changes if name in self.concepts]
        termbase = type(self)(self.name, version, added, self._grammars)
        termbase.concepts = self.concepts | termbase.concepts
        for name in changes.keys() - {concept.id for concept in added}:
            termbase.concepts.pop(name, None)
        termbase.has_monolingual |= self.has_monolingual
        termbase.legal_systems |= self.legal_systems
        termbase._indexes = {
            language: index.changed(removed, added)
            for language, index in list(self._indexes.items())
        }
        return termbase

    def find(self, words: Words, language: str) -> Iterator[tuple[Concept, Match]]:
        language = primary(language)
        if language not in self._indexes:
            with self._indexing:
                if language not in self._indexes:
                    empty = _Index(language, self._grammars[language])
                    self._indexes[language] = empty.changed((), self.concepts.values())
        return self._indexes[language].find(words)


def is_monolingual(concept: Concept) -> bool:
    return len({primary(term.language) for term in concept.terms}) == 1
