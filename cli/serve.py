"""`termbound serve`."""

import click

from cli.home import open_database
from settings import Settings

_HOW_TO_SIGN_IN = """\
There is no key yet. This machine may translate without one; all else needs signing in.
Make a key with

    termbound keys create admin --role admin

and enter it at {url}/signin"""


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Serve the form and the API."""
    from cli.server import Server, StartError, listen
    from storage.keys import Keys

    settings = Settings.from_environment()
    with open_database(create=True) as database:
        has_keys = any(not key.revoked for key in Keys(database).all())
    try:
        listener = listen(host, port)
        url = _url(*listener.getsockname()[:2])
        lines = [f"Termbound is ready at {url}"]
        if not (has_keys or settings.oidc_issuer):
            lines.append(_HOW_TO_SIGN_IN.format(url=url))
        Server(settings, listener, on_ready=lambda: click.echo("\n".join(lines))).run()
    except StartError as error:
        raise click.ClickException(str(error)) from error


def _url(address: str, port: int) -> str:
    host = "localhost" if address in ("0.0.0.0", "::") else address
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
