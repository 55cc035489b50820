"""A language model's first drafts with no examples, and with the memory's 30 nearest by BM25.

    termbound engines add large http://gpu-host:8000/v1 --pair it:lld-valbadia
    python -m benchmarks.prompting large ladin DATA runs/ladin --pair it:lld-valbadia

It translates the sentences that the recipe holds out, and remembers those that it trains on.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cli.engines import LanguagePair
from cli.evaluate import score_line
from engines.base import Task
from engines.device import Hardware
from engines.loading import load_engine
from engines.manifest import Pair
from settings import Settings
from storage.database import Database
from storage.memory import Memory, MemoryUnit
from training.evaluation import compare
from training.held_out import Unit
from training.likelihood import find_engine
from training.preparation import prepare
from training.recipe import Recipe, load_recipe
from training.splits import read_test_sets
from translation.request import DEFAULT_LEGAL_SYSTEM


def training_units(recipe: Recipe, data: Path, run: Path, pair: Pair) -> list[MemoryUnit]:
    prepared = prepare(recipe, data, run)
    return [
        MemoryUnit(
            texts={tag: "".join(side).strip() for tag, side in zip(tags, one.sides, strict=True)},
            legal_system=DEFAULT_LEGAL_SYSTEM,
        )
        for corpus in recipe.corpora
        if set(tags := recipe.languages_of(corpus)) == set(pair)
        for one in prepared[corpus.name]
    ]


def translate(name: str, memory: Memory, units: Sequence[Unit], pair: Pair) -> dict[str, list[str]]:
    """With two systems that need no model, to show what the model adds."""
    bare = [Task(text=unit[pair[0]], source=pair[0], target=pair[1]) for unit in units]
    nearest = partial(memory.examples, source=pair[0], target=pair[1])
    helped = [
        replace(task, examples=partial(nearest, task.text, legal_system=DEFAULT_LEGAL_SYSTEM))
        for task in bare
    ]
    entry = find_engine(name, Settings.from_environment().home)
    with closing(load_engine(entry, Hardware(deadline_seconds=24 * 3600))) as engine:
        return {
            "zero-shot": [draft.text for draft in engine.draft(bare)],
            "BM25 examples": [draft.text for draft in engine.draft(helped)],
            "the source, copied": [task.text for task in bare],
            "the nearest example": [(task.examples() or [("", "")])[0][1] for task in helped],
        }


@click.command(help=__doc__)
@click.argument("engine")
@click.argument("recipe")
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("run", type=click.Path(path_type=Path))
@click.option("--pair", type=LanguagePair(), required=True)
@click.option("--sentences", default=175, show_default=True)
@click.option("--verbose", is_flag=True, help="Show the translations.")
def main(
    engine: str, recipe: str, data: Path, run: Path, pair: Pair, sentences: int, verbose: bool
) -> None:
    plan = load_recipe(recipe)
    units = read_test_sets(plan, data, run)["held-out"][:sentences]
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        memory = Memory(database)
        print(f"{memory.add(training_units(plan, data, run, pair))} pairs in the memory")
        systems = translate(engine, memory, units, pair)
    references = [unit[pair[1]] for unit in units]
    comparison = compare(references, list(systems.items()), ("bleu", "chrf"))
    for (name, texts), scores in zip(systems.items(), comparison.scores, strict=True):
        copies = sum(map(str.__eq__, texts, systems["the source, copied"]))
        print(f"{name}: {score_line(scores)}; {copies} of {len(texts)} are the source")
    for row in zip(references, *systems.values(), strict=True) if verbose else ():
        print(*row, sep=" | ")


if __name__ == "__main__":
    main()
