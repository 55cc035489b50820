"""`termbound keys`"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from cli.home import open_database

if TYPE_CHECKING:
    from storage.keys import Key, Keys

_WHO = ("woman", "man", "anyone")


@click.group()
def keys() -> None:
    """Create, list and revoke the keys that programs and people sign in with."""


def _people(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    people = tuple((office.strip(), who) for office, _, who in (v.rpartition("=") for v in values))
    if not all(office and who in _WHO for office, who in people):
        raise click.BadParameter(f"Write OFFICE=WHO, where WHO is one of {', '.join(_WHO)}.")
    return people


@keys.command()
@click.argument("name")
@click.option(
    "--role",
    "roles",
    type=click.Choice(["translator", "terminologist", "auditor", "admin"]),
    multiple=True,
    required=True,
    help="What the key may do. Repeat it for several roles.",
)
@click.option("--legal-system", help="For requests that name none, such as AT.")
@click.option("--domain", help="For requests that name none, such as 'labour law'.")
@click.option(
    "--gender",
    type=click.Choice(["pair", "neutral", "source"]),
    help="For requests that name none.",
)
@click.option(
    "--person",
    "people",
    metavar="OFFICE=WHO",
    multiple=True,
    callback=_people,
    help="Who holds an office, such as sindaco=woman. Can be repeated.",
)
@click.option(
    "--on-flagged",
    type=click.Choice(["mark", "refuse", "pass"]),
    default="mark",
    show_default=True,
    help="What DeepL and LibreTranslate clients get for flagged text.",
)
def create(
    name: str,
    roles: tuple[str, ...],
    people: tuple[tuple[str, str], ...],
    on_flagged: str,
    **options: str | None,
) -> None:
    """Print a new key. It is shown only this once.

    NAME appears in the violation log: name a system or an office, not a person.
    """
    from storage.keys import Defaults, OnFlagged, Role

    defaults = Defaults(**options, people=people, on_flagged=OnFlagged(on_flagged))
    with _open_keys(create=True) as store:
        click.echo(store.create(name, *map(Role, roles), defaults=defaults))


@keys.command("list")
def list_keys() -> None:
    """Show every key's name, roles and defaults."""
    from rich.console import Console
    from rich.table import Column, Table

    headings = ["name", "roles", "defaults", "flagged text", "created", "revoked"]
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    with _open_keys() as store:
        for key in store.all():
            table.add_row(*_cells(key))
    console = Console(markup=False, emoji=False)
    if not console.is_terminal:
        console.width = 1000  # one line a key, for grep
    console.print(table)


@keys.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Refuse a key from now on, and sign out the browsers that used it."""
    with _open_keys() as store:
        store.revoke(name)
    click.echo(f"Revoked {name}.")


@contextmanager
def _open_keys(*, create: bool = False) -> Iterator["Keys"]:
    from storage.keys import KeyNameError, Keys

    with open_database(create=create) as database:
        try:
            yield Keys(database)
        except KeyNameError as error:
            raise click.ClickException(str(error)) from error


def _cells(key: "Key") -> list[str]:
    defaults = key.defaults
    options = [defaults.legal_system, defaults.domain, defaults.gender]
    return [
        key.name,
        ", ".join(sorted(key.roles)),
        ", ".join([*filter(None, options), *map("=".join, defaults.people)]),
        defaults.on_flagged,
        key.created[:10],
        (key.revoked or "")[:10],
    ]
