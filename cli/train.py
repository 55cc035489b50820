"""`termbound train`."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from training.recipe import RecipeError, load_recipe

if TYPE_CHECKING:
    from training.examination import Result

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("recipe")
@click.option("--data", required=True, type=_FOLDER, help="Where the recipe's corpora are.")
@click.option(
    "--run",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where checkpoints and the engine go.  [default: runs/RECIPE]",
)
@click.option("--from", "start_from", help="An engine's folder to train further, or `bundled`.")
@click.option(
    "--tokens", type=click.IntRange(1), help="Target tokens in all, instead of the recipe's."
)
@click.option(
    "--corpus", "corpora", multiple=True, help="Use only this corpus of the recipe. Repeatable."
)
@click.option("--threads", default=os.cpu_count() or 1, type=click.IntRange(1), help="On a CPU.")
def train(
    recipe: str,
    data: Path,
    run: Path | None,
    start_from: str | None,
    tokens: int | None,
    corpora: tuple[str, ...],
    threads: int,
) -> None:
    """Train an engine by a RECIPE: a TOML file, or the name of a shipped one.

    Stop it with Ctrl-C at any time; the same command resumes. A finished run is scored on the
    recipe's test sets.
    """
    from engines.base import EngineError
    from engines.catalogue import BUNDLED
    from engines.manifest import Manifest

    try:
        from training import trainer
        from training.examination import examine
    except ModuleNotFoundError as error:
        cause = f"Training needs {error.name}. Install Termbound with its extra `train`."
        raise click.ClickException(cause) from error
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    start = BUNDLED if start_from == "bundled" else Path(start_from) if start_from else None
    try:
        loaded = load_recipe(recipe).using(corpora).lasting(tokens)
        folder = run or Path("runs", loaded.name)
        engine = trainer.train(loaded, data=data, run=folder, start_from=start, threads=threads)
        if Manifest.read(engine).trained_tokens >= loaded.schedule.target_tokens:
            for result in examine(loaded, engine, data=data, run=folder):
                click.echo(_report(result))
    except (RecipeError, EngineError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(engine)


def _report(result: "Result") -> str:
    scores = (
        f"{title} {result.engine[metric].value:.1f} ± {result.engine[metric].interval:.1f}"
        f" (copying {result.copying[metric].value:.1f})"
        for metric, title in (("bleu", "BLEU"), ("chrf", "chrF"))
    )
    direction = "→".join(result.direction)
    return f"{result.test}, {direction}, {result.sentences} sentences: {', '.join(scores)}"
