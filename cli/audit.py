"""`termbound audit`"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from cli.home import open_database
from settings import Settings
from terminology.violations import Kind

if TYPE_CHECKING:
    from storage.log import ViolationLog

_DAY = click.DateTime(["%Y-%m-%d"])
_FORMATS = ["csv", "jsonl", "xlsx"]


@click.group()
def audit() -> None:
    """Verify, export and erase the violation log."""


@audit.command()
@click.option(
    "--head",
    "saved_head",
    metavar="ENTRY:HASH",
    help="What `audit head` printed earlier. The log must still hold that entry.",
)
def verify(saved_head: str | None) -> None:
    """Check the hash chain. Fails naming the first altered or missing entry."""
    from storage.log_chain import BrokenChainError, Head

    witnessed = None
    if saved_head is not None:
        if not (parts := re.fullmatch(r"([0-9]{1,19}):([0-9a-f]{64})", saved_head.strip())):
            raise click.BadParameter("It is not what `audit head` prints.", param_hint="--head")
        witnessed = Head(int(parts[1]), parts[2])
    with _open_log() as log:
        try:
            intact = log.verify(witnessed=witnessed)
        except BrokenChainError as error:
            raise click.ClickException(str(error)) from error
    click.echo(f"All {intact.entry:,} entries are intact. Head: {intact}")


@audit.command()
def head() -> None:
    """Print the chain's last entry, to keep out of this server's reach."""
    with _open_log() as log:
        click.echo(str(log.head()))


@audit.command()
@click.option(
    "--output", "-o", type=click.File("wb"), default="-", help="Default: standard output."
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMATS),
    help="Default: as the output's name ends, else csv.",
)
@click.option("--since", type=_DAY, help="The first day, in UTC.")
@click.option("--until", type=_DAY, help="The last day, in UTC.")
@click.option("--search", default="", help="Words that must all occur.")
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="Only this kind.")
@click.option("--caller", help="Only this key's or office's.")
@click.option("--concept", help="Only this concept's.")
def export(
    output: BinaryIO,
    format_name: str | None,
    since: datetime | None,
    until: datetime | None,
    search: str,
    **values: str | None,
) -> None:
    """Write violations to a file, newest first."""
    from storage import log_export
    from storage.log_queries import Selection

    selection = Selection(
        values={name: value for name, value in values.items() if value},
        search=search,
        since=since.date() if since else None,
        until=until.date() if until else None,
    )
    ending = Path(str(getattr(output, "name", ""))).suffix[1:].lower()
    format_name = format_name or (ending if ending in _FORMATS else "csv")
    with _open_log() as log:
        try:
            content = log_export.export(log.queries, selection, format_name)
        except log_export.ExportTooLargeError as error:
            raise click.ClickException(str(error)) from error
        output.writelines(content)


@audit.command()
@click.option(
    "--older-than",
    "days",
    metavar="DAYS",
    type=click.IntRange(0, 36_500),
    help="Default: TERMBOUND_SENTENCE_DAYS. With 0, every sentence is erased.",
)
def erase(days: int | None) -> None:
    """Erase old sentences and documents now, as the server does. Terms and the chain remain."""
    from storage.jobs import JobStore

    age = timedelta(days=Settings.from_environment().sentence_days if days is None else days)
    with open_database() as database:
        documents = JobStore(database).erase_older_than(age)
    with _open_log(days) as log:
        click.echo(f"Erased the sentences of {log.erase_expired():,} violations.")
    click.echo(f"Erased {documents:,} documents.")


@contextmanager
def _open_log(days: int | None = None) -> Iterator["ViolationLog"]:
    from storage.log import ViolationLog

    if days is None:
        days = Settings.from_environment().sentence_days
    with open_database() as database:
        yield ViolationLog(database, sentence_days=days)
