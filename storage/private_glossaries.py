"""Glossaries that belong to one key: named sets of one-way dictionaries.

Each dictionary is a glossary of its own in the `GlossaryStore`, so it has versions like any other.
"""

import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass

import sqlite_utils

from storage.database import Database, timestamp
from storage.glossaries import Action, GlossaryStore
from terminology.concepts import Concept, Term, Use

Pair = tuple[str, str]

migrations = sqlite_utils.Migrations("private_glossaries")


@dataclass(frozen=True, slots=True, kw_only=True)
class PrivateGlossary:
    id: str
    owner: str
    title: str
    created: str

    def stored_name(self, pair: Pair) -> str:
        """No shared glossary's name has a colon."""
        return ":".join([self.id, *pair])


@migrations()
def create_private_glossaries(db: sqlite_utils.Database) -> None:
    table = db.table("private_glossaries")
    table.create(dict.fromkeys(["id", "owner", "title", "created"], str), pk="id")
    table.create_index(["owner"])


class PrivateGlossaries:
    def __init__(self, database: Database, store: GlossaryStore) -> None:
        database.migrate(migrations)
        self._database, self._store = database, store

    def create(
        self, title: str, dictionaries: Mapping[Pair, Mapping[str, str]], *, owner: str, author: str
    ) -> PrivateGlossary:
        """It is listed only once it is whole."""
        new = PrivateGlossary(id=str(uuid.uuid4()), owner=owner, title=title, created=timestamp())
        for pair, entries in dictionaries.items():
            self.put(new, pair, entries, whole=True, author=author)
        self._database.write(lambda db: db.table("private_glossaries").insert(asdict(new)))
        return new

    def of(self, owner: str) -> list[PrivateGlossary]:
        return self._where("owner = ? ORDER BY rowid", owner)

    def get(self, glossary_id: str, owner: str) -> PrivateGlossary | None:
        return next(iter(self._where("id = ? AND owner = ?", glossary_id, owner)), None)

    def rename(self, glossary: PrivateGlossary, title: str) -> None:
        update = "UPDATE private_glossaries SET title = ? WHERE id = ?"
        self._database.write(lambda db: db.execute(update, [title, glossary.id]))

    def delete(self, glossary: PrivateGlossary, *, author: str) -> None:
        for pair in self.sizes(glossary):
            self.remove(glossary, pair, author=author)
        delete = "DELETE FROM private_glossaries WHERE id = ?"
        self._database.write(lambda db: db.execute(delete, [glossary.id]))

    def sizes(self, glossary: PrivateGlossary) -> dict[Pair, int]:
        """How many entries each of its dictionaries has."""
        rows = self._database.read().execute(
            "SELECT name, concepts, max(version) FROM glossary_versions"
            " WHERE name BETWEEN :id || ':' AND :id || ';' GROUP BY name",
            {"id": glossary.id},
        )
        return {tuple(name.split(":")[1:]): size for name, size, _ in rows if size}

    def entries(self, glossary: PrivateGlossary, pair: Pair) -> dict[str, str]:
        latest = self._store.latest(name := glossary.stored_name(pair))
        concepts = self._store.concepts(name, version=latest.version) if latest else []
        return {concept.terms[0].text: concept.terms[1].text for concept in concepts}

    def put(
        self,
        glossary: PrivateGlossary,
        pair: Pair,
        entries: Mapping[str, str],
        *,
        whole: bool,
        author: str,
    ) -> None:
        """Replace a dictionary, or without `whole` add to it."""
        wanted = {source: _concept(pair, source, target) for source, target in entries.items()}
        name, owner = glossary.stored_name(pair), glossary.owner
        self._store.save(
            name, wanted, whole=whole, action=Action.IMPORT, author=author, owner=owner
        )

    def remove(self, glossary: PrivateGlossary, pair: Pair, *, author: str) -> None:
        self._store.delete(glossary.stored_name(pair), author=author, owner=glossary.owner)

    def _where(self, condition: str, *values: str) -> list[PrivateGlossary]:
        select = f"SELECT * FROM private_glossaries WHERE {condition}"
        return [PrivateGlossary(**row) for row in self._database.read().query(select, values)]


def _concept(pair: Pair, source: str, target: str) -> Concept:
    original = Term(language=pair[0], text=source, use=Use.ENFORCE)
    return Concept(id=source, terms=(original, Term(language=pair[1], text=target)))
