"""What the commands share that run the pipeline in their own process, with no server."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from settings import Settings

if TYPE_CHECKING:
    from translation.request import Options
    from translation.service import Service

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, outer: outer(inner), decorators[::-1], command)


language_options = _together(
    click.option("--target", "-t", required=True, help="The translation's language, such as de."),
    click.option("--source", "-s", help="The original's language. Detected if left out."),
    click.option("--legal-system", help="IT-BZ by default."),
)
request_options = _together(
    language_options,
    click.option("--domain", help="Settles homonyms, such as 'labour law'."),
    click.option("--gender", type=click.Choice(["pair", "neutral", "source"])),
    click.option(
        "--person",
        "people",
        metavar="OFFICE=WHO",
        multiple=True,
        help="Who holds an office: woman, man or anyone. Can be repeated.",
    ),
    click.option(
        "--term",
        "terms",
        metavar="SOURCE=TARGET[=FORBIDDEN]",
        multiple=True,
        help="Outranks the glossaries. Can be repeated.",
    ),
    click.option("--reference", help="Your name for the text, kept in the log."),
    click.option("--html", is_flag=True, help="The text is HTML. Files go by their endings."),
    click.option("--json", "as_json", is_flag=True, help="Print the result as the API gives it."),
    click.option("--strict", is_flag=True, help="Exit with 3 for warnings too."),
)


def options_of(
    people: tuple[str, ...] = (), terms: tuple[str, ...] = (), **given: str | None
) -> "Options":
    """Under the same rules as in a request."""
    from marshmallow import ValidationError

    from api.access import Caller
    from api.schemas import OptionsSchema, options_from

    if not all("=" in one for one in people + terms):
        raise click.UsageError("Write --person OFFICE=WHO and --term SOURCE=TARGET.")
    lists = {
        "people": dict(one.rsplit("=", 1) for one in people),
        "terms": [
            {"source": source, "target": target, "forbidden": forbidden}
            for source, target, *forbidden in (one.split("=") for one in terms)
        ],
    }
    try:
        loaded = OptionsSchema().load(given | lists)
    except ValidationError as error:
        raise click.UsageError(str(error.messages)) from error
    return options_from(loaded, Caller(name="local", owner="local"))


@contextmanager
def open_service() -> Iterator["Service"]:
    from engines.base import EngineError
    from storage.database import StorageError
    from translation.request import RequestError
    from translation.service import Service

    try:
        with closing(Service(Settings.from_environment())) as service:
            yield service
    except RequestError as error:
        raise click.ClickException(f"{error.field}: {error}") from error
    except (EngineError, StorageError) as error:
        raise click.ClickException(str(error)) from error


def is_file(argument: str) -> bool:
    """So that a mistyped file name is an error, and not a text to translate."""
    from translation.documents import FORMATS

    path = Path(argument)
    with suppress(OSError):  # a text may be too long for a name
        return path.suffix.lower() in FORMATS or (bool(path.suffix) and path.is_file())
    return False


def read_file(path: Path) -> bytes:
    from translation.formats.base import BadFileError

    limit = Settings.from_environment().max_upload_bytes
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFileError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise BadFileError(f"The file has more than {limit:,} bytes.")
    return data


def read_text(argument: str) -> str:
    """The argument itself, or standard input for `-`."""
    from translation.formats.plain import decode

    data = sys.stdin.buffer.read() if argument == "-" else os.fsencode(argument)
    return decode(data)[0]
