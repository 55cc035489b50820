"""`termbound dictionaries`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from settings import Settings

if TYPE_CHECKING:
    from glossaries.dictionaries import Dictionaries


@contextmanager
def open_dictionaries() -> Iterator["Dictionaries"]:
    from glossaries.dictionaries import Dictionaries, DictionaryError

    try:
        yield Dictionaries(Settings.from_environment().home)
    except (DictionaryError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.group()
def dictionaries() -> None:
    """Spelling dictionaries. Unknown words are reported in the languages that have one."""


@dictionaries.command()
@click.argument("language")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def add(language: str, file: Path) -> None:
    """Give a LANGUAGE a Hunspell FILE (.dic, with its .aff beside it) or a word list.

    A language can have one of each; a new one replaces the old one of its kind.
    """
    with open_dictionaries() as installed:
        installed.add(language, file)
    click.echo(f"Unknown words in {language} are now reported.")


@dictionaries.command("list")
def list_() -> None:
    """Show each language's files."""
    with open_dictionaries() as installed:
        for tag, paths in installed.listing().items():
            click.echo("  ".join([tag, *map(str, paths)]))


@dictionaries.command()
@click.argument("language")
def remove(language: str) -> None:
    """Delete a LANGUAGE's dictionary and word list."""
    with open_dictionaries() as installed:
        installed.remove(language)
    click.echo(f"Removed the dictionary for {language}.")
