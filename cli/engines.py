"""`termbound engines`"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from settings import Settings

if TYPE_CHECKING:
    from engines.catalogue import Catalogue
    from engines.installation import Added
    from engines.manifest import Pair, Use


@click.group()
def engines() -> None:
    """Add, list and remove translation engines. A running server follows at once."""


class LanguagePair(click.ParamType[Any]):
    name = "SOURCE:TARGET"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from glossaries.languages import language_tag

        tags = tuple(map(language_tag, str(value).split(":")))
        if len(tags) != 2 or not all(tags) or tags[0] == tags[1]:
            self.fail(f"{value!r} is not two languages, such as it:de.", param, ctx)
        return tags


def use_of(
    pairs: tuple["Pair", ...],
    legal_systems: tuple[str, ...],
    domains: tuple[str, ...],
    *,
    escalation: bool = False,
) -> "Use":
    """With the names spelt as requests are read."""
    from engines.manifest import Use
    from glossaries.vocabulary import domain_name, legal_system_name

    return Use(
        pairs=tuple(dict.fromkeys(pairs)),
        legal_systems=tuple(filter(None, map(legal_system_name, legal_systems))),
        domains=tuple(filter(None, map(domain_name, domains))),
        escalation=escalation,
    )


@contextmanager
def open_catalogue() -> Iterator["Catalogue"]:
    from engines.base import EngineError
    from engines.catalogue import Catalogue

    try:
        yield Catalogue(Settings.from_environment().home / "engines")
    except (EngineError, OSError) as error:
        raise click.ClickException(str(error)) from error


def _request_options(_context: click.Context, _option: click.Parameter, value: str | None) -> Any:
    try:
        return json.loads(value or "{}") | {}
    except (TypeError, ValueError):
        raise click.BadParameter("Write a JSON object, such as '{\"seed\": 1}'.") from None


@engines.command()
@click.argument("name")
@click.argument("source")
@click.option("--pair", "pairs", type=LanguagePair(), multiple=True, help="Can be repeated.")
@click.option("--legal-system", "systems", multiple=True, help="Only for requests in this one.")
@click.option("--domain", "domains", multiple=True, help="Only for requests in this one.")
@click.option("--escalation", is_flag=True, help="Only for sentences that others leave flagged.")
@click.option("--model", help="Server: which of its models, if it has several.")
@click.option("--key-variable", help="Server: the environment variable that holds its key.")
@click.option(
    "--concurrency", type=click.IntRange(1, 512), help="Server: requests at once.  [default: 8]"
)
@click.option(
    "--timeout",
    "timeout_seconds",
    type=click.FloatRange(0, 3600, min_open=True),
    help="Server: seconds for one sentence.  [default: 120]",
)
@click.option(
    "--request-options",
    "options",
    metavar="JSON",
    callback=_request_options,
    help="Server: further members of each request.",
)
def add(
    name: str,
    source: str,
    pairs: tuple["Pair", ...],
    systems: tuple[str, ...],
    domains: tuple[str, ...],
    escalation: bool,
    **server: Any,
) -> None:
    """Add an engine, or replace the one of that NAME.

    SOURCE is a hub name, a folder, or the address of an OpenAI-compatible server.
    """
    from engines.installation import add_model, add_server
    from engines.manifest import Server

    use = use_of(pairs, systems, domains, escalation=escalation)
    given = {option: value for option, value in server.items() if value}
    with open_catalogue() as catalogue:
        if re.match("https?://", source, re.IGNORECASE):
            added = add_server(catalogue, name, Server(url=source, **given), use)
        elif given:
            raise click.UsageError("The options marked `Server` need an address as SOURCE.")
        else:
            added = add_model(catalogue, name, source, use)
    _describe(added)


@engines.command("list")
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def list_(as_json: bool) -> None:
    """Show the engines, the newest first."""
    from dataclasses import asdict

    from engines.manifest import pair_names

    with open_catalogue() as catalogue:
        entries = catalogue.entries()
    if as_json:
        listed = [asdict(entry.manifest) | {"version": entry.version} for entry in entries]
        click.echo(json.dumps({"engines": listed}, indent=2))
        return
    for entry in entries:
        one = entry.manifest
        click.echo(f"{entry.name}@{entry.version}  {pair_names(one.pairs)}  {describe_use(one)}")
        click.echo("  " + ", ".join(filter(None, (one.family, one.origin, one.licence))))


@engines.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an engine. Requests that it is working on are finished."""
    with open_catalogue() as catalogue:
        catalogue.remove(name)
    click.echo(f"Removed {name}.")


def describe_use(use: "Use") -> str:
    what = "flagged sentences" if use.escalation else "requests"
    limits = " and ".join(filter(None, map(" or ".join, (use.legal_systems, use.domains))))
    return f"for {what} in {limits}" if limits else f"for all {what}"


def _describe(added: "Added") -> None:
    from engines.manifest import pair_names

    manifest = added.manifest
    pairs = pair_names(manifest.pairs)
    click.echo(f"Added {manifest.name} ({manifest.family}), {pairs}, {describe_use(manifest)}.")
    for sentence, translation in added.trials:
        click.echo(f"  {sentence}\n→ {translation}")
    click.echo(f"Licence: {manifest.licence or 'not stated; check it with the maker of the model'}")
    if re.search(r"(?i)\bnc\b|non-?commercial", manifest.licence):
        click.echo("This licence forbids commercial use.", err=True)
    if added.stated and not set(manifest.pairs) <= set(added.stated):
        click.echo(f"The model says it was trained for {pair_names(added.stated)} only.", err=True)
