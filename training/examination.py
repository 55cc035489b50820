"""Scores a finished run on its recipe's test sets, through the pipeline that users get."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engines.notation import plain_typography
from training.bench import bare_home, open_bench
from training.evaluation import Score, compare
from training.recipe import Direction, Recipe
from training.splits import read_test_sets
from translation.request import Options

_NAME = "examined"


class Result(NamedTuple):
    test: str
    direction: Direction
    sentences: int
    copying: dict[str, Score]  # of the source, left as it is
    engine: dict[str, Score]


def examine(recipe: Recipe, engine: Path, *, data: Path, run: Path) -> Iterator[Result]:
    """Sources, references and translations are left in the run's `tests`, for `evaluate`."""
    if not (tests := read_test_sets(recipe, data, run)):
        return
    with bare_home(_NAME, engine) as settings, open_bench(settings) as bench:
        for name, units in tests.items():
            for source, target in recipe.trained_directions:
                if not (rows := [(u[source], u[target]) for u in units if u[source] and u[target]]):
                    continue
                sources, references = zip(*rows, strict=True)
                options = Options(source=source, target=target, engine=_NAME, gender="source")
                # The references have the model's apostrophes and quotation marks too.
                texts = list(map(plain_typography, bench.translate(sources, options)[1]))
                folder = run / "tests" / name / f"{source}_{target}"
                _write(folder, source=sources, reference=references, translation=texts)
                systems = [("copy", sources), (_NAME, texts)]
                scores = compare(references, systems, ("bleu", "chrf")).scores
                yield Result(name, (source, target), len(rows), *scores)


def _write(folder: Path, **files: Sequence[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
