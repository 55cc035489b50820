"""How glossaries lie in the database.

A row of `glossary_concepts` is one state of one concept. It holds from the version `added` up to,
but not including, the version `removed`, so a version costs only what it changes.
"""

import unicodedata
from typing import Any

import orjson
import sqlite_utils

from terminology.concepts import Concept, Gender, PartOfSpeech, Status, Term, Use

migrations = sqlite_utils.Migrations("glossaries")

_WITHOUT_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("’"): "'"}


@migrations()
def create_tables(db: sqlite_utils.Database) -> None:
    db.table("glossary_versions").create(
        {
            "name": str,
            "version": int,
            "owner": str,
            "time": str,
            "author": str,
            "action": str,
            "concepts": int,
            "added": int,
            "changed": int,
            "removed": int,
        },
        pk=("name", "version"),
    )
    concepts = db.table("glossary_concepts").create(
        {"name": str, "concept": str, "added": int, "removed": int, "words": str, "body": str}
    )
    concepts.create_index(["concept", "name"])
    concepts.create_index(["name", "added"])
    db.execute("CREATE INDEX removals ON glossary_concepts (name, removed) WHERE removed > 0")
    for table in ("domains", "legal_systems"):
        db.table(table).create({"name": str, "parent": str}, pk="name")
    db.table("glossary_revision").insert({"revision": 0})


def encode(concept: Concept) -> str:
    return orjson.dumps(concept).decode()


def decode(body: str) -> Concept:
    stored = orjson.loads(body)
    return Concept(
        id=stored["id"],
        terms=tuple(map(_term, stored["terms"])),
        domains=tuple(stored["domains"]),
        definition=stored["definition"],
    )


def folded(text: str) -> str:
    """Search ignores case, accents and the kind of apostrophe."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFD", text.casefold()).translate(_WITHOUT_ACCENTS)


def words(concept: Concept) -> str:
    """What a search looks through: each term and listed form on a line of its own."""
    texts = (text for term in concept.terms for text in (term.text, *term.forms))
    return folded("\n".join(("", *texts, "")))


def _term(stored: dict[str, Any]) -> Term:
    return Term(
        language=stored["language"],
        text=stored["text"],
        legal_systems=tuple(stored["legal_systems"]),
        status=Status(stored["status"]),
        use=stored["use"] and Use(stored["use"]),
        pos=PartOfSpeech(stored["pos"]),
        gender=stored["gender"] and Gender(stored["gender"]),
        plural=stored["plural"],
        forms=tuple(stored["forms"]),
        note=stored["note"],
    )
