"""How well `corpus review` ranks the rows that revisers went on to change.

    python -m benchmarks.corpus_review UNREVISED REVISED --pair en:it --dictionary it_IT.dic

The two tables have the same rows in the same order.
"""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from cli.engines import LanguagePair
from engines.manifest import Pair
from settings import Settings
from training.held_out import Row
from training.review.doubts import Doubt, Signal
from training.review.ranking import rank
from training.review.survey import survey
from training.review.tables import read_corpus

_FOLDS = 5
_ROUND = 100  # rows that are read before the rest is ranked again


def report(title: str, by_row: Mapping[int, float], changed: Sequence[bool]) -> None:
    """AUC is the chance that a changed row outranks an unchanged one."""
    truth = np.array(changed)
    scores = np.array([by_row.get(row, 0) for row in range(len(truth))])
    others = np.sort(scores[~truth])
    below = sum(np.searchsorted(others, scores[truth], side) for side in ("left", "right"))
    wins = np.asarray(below) / 2 / len(others)
    interval = 1.96 * wins.std() / len(wins) ** 0.5
    order = np.argsort(-scores, kind="stable")[: len(by_row)]
    tops = sorted({min(top, len(order)) for top in (_ROUND, int(truth.sum()))})
    precisions = ", ".join(f"{truth[order[:top]].mean():.0%} of the first {top}" for top in tops)
    print(f"{title}: AUC {wins.mean():.2f} ± {interval:.2f}; changed: {precisions}")


def cross_validated(
    rows: Sequence[Row], doubts: Sequence[Doubt], revised: Sequence[str]
) -> dict[int, float]:
    """Each row's odds when the other folds have been read."""
    order = random.Random(0).sample(range(len(rows)), len(rows))
    odds: dict[int, float] = {}
    for fold in range(_FOLDS):
        read = {row: revised[row] for at, row in enumerate(order) if at % _FOLDS != fold}
        odds |= {one.row: one.odds for one in rank(rows, doubts, read)}
    return odds


def reading_order(
    rows: Sequence[Row], doubts: Sequence[Doubt], revised: Sequence[str]
) -> dict[int, float]:
    """A reviser reads from the top, round by round. No row is ranked with its own revision."""
    read: dict[int, str] = {}
    while ranking := rank(rows, doubts, read):
        read |= {one.row: revised[one.row] for one in ranking[:_ROUND]}
    return {row: len(rows) - place for place, row in enumerate(read)}


@click.command(help=__doc__)
@click.argument("tables", nargs=2, type=click.Path(exists=True, path_type=Path))
@click.option("--pair", type=LanguagePair(), required=True)
@click.option("--dictionary", type=click.Path(exists=True, path_type=Path))
@click.option("--engine")
def main(tables: tuple[Path, Path], pair: Pair, **means: Any) -> None:
    rows, later = (read_corpus(path, pair) for path in tables)
    revised = [target for _, target in later]
    changed = [row[1] != text for row, text in zip(rows, revised, strict=True)]
    doubts, left_out = survey(rows, pair, Settings.from_environment(), **means)
    print(*left_out, f"{sum(changed)} of {len(rows)} rows changed", sep="\n")
    for signal in Signal:
        if own := {doubt.row: doubt.strength for doubt in doubts if doubt.signal is signal}:
            share = np.mean([changed[row] for row in own])
            report(f"{signal} ({len(own)} rows, {share:.0%} changed)", own, changed)
    report("the longest first", {one.row: one.odds for one in rank(rows, [], {})}, changed)
    report("the first ranking", {one.row: one.odds for one in rank(rows, doubts, {})}, changed)
    report(f"{_FOLDS}-fold cross-validation", cross_validated(rows, doubts, revised), changed)
    order = reading_order(rows, doubts, revised)
    report(f"ranked again every {_ROUND} rows", order, changed)
    fifth = list(order)[: len(rows) // 5]
    print(f"  the first fifth holds {sum(changed[row] for row in fifth) / sum(changed):.0%}")


if __name__ == "__main__":
    main()
