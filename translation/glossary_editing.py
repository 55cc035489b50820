"""Every change to a shared glossary, whether it comes by API, page or command line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from glossaries.builtin import SHIPPED
from glossaries.conflicts import Conflict, conflicts, overrides
from glossaries.files import read_glossary
from glossaries.reading import BadGlossaryError, Place, Reading, Remark, checked
from glossaries.terms import concept_id
from glossaries.vocabulary import tidy
from storage.glossaries import Action, GlossaryNameTakenError, GlossaryStore
from terminology.concepts import Concept, Status
from terminology.matching import REQUEST
from translation.glossary_library import Library
from translation.hierarchies import Hierarchies
from translation.request import RequestError

_NAME = re.compile(r"\w[\w.-]{0,63}")


class RefusedChangeError(ValueError):
    """The glossary is read-only, or the name or id is taken."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    name: str
    version: int | None  # None after a dry run
    created: bool
    concepts: int  # in the glossary afterwards
    terms: int  # in what was sent
    added: int
    changed: int
    removed: int
    conflicts: list[Remark]
    warnings: list[Remark]
    skipped: tuple[Remark, ...] = ()
    concept: Concept | None = None  # as stored, if one was sent


class Editor:
    def __init__(self, store: GlossaryStore, *, author: str) -> None:
        self._store = store
        self._library = Library(store)
        self._author = author

    def import_file(
        self,
        name: str,
        data: bytes,
        *,
        dry_run: bool = False,
        skip_bad: bool = False,
        merge: bool = False,
    ) -> Report:
        """Replace the glossary, or with `merge` only the concepts that the file has."""
        self._check_writable(name)
        reading = read_glossary(data)
        concepts = reading.concepts if skip_bad and reading.concepts else reading.flawless()
        if not concepts:
            raise BadGlossaryError(Remark("The file holds no entries."))
        wanted = {concept.id: concept for concept in concepts}
        # Skipping an entry must not delete what the glossary has under its id.
        kept = self._stored(name, {problem.concept or "" for problem in reading.problems})
        report = self._apply(
            name,
            wanted | kept,
            Action.IMPORT,
            whole=not merge,
            dry_run=dry_run,
            places=reading.places,
        )
        return replace(
            report,
            terms=sum(len(concept.terms) for concept in concepts),
            warnings=[*reading.warnings, *_lone_terms(reading), *report.warnings],
            skipped=tuple(reading.problems),
        )

    def add_concept(self, name: str, concept: Concept) -> Report:
        """A concept with an empty id is given one."""
        if given := tidy(concept.id):
            if self._stored(name, {given}):
                raise RefusedChangeError(f"The glossary {name} already has a concept {given!r}.")
            return self.put_concept(name, concept)
        first = tidy(concept.terms[0].text) if concept.terms else ""
        stem = concept_id(first or "concept", tidy("|".join(concept.domains)))
        ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        free = next(id for id in ids if not self._stored(name, {id}))
        return self.put_concept(name, replace(concept, id=free))

    def put_concept(self, name: str, concept: Concept) -> Report:
        """The first concept makes the glossary."""
        self._check_writable(name)
        concept = checked(concept)
        return replace(self._apply(name, {concept.id: concept}, Action.EDIT), concept=concept)

    def delete_concept(self, name: str, id: str) -> Report:
        self._check_writable(name)
        return self._apply(name, {self._library.concept(name, id).id: None}, Action.EDIT)

    def restore(self, name: str, version: int) -> Report:
        """Make a new version with an old one's content."""
        self._check_writable(name)
        if self._library.version(name, version).is_deleted:
            raise RequestError(
                "version", f"Version {version} is the deletion; name an earlier one."
            )
        wanted = {concept.id: concept for concept in self._library.concepts(name, version)}
        return self._apply(name, wanted, Action.RESTORE, whole=True)

    def delete(self, name: str) -> None:
        self._check_writable(name)
        self._store.delete(self._library.version(name).name, author=self._author)

    def _check_writable(self, name: str) -> None:
        if name.lower() == SHIPPED:
            raise RefusedChangeError("The shipped glossary is read-only; any of yours outranks it.")
        if name.lower() == REQUEST:
            raise RefusedChangeError(f"The name {name} stands for a request's own terms.")
        if not _NAME.fullmatch(name):
            raise RequestError("name", "Use up to 64 letters, digits, dots, dashes or underscores.")

    def _stored(self, name: str, ids: set[str]) -> dict[str, Concept]:
        if not (latest := self._store.latest(name)) or latest.owner is not None:
            return {}
        found = (self._store.concept(name, id, version=latest.version) for id in ids)
        return {concept.id: concept for concept in found if concept}

    def _apply(
        self,
        name: str,
        wanted: Mapping[str, Concept | None],
        action: Action,
        *,
        whole: bool = False,
        dry_run: bool = False,
        places: Mapping[str, Place] = {},
    ) -> Report:
        concepts = list(filter(None, wanted.values()))
        found, overridden = self._review(name, concepts, whole=whole)
        try:
            if dry_run:
                version, draft = None, self._store.draft(name, wanted, whole=whole)
            else:
                version, draft = self._store.save(
                    name, wanted, whole=whole, action=action, author=self._author
                )
        except GlossaryNameTakenError as error:
            raise RefusedChangeError(str(error)) from error

        def remarks(about: list[Conflict]) -> list[Remark]:
            return [Remark(cause, places.get(id, Place()), id) for id, cause in about]

        return Report(
            name=name,
            version=version.version if version else None,
            created=draft.base is None or draft.base.is_deleted,
            concepts=draft.concepts,
            terms=sum(len(concept.terms) for concept in concepts),
            added=len(draft.added),
            changed=len(draft.changed),
            removed=len(draft.removed),
            conflicts=remarks(found),
            warnings=remarks([*overridden, *self._new_systems(concepts)]),
        )

    def _review(
        self, name: str, concepts: list[Concept], *, whole: bool
    ) -> tuple[list[Conflict], list[Conflict]]:
        names = [other for other in self._library.names() if other != name or not whole]
        related = list(self._library.sharing_a_term(names, concepts)) if concepts else []
        replaced = {concept.id for concept in concepts}
        beside = (one for where, one in related if where == name and one.id not in replaced)
        others = (hit for hit in related if hit.glossary != name)
        domains = Hierarchies(self._store).parents("domains")
        return list(conflicts(concepts, beside=beside)), list(overrides(concepts, others, domains))

    def _new_systems(self, concepts: list[Concept]) -> Iterator[Conflict]:
        """A misspelt system would silently make its terms foreign everywhere."""
        known = set(Hierarchies(self._store).parents("legal_systems"))
        for concept in concepts:
            for system in (one for term in concept.terms for one in term.legal_systems):
                if system not in known:
                    known.add(system)
                    cause = f"The legal system {system!r} is not on the list; is it misspelt?"
                    yield Conflict(concept.id, cause)


def _lone_terms(reading: Reading) -> Iterator[Remark]:
    """A mistyped id parts a term from its equivalents."""
    for concept in reading.concepts:
        if len(concept.terms) == 1 and concept.terms[0].status is not Status.DEPRECATED:
            cause = (
                f"{concept.terms[0].text!r} is its concept's only term, so it has no equivalent."
            )
            yield Remark(cause, reading.places[concept.id], concept.id)
