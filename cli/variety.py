"""`termbound variety`"""

from pathlib import Path

import click

from cli.corpus import QUOTED


@click.group()
def variety() -> None:
    """Classifiers that tell a language's varieties apart, for `evaluate --variety`."""


@variety.command()
@click.argument(
    "tables",
    metavar="TABLE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="The classifier, as JSON.",
)
@click.option("--column", "headings", multiple=True, help="A variety's heading. Repeatable.")
@QUOTED
def train(tables: tuple[Path, ...], out: Path, headings: tuple[str, ...], quoted: bool) -> None:
    """Learn from each TABLE's columns that are headed by variety tags, such as pt-PT and pt-BR.

    A table is TSV or CSV, plain or gzipped. Its rows need not be translations of each other.
    """
    from training.tables import TableError
    from training.variety import Classifier, VarietyError
    from training.variety_tables import read_varieties

    if out.exists() and any(map(out.samefile, tables)):
        raise click.UsageError(f"--out would replace the table {out}.")
    try:
        texts = read_varieties(tables, headings, quoted=quoted)
        Classifier.train(texts).save(out)
    except (OSError, TableError, VarietyError) as error:
        raise click.ClickException(str(error)) from error
    counts = ", ".join(f"{len(own):,} texts in {name}" for name, own in texts.items())
    click.echo(f"Wrote {out}, from {counts}.")
