"""`termbound serve`."""

import click

from settings import Settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Serve the form and the API."""
    from cli.server import Server

    Server(Settings.from_environment(), host, port).run()
