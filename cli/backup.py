"""`termbound backup`"""

from datetime import UTC, datetime
from pathlib import Path

import click

from cli.home import open_database


@click.command()
@click.argument("destination", type=click.Path(path_type=Path), required=False)
def backup(destination: Path | None) -> None:
    """Copy all state to a new folder, also while the server runs.

    To restore, stop the server and put that folder in the place of TERMBOUND_HOME.
    """
    from storage.backup import BackupError, back_up

    destination = destination or Path(f"termbound-{datetime.now(UTC):%Y%m%d-%H%M%S}")
    with open_database() as database:
        try:
            back_up(database, destination)
        except BackupError as error:
            raise click.ClickException(str(error)) from error
    click.echo(destination)
