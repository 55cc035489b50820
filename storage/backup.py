"""A copy of the whole home folder, made while the server runs."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import FILE_NAME, Database


class BackupError(RuntimeError):
    pass


def back_up(database: Database, destination: Path) -> None:
    """The destination becomes a home folder of its own. It appears whole or not at all."""
    home, destination = database.path.parent.resolve(), destination.resolve()
    if destination.is_relative_to(home):
        raise BackupError(f"{destination} is inside the folder to back up.")
    if destination.exists() and not (destination.is_dir() and not any(destination.iterdir())):
        raise BackupError(f"{destination} exists and is not an empty folder.")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=destination.parent, prefix=".termbound-") as scratch:
            (copy := Path(scratch, "home")).mkdir(mode=0o700)
            # The database first: the files that its rows name were written before those rows.
            _copy_database(database, copy / FILE_NAME)
            _copy_files(home, copy)
            copy.rename(destination)
    except (OSError, sqlite3.DatabaseError) as error:
        raise BackupError(f"Cannot back up to {destination}: {error}") from error


def _copy_database(database: Database, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        database.read().conn.backup(copy)


def _copy_files(folder: Path, copy: Path) -> None:
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # a document may expire meanwhile
            if path.is_dir():
                (copy / path.name).mkdir()
                _copy_files(path, copy / path.name)
            elif path.is_file() and not path.name.startswith(FILE_NAME):
                shutil.copy2(path, copy / path.name)
