"""`termbound corpus`"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.engines import LanguagePair
from settings import Settings

if TYPE_CHECKING:
    from engines.manifest import Pair

QUOTED = click.option("--quoted", is_flag=True, help="The TSV quotes cells, as Excel does.")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SHOWN = 10


@click.group()
def corpus() -> None:
    """Find the doubtful pairs of a parallel corpus, and write a person's revisions back."""


def _of_corpus(command: Callable[..., None]) -> Callable[..., None]:
    pair = click.option(
        "--pair", type=LanguagePair(), required=True, help="The second language is revised."
    )
    return click.argument("path", metavar="CORPUS", type=_FILE)(pair(QUOTED(command)))


def _new_file(suffix: str) -> Callable[[Any, Any, str | None], Path | None]:
    def check(_context: Any, _option: Any, name: str | None) -> Path | None:
        if name is None:
            return None
        if (path := Path(name)).exists():
            raise click.BadParameter(f"{path} exists, and may hold revisions. Name a new file.")
        if path.suffix.lower() != suffix or not path.parent.is_dir():
            raise click.BadParameter(f"Name a {suffix} file in a folder that exists.")
        return path

    return check


@contextmanager
def _named_errors() -> Iterator[None]:
    from engines.base import EngineError
    from glossaries.dictionaries import DictionaryError
    from training.tables import TableError
    from translation.request import RequestError

    try:
        yield
    except (DictionaryError, EngineError, OSError, RequestError, TableError) as error:
        raise click.ClickException(str(error)) from error


@corpus.command()
@_of_corpus
@click.option("--out", metavar="FILE.xlsx", callback=_new_file(".xlsx"), help="For the reviser.")
@click.option("--reviewed", type=_FILE, help="An earlier --out with revisions: learn from them.")
@click.option("--dictionary", type=_FILE, help="A Hunspell .dic or a word list.")
@click.option("--engine", help="A name or a folder.  [default: the newest for the languages]")
@click.option("--json", "as_json", is_flag=True, help="The whole ranking, for programs.")
def review(
    path: Path,
    pair: "Pair",
    quoted: bool,
    out: Path | None,
    reviewed: Path | None,
    as_json: bool,
    **means: Any,
) -> None:
    """Rank the pairs of a CORPUS by length, spelling, numbers and a model's estimate.

    CORPUS is a TMX, or a TSV or CSV whose columns are headed by their languages.
    """
    from training.review import tables, workbook
    from training.review.ranking import rank
    from training.review.survey import survey

    with _named_errors():
        rows = tables.read_corpus(path, pair, quoted=quoted)
        revisions = workbook.read_revisions(reviewed, rows, pair) if reviewed else {}
        doubts, left_out = survey(rows, pair, Settings.from_environment(), **means)
        ranking = rank(rows, doubts, revisions)
        if out:
            out.write_bytes(workbook.write(rows, pair, ranking, revisions))
    for note in left_out:
        click.echo(note, err=True)
    if as_json:
        pairs = [
            one._asdict() | {"row": one.row + 1, "source": source, "target": target}
            for one in ranking
            for source, target in [rows[one.row]]
        ]
        click.echo(json.dumps({"pairs": pairs}, indent=2))
        return
    for row, _, reasons in [] if out else ranking[:_SHOWN]:
        click.echo(f"Row {row + 1}. {' '.join(reasons)}\n  < {rows[row][0]}\n  > {rows[row][1]}")
    counts = Counter(doubt.signal for doubt in doubts if doubt.row not in revisions)
    found = ", ".join(f"{count} {signal}" for signal, count in counts.items()) or "none"
    click.echo(f"{len(rows)} pairs, {len(revisions)} read. Doubts: {found}.")
    click.echo(
        f"In {out}, write a better translation or `{workbook.UNCHANGED}` under `revision`."
        if out
        else "--out FILE.xlsx writes the whole ranking."
    )


@corpus.command()
@_of_corpus
@click.argument("reviewed", type=_FILE)
@click.option("--out", metavar="FILE.tsv", required=True, callback=_new_file(".tsv"))
def revise(path: Path, pair: "Pair", quoted: bool, reviewed: Path, out: Path) -> None:
    """Write the two languages of a CORPUS with the revisions from a REVIEWED workbook."""
    from training.held_out import write_table
    from training.review import tables, workbook

    with _named_errors():
        rows = tables.read_corpus(path, pair, quoted=quoted)
        revisions = workbook.read_revisions(reviewed, rows, pair)
        revised = [(one, revisions.get(row, other)) for row, (one, other) in enumerate(rows)]
        write_table(out, pair, revised)
    changed = sum(old != new for old, new in zip(rows, revised, strict=True))
    click.echo(f"Wrote {len(rows)} pairs to {out}, {changed} of them revised.")
