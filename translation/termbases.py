"""The glossaries in force, compiled, and kept abreast of the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from threading import Lock

from glossaries.builtin import SHIPPED, legal_concepts, shipped_version, variety_concepts
from storage.glossaries import GlossaryHead, GlossaryStore
from terminology.concepts import Concept, Status, Term, Use
from terminology.grammar import Grammars
from terminology.hierarchy import Parents
from terminology.matching import REQUEST
from terminology.termbase import Termbase
from translation.hierarchies import Hierarchies
from translation.request import RequestError, RequestTerm


@dataclass(frozen=True, slots=True, kw_only=True)
class Terminology:
    """One consistent state of everything that terminologists can change."""

    revision: int
    shared: Sequence[Termbase]  # the highest in rank first
    private: dict[str, GlossaryHead]
    domains: Parents
    legal_systems: Parents


class Termbases:
    def __init__(self, store: GlossaryStore, grammars: Grammars) -> None:
        self._store, self._grammars = store, grammars
        self._shipped = Termbase(SHIPPED, shipped_version(), legal_concepts(), grammars)
        self._varieties: dict[str, Termbase] = {}
        self._compiled: dict[str, Termbase] = {}
        self._lock = Lock()
        self._current = self._read(store.revision())

    def current(self) -> Terminology:
        if (revision := self._store.revision()) > self._current.revision:
            with self._lock:
                if revision > self._current.revision:
                    self._current = self._read(revision)
        return self._current

    def of_varieties(self, language: str) -> list[Termbase]:
        """The part of the shipped glossary that only translations into `language` need."""
        if not (concepts := variety_concepts(language)):
            return []
        if language not in self._varieties:
            self._varieties[language] = Termbase(
                SHIPPED, shipped_version(), concepts, self._grammars
            )
        return [self._varieties[language]]

    def private(self, name: str) -> Termbase:
        """The caller must have made sure of the owner."""
        if not (head := self.current().private.get(name)):
            raise RequestError("glossary", "There is no such glossary.")
        with self._lock:
            return self._compile(head)

    def of_request(self, terms: Iterable[RequestTerm], source: str, target: str) -> Termbase:
        """A source that is given twice has both targets, the first preferred."""
        by_source: dict[str, list[Term]] = {}
        for term in terms:
            original = Term(language=source, text=term.source, use=Use.ENFORCE)
            by_source.setdefault(term.source, [original]).extend(
                Term(language=target, text=text, status=status)
                for status, texts in (
                    (Status.PREFERRED, [term.target]),
                    (Status.DEPRECATED, term.forbidden),
                )
                for text in texts
            )
        concepts = (Concept(id=text, terms=tuple(all_)) for text, all_ in by_source.items())
        return Termbase(REQUEST, "", concepts, self._grammars)

    def _read(self, revision: int) -> Terminology:
        heads = {head.name: head for head in self._store.heads()}
        self._compiled = {name: one for name, one in self._compiled.items() if name in heads}
        shared = [self._compile(head) for head in heads.values() if head.owner is None]
        hierarchies = Hierarchies(self._store)
        brought = dict.fromkeys(sorted({name for one in shared for name in one.legal_systems}))
        return Terminology(
            revision=revision,
            shared=[*shared, self._shipped],
            private={name: head for name, head in heads.items() if head.owner is not None},
            domains=hierarchies.parents("domains"),
            legal_systems=brought | hierarchies.parents("legal_systems"),
        )

    def _compile(self, head: GlossaryHead) -> Termbase:
        termbase = self._compiled.get(head.name) or Termbase(head.name, "0", (), self._grammars)
        if (since := int(termbase.version)) < head.version:
            changes = self._store.changes(head.name, since=since, until=head.version)
            termbase = self._compiled[head.name] = termbase.updated(str(head.version), changes)
        return termbase
