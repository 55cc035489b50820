"""How many characters each caller has sent this month, for the clients that show it."""

import sqlite_utils

from storage.database import Database, timestamp

migrations = sqlite_utils.Migrations("usage")


@migrations()
def create_usage(db: sqlite_utils.Database) -> None:
    db.table("usage").create({"owner": str, "month": str, "characters": int}, pk=("owner", "month"))


class Usage:
    def __init__(self, database: Database) -> None:
        database.migrate(migrations)
        self._database = database

    def add(self, owner: str, characters: int) -> None:
        upsert = """INSERT INTO usage VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET characters = characters + excluded.characters"""
        self._database.write(lambda db: db.execute(upsert, [owner, _month(), characters]))

    def characters(self, owner: str) -> int:
        select = "SELECT total(characters) FROM usage WHERE owner = ? AND month = ?"
        return int(self._database.read().execute(select, [owner, _month()]).fetchone()[0])


def _month() -> str:
    return timestamp()[:7]
