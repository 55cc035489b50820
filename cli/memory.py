"""`termbound memory`"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from cli.home import open_database
from cli.pipeline import language_options, open_service, options_of, read_text
from cli.violations import one_line
from translation.request import DEFAULT_LEGAL_SYSTEM

if TYPE_CHECKING:
    from storage.memory import Match, Memory


@click.group()
def memory() -> None:
    """Import, export and search the translation memory. A running server follows at once."""


@memory.command("list")
def list_holdings() -> None:
    """Count the units, by legal system and languages."""
    with _open_memory() as store:
        for system, languages, units in store.holdings():
            click.echo(f"{system}\t{' '.join(languages)}\t{units}")


@memory.command("import")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--legal-system", default=DEFAULT_LEGAL_SYSTEM, show_default=True, help="The units are for it."
)
def import_file(file: BinaryIO, legal_system: str) -> None:
    """Add the units of a TMX file."""
    from translation.memory import known_legal_system
    from translation.tmx import import_tmx

    with open_service() as service:
        system = known_legal_system(service.translator, legal_system)
        read, added, known, skipped = import_tmx(service.memory, file.read(), system)
    click.echo(
        f"Read {read:,} units: {added:,} added, {known:,} known already,"
        f" {skipped:,} skipped for having fewer than two languages."
    )


@memory.command()
@click.argument("file", type=click.File("wb"), default="-")
@click.option("--legal-system", help="By default, all.")
def export(file: BinaryIO, legal_system: str | None) -> None:
    """Write the memory as TMX to FILE, or to standard output."""
    from glossaries.vocabulary import legal_system_name
    from translation.tmx import write_tmx

    with _open_memory() as store:
        file.writelines(write_tmx(store.units(legal_system and legal_system_name(legal_system))))


@memory.command()
@click.argument("text", default="-")
@language_options
def search(text: str, **given: Any) -> None:
    """Show earlier translations of sentences like those of TEXT: id, similarity, both texts."""
    from translation.memory import near_matches

    options = options_of(**given)
    with open_service() as service:
        for sentence in near_matches(service.translator, service.memory, read_text(text), options):
            _echo_matches(sentence.matches)


@memory.command("approve")
@click.argument("original")
@click.argument("translation")
@language_options
@click.option("--author", default="command line", help="Whom the units are recorded under.")
def approve_text(original: str, translation: str, author: str, **given: Any) -> None:
    """Store a reviewed TRANSLATION of the text ORIGINAL, sentence by sentence."""
    from translation.memory import approve

    options = replace(options_of(**given), caller=author)
    with open_service() as service:
        texts = read_text(original), read_text(translation)
        _echo_matches(approve(service.translator, service.memory, *texts, options))


@memory.command()
@click.argument("unit", type=int)
def remove(unit: int) -> None:
    """Remove a unit, by the id that `search` shows."""
    with _open_memory() as store:
        if not store.remove(unit):
            raise click.ClickException(f"The memory has no unit {unit}.")


def _echo_matches(matches: list["Match"]) -> None:
    for unit, source, target, similarity in matches:
        click.echo(f"{unit}\t{similarity}%\t{one_line(source)}\t{one_line(target)}")


@contextmanager
def _open_memory() -> Iterator["Memory"]:
    from storage.memory import Memory

    with open_database() as database:
        yield Memory(database)
