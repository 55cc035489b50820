"""The users' glossaries with all their versions, and the users' domains and legal systems."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from functools import partial
from typing import Literal, NamedTuple

import orjson
import sqlite_utils

from storage.database import Database, timestamp
from storage.glossary_rows import decode, encode, migrations, words
from terminology.concepts import Concept

Hierarchy = Literal["domains", "legal_systems"]
Parents = dict[str, str | None]


class Action(StrEnum):
    IMPORT = auto()
    EDIT = auto()
    RESTORE = auto()
    DELETE = auto()


class GlossaryNameTakenError(ValueError):
    """The name belongs, or once belonged, to a glossary of another owner."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GlossaryVersion:
    name: str
    version: int  # from 1, and never used twice under one name
    owner: str | None  # None for a shared glossary
    time: str
    author: str
    action: str
    concepts: int
    added: int
    changed: int
    removed: int

    @property
    def is_deleted(self) -> bool:
        return self.action == Action.DELETE


GlossaryHead = GlossaryVersion  # the version in force


class Match(NamedTuple):
    words: str
    load: Callable[[], Concept]


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """A version ready to be written, so that the transaction has nothing left to work out."""

    base: GlossaryVersion | None
    added: list[str]
    changed: list[str]
    removed: list[str]
    beginning: str  # the new rows, as JSON
    ending: str  # the ids whose rows they end, as JSON

    @property
    def concepts(self) -> int:
        return (self.base.concepts if self.base else 0) + len(self.added) - len(self.removed)


class Saved(NamedTuple):
    version: GlossaryVersion  # the one before, if nothing changed
    draft: Draft


class GlossaryStore:
    def __init__(self, database: Database) -> None:
        database.migrate(migrations)
        self._database = database

    def revision(self) -> int:
        """Grows with every change to a glossary, domain or legal system, by any process."""
        return int(self._database.read().execute("SELECT * FROM glossary_revision").fetchone()[0])

    def heads(self) -> list[GlossaryHead]:
        """Every glossary that exists, private ones too, by name."""
        rows = self._database.read().query(
            "SELECT * FROM glossary_versions WHERE (name, version) IN"
            " (SELECT name, max(version) FROM glossary_versions GROUP BY name) ORDER BY name"
        )
        return [head for row in rows if not (head := GlossaryVersion(**row)).is_deleted]

    def latest(self, name: str) -> GlossaryVersion | None:
        """The last version, which may be the glossary's deletion."""
        return next(iter(self.versions(name, limit=1)), None)

    def versions(self, name: str, *, limit: int = -1) -> list[GlossaryVersion]:
        """Newest first."""
        return _versions(self._database.read(), name, limit)

    def changes(self, name: str, *, since: int, until: int) -> dict[str, Concept | None]:
        """Each concept that changed after `since`, as it was at `until`; None if it was gone."""
        span = {"name": name, "since": since, "until": until}
        gone = self._pairs(
            "SELECT concept, NULL FROM glossary_concepts WHERE name = :name"
            " AND removed > 0 AND removed > :since AND removed <= :until AND +added <= :since",
            span,
        )
        present = self._pairs(
            "SELECT concept, body FROM glossary_concepts WHERE name = :name"
            " AND added > :since AND added <= :until AND coalesce(removed > :until, 1)"
            " ORDER BY added, rowid",
            span,
        )
        return {id: None for id, _ in gone} | {id: decode(body) for id, body in present}

    def concepts(self, name: str, *, version: int) -> list[Concept]:
        return list(filter(None, self.changes(name, since=0, until=version).values()))

    def concept(self, name: str, id: str, *, version: int) -> Concept | None:
        rows = self._database.read().execute(
            "SELECT body FROM glossary_concepts WHERE name = :name AND concept = :id"
            " AND +added <= :version AND coalesce(removed > :version, 1)",
            {"name": name, "id": id, "version": version},
        )
        return next((decode(body) for (body,) in rows.fetchall()), None)

    def containing(self, name: str, text: str, *, version: int) -> list[Match]:
        """The concepts with a term that contains `text`, which is folded as `words` is."""
        rows = self._pairs(
            "SELECT words, body FROM glossary_concepts WHERE name = :name AND instr(words, :text)"
            " AND added <= :version AND coalesce(removed > :version, 1) ORDER BY added, rowid",
            {"name": name, "text": text, "version": version},
        )
        return [Match(found, partial(decode, body)) for found, body in rows]

    def draft(
        self,
        name: str,
        wanted: Mapping[str, Concept | None],
        *,
        whole: bool,
        owner: str | None = None,
    ) -> Draft:
        """What `save` would write."""
        if (base := self.latest(name)) and base.owner != owner:
            raise GlossaryNameTakenError(f"The name {name} is taken.")
        stored = self._bodies(name, None if whole else wanted)
        rows = {
            id: (id, words(concept), body)
            for id, concept in wanted.items()
            if concept and (body := encode(concept)) != stored.get(id)
        }
        changed = [id for id in rows if id in stored]
        removed = [id for id in stored if not wanted.get(id)]
        return Draft(
            base=base,
            added=[id for id in rows if id not in stored],
            changed=changed,
            removed=removed,
            beginning=orjson.dumps(list(rows.values())).decode(),
            ending=orjson.dumps(changed + removed).decode(),
        )

    def save(
        self,
        name: str,
        wanted: Mapping[str, Concept | None],
        *,
        whole: bool,
        action: Action,
        author: str,
        owner: str | None = None,
    ) -> Saved:
        """Set concepts by id, None deleting one; with `whole`, all others are deleted too."""
        while True:
            draft = self.draft(name, wanted, whole=whole, owner=owner)
            base = draft.base
            is_same = not (draft.added or draft.changed or draft.removed)
            if base and is_same and base.is_deleted == (action == Action.DELETE):
                return Saved(base, draft)
            version = GlossaryVersion(
                name=name,
                version=base.version + 1 if base else 1,
                owner=owner,
                time=timestamp(),
                author=author,
                action=action.value,
                concepts=draft.concepts,
                added=len(draft.added),
                changed=len(draft.changed),
                removed=len(draft.removed),
            )
            if self._database.write(partial(_write, draft, version)):
                return Saved(version, draft)

    def delete(self, name: str, *, author: str, owner: str | None = None) -> None:
        """The deletion is a version like any other, so it can be undone."""
        self.save(name, {}, whole=True, action=Action.DELETE, author=author, owner=owner)

    def domains(self) -> Parents:
        return _parents(self._database.read(), "domains")

    def legal_systems(self) -> Parents:
        return _parents(self._database.read(), "legal_systems")

    def edit_hierarchy(self, hierarchy: Hierarchy, edit: Callable[[Parents], Parents]) -> None:
        """`edit` runs inside the transaction, so what it checks still holds when it is stored."""

        def work(db: sqlite_utils.Database) -> None:
            edited = edit(_parents(db, hierarchy))
            db.execute(f"DELETE FROM {hierarchy}")
            db.conn.executemany(f"INSERT INTO {hierarchy} VALUES (?, ?)", edited.items())
            _advance_revision(db)

        self._database.write(work)

    def _bodies(self, name: str, ids: Iterable[str] | None) -> dict[str, str]:
        query = "SELECT concept, body FROM glossary_concepts WHERE removed IS NULL AND "
        if ids is None:
            return dict(self._pairs(query + "name = :name", {"name": name}))
        query += "+name = :name AND concept IN (SELECT value FROM json_each(:ids))"
        return dict(self._pairs(query, {"name": name, "ids": orjson.dumps(list(ids)).decode()}))

    def _pairs(self, query: str, parameters: dict[str, object]) -> list[tuple[str, str]]:
        """Two columns, fetched as one value: on a busy server each row would wait for the GIL."""
        whole = (
            f"WITH pairs(a, b) AS ({query}) SELECT json_group_array(json_array(a, b)) FROM pairs"
        )
        (text,) = self._database.read().execute(whole, parameters).fetchone()
        return [(first, second) for first, second in orjson.loads(text)]


def _write(draft: Draft, version: GlossaryVersion, db: sqlite_utils.Database) -> bool:
    """False if another change came first, which makes the draft stale."""
    name, number = version.name, version.version
    if next(iter(_versions(db, name, 1)), None) != draft.base:
        return False
    # One statement each: on a busy server each row would wait for the GIL.
    db.execute(
        "UPDATE glossary_concepts SET removed = ? WHERE +name = ? AND removed IS NULL"
        " AND concept IN (SELECT value FROM json_each(?))",
        [number, name, draft.ending],
    )
    db.execute(
        "INSERT INTO glossary_concepts SELECT ?, json_extract(value, '$[0]'), ?, NULL,"
        " json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)",
        [name, number, draft.beginning],
    )
    db.table("glossary_versions").insert(asdict(version))
    _advance_revision(db)
    return True


def _versions(db: sqlite_utils.Database, name: str, limit: int) -> list[GlossaryVersion]:
    query = "SELECT * FROM glossary_versions WHERE name = ? ORDER BY version DESC LIMIT ?"
    return [GlossaryVersion(**row) for row in db.query(query, [name, limit])]


def _parents(db: sqlite_utils.Database, hierarchy: Hierarchy) -> Parents:
    return dict(db.execute(f"SELECT name, parent FROM {hierarchy} ORDER BY name").fetchall())


def _advance_revision(db: sqlite_utils.Database) -> None:
    db.execute("UPDATE glossary_revision SET revision = revision + 1")
