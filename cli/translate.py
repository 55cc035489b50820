"""`termbound translate`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.pipeline import is_file, open_service, options_of, read_file, read_text, request_options
from cli.violations import FAILED, exit_status, one_line, show_report, show_result

if TYPE_CHECKING:
    from translation.reports import Report
    from translation.request import Options
    from translation.results import Result
    from translation.translator import Translator


@click.command()
@click.argument("inputs", nargs=-1, metavar="[TEXT | FILE...]")
@request_options
@click.option("--engine", help="Instead of routing.")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="The translated file, or a folder for several. By default NAME.TARGET.EXT beside each.",
)
@click.option("--force", is_flag=True, help="Replace a translated file that exists.")
@click.option(
    "--layout",
    type=click.Choice(["same", "columns", "fill"]),
    help="For DOCX: in place, side by side, or into a two-language table's empty cells.",
)
@click.option("--comments", is_flag=True, help="Add violations as comments to DOCX, ODT or XLIFF.")
def translate(
    inputs: tuple[str, ...],
    html: bool,
    as_json: bool,
    strict: bool,
    output: Path | None,
    force: bool,
    layout: str | None,
    comments: bool,
    **given: Any,
) -> None:
    """Translate a text, standard input, or DOCX, ODT, XLIFF, HTML and TXT files.

    Violations go to standard error. Exits with 3 if one of them is an error, and with 1 if
    something could not be translated at all.
    """
    from translation.documents import translated_name
    from translation.request import RequestError

    options = options_of(**given)
    if not (inputs and all(map(is_file, inputs))):
        if output or layout or comments or any(map(is_file, inputs)):
            raise click.UsageError("Give either a text or files; -o and its like are for files.")
        with open_service() as service:
            text = read_text(" ".join(inputs) if inputs else "-")
            result = _translate_text(service.translator, text, options, html=html)
        if not as_json:
            translated = result.translations[0].text
            click.echo(translated.encode(), nl=not translated.endswith("\n"))
        sys.exit(exit_status([show_result(result, text, as_json=as_json)], strict=strict))

    if output and len(inputs) > 1 and not output.is_dir():
        raise click.UsageError("For several files, -o must be a folder that exists.")
    verdicts = []
    with open_service() as service:
        for path in map(Path, inputs):
            place = output or path.parent
            goal = place / translated_name(path.name, options.target) if place.is_dir() else place
            try:
                _refuse_loss(path, goal, force=force)
                report = _translate_file(service.translator, path, goal, options, layout, comments)
            except (RequestError, OSError) as error:
                click.echo(one_line(f"Error: {path}: {error}"), err=True)
            else:
                verdicts.append(show_report(report, str(goal), as_json=as_json))
    sys.exit(exit_status(verdicts, strict=strict) if len(verdicts) == len(inputs) else FAILED)


def _translate_text(
    translator: "Translator", text: str, options: "Options", *, html: bool
) -> "Result":
    from translation.markup import translate_markup
    from translation.request import Passage

    if html:
        return translate_markup(translator, [text], options)
    return translator.translate([Passage(text)], options)


def _refuse_loss(original: Path, goal: Path, *, force: bool) -> None:
    """An earlier translation may have been corrected by hand since."""
    if not goal.parent.is_dir():
        raise NotADirectoryError(f"There is no folder {goal.parent}.")
    if goal.exists() and goal.samefile(original):
        raise FileExistsError("The translation would replace the original.")
    if goal.is_file() and not force:
        raise FileExistsError(f"{goal} exists. Use --force to replace it.")


def _translate_file(
    translator: "Translator",
    original: Path,
    goal: Path,
    options: "Options",
    layout: str | None,
    comments: bool,
) -> "Report":
    from translation.documents import translate_document
    from translation.formats.base import Layout

    hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label=original.name, file=sys.stderr, hidden=hidden) as bar:
        translated = translate_document(
            translator,
            read_file(original),
            original.name,
            options,
            layout=Layout(layout) if layout else None,
            comments=comments,
            progress=lambda share: bar.update(round(100 * share) - bar.pos),
        )
    goal.write_bytes(translated.data)
    return translated.report
