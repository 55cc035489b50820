"""`termbound adapt`"""

import json
import logging
import os
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.engines import LanguagePair, describe_use, use_of
from cli.evaluate import score_line, scores_as_json
from settings import Settings

if TYPE_CHECKING:
    from engines.manifest import Pair
    from training.adaptation import Outcome, Plan

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NOT_BETTER = 3


@click.command()
@click.argument("memory", type=_FILE)
@click.option("--domain", "domains", multiple=True, help="Route requests in this one to it.")
@click.option("--legal-system", "systems", multiple=True, help="Only those in this one.")
@click.option("--name", help="The new engine's.  [default: the domain's, or the file's]")
@click.option(
    "--pair", "pairs", type=LanguagePair(), multiple=True, help="[default: both directions]"
)
@click.option(
    "--from", "base", help="An engine, a hub name or a folder.  [default: the pair's own engine]"
)
@click.option("--replay", type=_FILE, multiple=True, help="A TMX of general text, to mix in.")
@click.option("--tokens", type=click.IntRange(1), help="To train on.  [default: three passes]")
@click.option("--threads", default=os.cpu_count() or 1, type=click.IntRange(1), help="On a CPU.")
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def adapt(
    memory: Path,
    domains: tuple[str, ...],
    systems: tuple[str, ...],
    name: str | None,
    pairs: tuple["Pair", ...],
    as_json: bool,
    **training: Any,
) -> None:
    """Train an engine on a MEMORY in TMX, and add it if it beats the current one.

    Ctrl-C ends the training early, and what it has learnt by then is tested. Exits with 3 if the
    new engine is not significantly better.
    """
    from engines.base import EngineError
    from training.recipe import RecipeError
    from translation.request import RequestError

    try:
        from training import adaptation
    except ModuleNotFoundError as error:
        cause = f"Adapting needs {error.name}. Install Termbound with its extra `train`."
        raise click.ClickException(cause) from error
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    use = use_of(pairs, systems, domains)
    name = name or re.sub(r"[\W_]+", "-", next(iter(use.domains), memory.stem)).strip("-")
    plan = adaptation.Plan(name=name, memory=memory, use=use, **training)
    try:
        with redirect_stdout(sys.stderr):  # the trainer's progress bar
            outcome = adaptation.adapt(plan, Settings.from_environment())
    except (EngineError, RecipeError, RequestError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(json.dumps(_as_json(plan, outcome), indent=2) if as_json else _told(plan, outcome))
    sys.exit(0 if outcome.registered else _NOT_BETTER)


def _as_json(plan: "Plan", outcome: "Outcome") -> dict[str, object]:
    trials = [
        {
            "pair": trial.pair,
            "current": {"name": trial.current_engine} | scores_as_json(trial.current),
            "adapted": {"name": plan.name} | scores_as_json(trial.adapted),
        }
        for trial in outcome.trials
    ]
    return vars(outcome) | {"trials": trials, "registered": outcome.registered}


def _told(plan: "Plan", outcome: "Outcome") -> str:
    from engines.manifest import pair_names

    lines = [f"{outcome.units} units: {outcome.trained_on} trained on, {outcome.held_out} held out"]
    for trial in outcome.trials:
        lines += [
            f"{pair_names((trial.pair,))}, against {trial.current_engine}",
            f"  current  {score_line(trial.current)}",
            f"  adapted  {score_line(trial.adapted)}",
        ]
    if outcome.registered:
        lines.append(
            f"Added {plan.name}, {pair_names(outcome.registered)}, {describe_use(plan.use)}."
        )
    else:
        lines.append("It is not significantly better, so nothing was changed.")
    return "\n".join(lines)
