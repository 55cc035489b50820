"""How commands open the database, which a running server may be using too."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from settings import Settings

if TYPE_CHECKING:
    from storage.database import Database


@contextmanager
def open_database(*, create: bool = False) -> Iterator["Database"]:
    """Without `create`, a mistyped home is an error instead of an empty answer."""
    import sqlite3

    from storage.database import FILE_NAME, Database, StorageError

    home = Settings.from_environment().home
    if not (create or (home / FILE_NAME).exists()):
        raise click.ClickException(f"{home} holds no database. Is TERMBOUND_HOME right?")
    try:
        with closing(Database(home)) as database:
            yield database
    except (StorageError, sqlite3.DatabaseError) as error:
        raise click.ClickException(str(error)) from error
