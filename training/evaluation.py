"""Scores translations against a reference: by sacrebleu, and by their variety and spelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest

from terminology.checks.spelling import Dictionary, pass_rate
from training.variety import Yardstick

METRICS = {"bleu": BLEU, "chrf": CHRF, "ter": TER}
LEVEL = 0.05

System = tuple[str, Sequence[str]]  # its name, and its translation of each line
Figures = dict[str, Any]  # by their names in JSON


@dataclass(frozen=True)
class Score:
    value: float
    interval: float  # half the width of the 95% interval
    p_value: float | None  # of the difference from the first system
    significant: bool


@dataclass(frozen=True)
class Comparison:
    scores: list[dict[str, Score]]  # for each system, by metric
    signatures: dict[str, str]


@dataclass(frozen=True)
class LanguageMeasures:
    """Each is taken only if its means is given."""

    yardstick: Yardstick | None
    dictionary: Dictionary | None

    def of(self, texts: Sequence[str]) -> Figures:
        figures: Figures = {}
        if self.yardstick:
            share = self.yardstick.share(texts)
            figures["vid"] = share / self.yardstick.reference_share
            figures |= {"variety": self.yardstick.variety, "variety_share": 100 * share}
        if self.dictionary:
            figures["spellcheck"] = pass_rate(texts, self.dictionary)
        return figures


def compare(
    references: Sequence[str], systems: Sequence[System], metrics: Sequence[str] = tuple(METRICS)
) -> Comparison:
    scorers = {name: METRICS[name](references=[references]) for name in metrics}
    signatures, table = PairedTest(list(systems), scorers, None, test_type="bs")()
    scores: list[dict[str, Score]] = [{} for _ in systems]
    for name, title in zip(metrics, signatures, strict=True):
        for own, result in zip(scores, table[title], strict=True):
            # sacrebleu gives two identical systems its smallest p-value.
            differs = result.score != table[title][0].score
            significant = differs and bool(result.p_value < LEVEL)
            own[name] = Score(float(result.score), float(result.ci), result.p_value, significant)
    return Comparison(scores, dict(zip(metrics, map(str, signatures.values()), strict=True)))
