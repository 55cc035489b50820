"""API keys. Only their hashes are stored, and each use looks them up, so revoking is immediate."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum, auto

import sqlite_utils

from storage.database import Database, timestamp

migrations = sqlite_utils.Migrations("keys")


class Role(StrEnum):
    TRANSLATOR = auto()
    TERMINOLOGIST = auto()
    AUDITOR = auto()
    ADMIN = auto()


class OnFlagged(StrEnum):
    """What happens to flagged text on its way to a client that cannot show violations."""

    MARK = auto()
    REFUSE = auto()
    PASS = auto()


class KeyNameError(ValueError):
    """The name is taken, unknown or unfit for the log."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Defaults:
    """Options for the requests that do not give their own."""

    legal_system: str | None = None
    domain: str | None = None
    gender: str | None = None
    people: tuple[tuple[str, str], ...] = ()
    on_flagged: OnFlagged = OnFlagged.MARK


@dataclass(frozen=True, slots=True, kw_only=True)
class Key:
    id: str
    name: str
    roles: frozenset[Role]
    defaults: Defaults
    created: str
    revoked: str | None


@migrations()
def create_keys(db: sqlite_utils.Database) -> None:
    columns = ["id", "name", "roles", "defaults", "created", "revoked", "hash"]
    db.table("keys").create(dict.fromkeys(columns, str), pk="id")
    db.table("keys").create_index(["hash"], unique=True)


class Keys:
    def __init__(self, database: Database) -> None:
        database.migrate(migrations)
        self._database = database

    def create(self, name: str, *roles: Role, defaults: Defaults | None = None) -> str:
        """The new key's secret, which cannot be had again."""
        if not (0 < len(name) <= 100 and name.isprintable() and name == name.strip()):
            raise KeyNameError("A name has 1 to 100 printable characters and no outer spaces.")
        if name in {"local", "anonymous"}:
            raise KeyNameError(f"In the log, {name!r} stands for callers without a key.")
        secret = f"tb_{secrets.token_hex(24)}"
        row = {
            "id": secrets.token_hex(8),
            "name": name,
            "roles": sorted(set(roles)),
            "defaults": asdict(defaults or Defaults()),
            "created": timestamp(),
            "hash": _hash(secret),
        }

        def add(db: sqlite_utils.Database) -> None:
            if db.table("keys").count_where("name = ? AND revoked IS NULL", [name]):
                raise KeyNameError(f"A key named {name!r} is in use; revoke it first.")
            db.table("keys").insert(row)

        self._database.write(add)
        return secret

    def revoke(self, name: str) -> None:
        update = "UPDATE keys SET revoked = ? WHERE name = ? AND revoked IS NULL"
        if not self._database.write(lambda db: db.execute(update, [timestamp(), name]).rowcount):
            raise KeyNameError(f"No key named {name!r} is in use.")

    def with_secret(self, secret: str) -> Key | None:
        return next(iter(self._where("hash = ? AND revoked IS NULL", _hash(secret))), None)

    def with_id(self, key_id: str) -> Key | None:
        return next(iter(self._where("id = ? AND revoked IS NULL", key_id)), None)

    def all(self) -> list[Key]:
        """Oldest first, the revoked ones included."""
        return self._where("true ORDER BY rowid")

    def _where(self, condition: str, *values: str) -> list[Key]:
        select = f"SELECT id, name, roles, defaults, created, revoked FROM keys WHERE {condition}"
        return [_key(row) for row in self._database.read().execute(select, values)]


def _hash(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow password hash would only slow each request.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _key(row: Iterable[str]) -> Key:
    key_id, name, roles, stored_defaults, created, revoked = row
    defaults = json.loads(stored_defaults)
    defaults["people"] = tuple(map(tuple, defaults["people"]))
    defaults["on_flagged"] = OnFlagged(defaults["on_flagged"])
    return Key(
        id=key_id,
        name=name,
        roles=frozenset(map(Role, json.loads(roles))),
        defaults=Defaults(**defaults),
        created=created,
        revoked=revoked,
    )
