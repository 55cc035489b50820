"""The translation memory: units of one text in several languages, usable in any direction."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

import sqlite_utils
from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from storage.database import Database, timestamp
from terminology.grammar import primary

NEAR = 70  # the least similarity, in percent, that is worth showing

_LOOSE_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_CANDIDATES = 50
_QUERY_WORDS = 12
_BATCH = 2000  # units in one write, so that an import never holds up the violation log for long

migrations = sqlite_utils.Migrations("memory")

# `it` goes with `it-CH`, but `pt-PT` does not go with `pt-BR`.
_PAIR = """
    JOIN memory_units AS unit ON unit.id = source.unit AND unit.legal_system = :legal_system
    JOIN memory_texts AS target ON target.unit = unit.id AND target.id != source.id
    WHERE source.language = :source_language AND target.language = :target_language
    AND (:source = source.language OR lower(source.tag) IN (:source, source.language))
    AND (:target = target.language OR lower(target.tag) IN (:target, target.language))"""


@dataclass(frozen=True, slots=True, kw_only=True)
class MemoryUnit:
    texts: dict[str, str]  # by language tag
    legal_system: str
    author: str = ""
    created: str | None = None


class Match(NamedTuple):
    id: int
    source: str
    target: str
    similarity: int  # 100 only if the source is the very same


class Holding(NamedTuple):
    legal_system: str
    languages: list[str]
    units: int


@migrations()
def create_memory(db: sqlite_utils.Database) -> None:
    db.execute("""CREATE TABLE memory_units (id INTEGER PRIMARY KEY AUTOINCREMENT,
        legal_system TEXT, languages TEXT, author TEXT, created TEXT, digest BLOB UNIQUE)""")
    db.execute("""CREATE TABLE memory_texts (id INTEGER PRIMARY KEY,
        unit INTEGER REFERENCES memory_units ON DELETE CASCADE,
        language TEXT, tag TEXT, text TEXT, digest BLOB)""")
    texts = db.table("memory_texts")
    texts.create_index(["unit"])
    texts.create_index(["digest"])
    texts.enable_fts(["text"], tokenize="unicode61 remove_diacritics 2", create_triggers=True)
    db.execute("DROP TRIGGER memory_texts_ai")  # indexing row by row is several times slower
    db.table("memory_revision").insert({"number": 0})


class Memory:
    def __init__(self, database: Database) -> None:
        database.migrate(migrations)
        self._database = database

    def revision(self) -> int:
        """Grows with every change, whichever process made it."""
        return int(self._database.read().execute("SELECT * FROM memory_revision").fetchone()[0])

    def exact(
        self, sentences: Sequence[str], source: str, target: str, legal_system: str
    ) -> dict[str, str]:
        """The latest translation of each sentence that has one. White space does not count."""
        db = self._database.read()
        if not db.execute("SELECT 1 FROM memory_units LIMIT 1").fetchone():
            return {}
        scope = _scope(source, target, legal_system)
        query = f"""SELECT target.text FROM memory_texts AS source {_PAIR}
            AND source.digest = :digest ORDER BY unit.created DESC, unit.id DESC LIMIT 1"""
        rows = ((one, db.execute(query, scope | {"digest": _digest(one)})) for one in sentences)
        return {sentence: row[0] for sentence, found in rows for row in found}

    def near(
        self, sentence: str, source: str, target: str, legal_system: str, *, limit: int = 3
    ) -> list[Match]:
        """The most similar first, an exact match included."""
        found = self._search(sentence, _scope(source, target, legal_system), _CANDIDATES)
        matches = (
            Match(unit, one, other, _similarity(sentence, one)) for unit, one, other in found
        )
        ranked = sorted(matches, key=lambda match: (-match.similarity, -match.id))
        return [match for match in ranked if match.similarity >= NEAR][:limit]

    def examples(
        self, sentence: str, source: str, target: str, legal_system: str, *, limit: int = 30
    ) -> list[tuple[str, str]]:
        """The pairs that BM25 ranks highest, the best first."""
        found = self._search(sentence, _scope(source, target, legal_system), limit)
        return [(one, other) for _, one, other in found]

    def add(self, units: Iterable[MemoryUnit]) -> int:
        """Returns how many of them were new."""
        added, remaining = 0, iter(units)
        while batch := list(islice(remaining, _BATCH)):
            added += self._database.write(lambda db: len(_insert(db, batch)))
        return added

    def approve(
        self,
        pairs: Sequence[tuple[str, str]],
        source: str,
        target: str,
        legal_system: str,
        *,
        author: str,
    ) -> list[Match]:
        """Each pair replaces the earlier translations of its source."""
        pairs = list({_digest(pair[0]): pair for pair in pairs}.values())
        scope = _scope(source, target, legal_system)
        # A unit with further languages stays for their sake; the newer one outranks it.
        supersede = f"""DELETE FROM memory_units WHERE json_array_length(languages) = 2 AND id IN
            (SELECT unit.id FROM memory_texts AS source {_PAIR} AND source.digest = :digest)"""
        units = [
            MemoryUnit(texts={source: one, target: other}, legal_system=legal_system, author=author)
            for one, other in pairs
        ]

        def work(db: sqlite_utils.Database) -> list[int]:
            for text, _ in pairs:
                db.execute(supersede, scope | {"digest": _digest(text)})
            return _insert(db, units)

        ids = self._database.write(work)
        return [Match(unit, *pair, 100) for unit, pair in zip(ids, pairs, strict=True)]

    def remove(self, unit: int) -> bool:
        def work(db: sqlite_utils.Database) -> bool:
            _count_change(db)
            return bool(db.execute("DELETE FROM memory_units WHERE id = ?", [unit]).rowcount)

        return unit.bit_length() < 64 and self._database.write(work)

    def units(self, legal_system: str | None = None) -> Iterator[MemoryUnit]:
        rows = self._database.read().execute(
            """SELECT unit.id, legal_system, author, created, tag, text FROM memory_units AS unit
            JOIN memory_texts ON memory_texts.unit = unit.id
            WHERE legal_system = coalesce(?, legal_system) ORDER BY unit.id, memory_texts.id""",
            [legal_system],
        )
        for (_, system, author, created), texts in groupby(rows, lambda row: row[:4]):
            by_tag = dict(row[4:] for row in texts)
            yield MemoryUnit(texts=by_tag, legal_system=system, author=author, created=created)

    def holdings(self) -> list[Holding]:
        query = "SELECT legal_system, languages, count(*) FROM memory_units GROUP BY 1, 2"
        rows = self._database.read().execute(query)
        return [Holding(system, json.loads(languages), units) for system, languages, units in rows]

    def _search(
        self, text: str, scope: dict[str, object], limit: int
    ) -> list[tuple[int, str, str]]:
        # Long words are mostly rare ones; asking for the articles too would rank every unit.
        words = sorted(dict.fromkeys(re.findall(r"[^\W_]+", _clean(text))), key=len, reverse=True)
        telling = [word for word in words if len(word) > 3] or words
        if not (match := " OR ".join(f'"{word}"' for word in telling[:_QUERY_WORDS])):
            return []
        query = f"""SELECT unit.id, source.text, target.text FROM memory_texts_fts
            CROSS JOIN memory_texts AS source ON source.id = memory_texts_fts.rowid {_PAIR}
            AND memory_texts_fts MATCH :match ORDER BY rank LIMIT :limit"""
        return (
            self._database.read()
            .execute(query, scope | {"match": match, "limit": limit})
            .fetchall()
        )


def _insert(db: sqlite_utils.Database, units: Sequence[MemoryUnit]) -> list[int]:
    """The ids of those that were new."""
    ids, rows, now = [], [], timestamp()
    for unit in units:
        texts = {tag: _clean(text) for tag, text in sorted(unit.texts.items())}
        digests = {tag: _digest(text) for tag, text in texts.items()}
        languages, created = json.dumps(list(texts)), min(unit.created or now, now)
        identity = _hash(repr((unit.legal_system, digests)))
        row = [unit.legal_system, languages, unit.author, created, identity]
        new = db.conn.execute(
            "INSERT OR IGNORE INTO memory_units VALUES (NULL, ?, ?, ?, ?, ?)", row
        )
        if new.rowcount and (number := new.lastrowid):
            ids.append(number)
            rows += [(number, primary(tag), tag, texts[tag], digests[tag]) for tag in texts]
    db.conn.executemany("INSERT INTO memory_texts VALUES (NULL, ?, ?, ?, ?, ?)", rows)
    index = """INSERT INTO memory_texts_fts (rowid, text)
        SELECT id, text FROM memory_texts WHERE unit >= ?"""
    db.execute(index, [min(ids, default=None)])
    _count_change(db)
    return ids


def _count_change(db: sqlite_utils.Database) -> None:
    db.execute("UPDATE memory_revision SET number = number + 1")


def _scope(source: str, target: str, legal_system: str) -> dict[str, object]:
    return {
        "source": source.lower(),
        "source_language": primary(source),
        "target": target.lower(),
        "target_language": primary(target),
        "legal_system": legal_system,
    }


def _clean(text: str) -> str:
    """No-break spaces stay: they keep `Art. 5` together."""
    return unicodedata.normalize("NFC", _LOOSE_SPACE.sub(" ", text).strip())


def _digest(text: str) -> bytes:
    """Neither white space nor the shape of an apostrophe counts."""
    return _hash(" ".join(unicodedata.normalize("NFC", text).split()).replace("’", "'"))


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _similarity(sentence: str, stored: str) -> int:
    if _digest(sentence) == _digest(stored):
        return 100
    return min(99, int(fuzz.ratio(sentence, stored, processor=default_process)))
