"""`termbound check`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.pipeline import is_file, open_service, options_of, read_file, read_text, request_options
from cli.violations import exit_status, show_report, show_result

if TYPE_CHECKING:
    from translation.request import Options
    from translation.results import Result
    from translation.translator import Translator


@click.command()
@click.argument("translation", default="-")
@click.option(
    "--original",
    metavar="TEXT | FILE",
    help="Without it, only the checks that need none are run, unless the file has both languages.",
)
@request_options
def check(
    translation: str, original: str | None, html: bool, as_json: bool, strict: bool, **given: Any
) -> None:
    """Check anyone's translation: a text, standard input, or a file.

    Violations go to standard error. Exits with 3 if one of them is an error.
    """
    from translation.documents import check_document

    options = options_of(**given)
    if original is not None and is_file(original) != is_file(translation):
        raise click.UsageError("Give both the original and the translation as files, or neither.")
    with open_service() as service:
        if is_file(translation):
            files = _named(translation), _named(original) if original else None
            report = check_document(service.translator, *files, options)
            verdict = show_report(report, translation, as_json=as_json)
        else:
            source = None if original is None else read_text(original)
            result = _check_text(service.translator, source, read_text(translation), options, html)
            verdict = show_result(result, source or "", as_json=as_json)
    sys.exit(exit_status([verdict], strict=strict))


def _named(path: str) -> tuple[bytes, str]:
    return read_file(Path(path)), path


def _check_text(
    translator: "Translator", source: str | None, target: str, options: "Options", html: bool
) -> "Result":
    from translation.markup import check_markup
    from translation.request import Passage

    if html:
        return check_markup(translator, None if source is None else [source], [target], options)
    return translator.check(None if source is None else [Passage(source)], [target], options)
