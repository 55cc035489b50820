"""An administration's own sentence pairs: read, cleaned, and split for training and testing."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from terminology.grammar import primary
from training.corpus import clean, letters
from training.recipe import RecipeError
from translation.tmx import read_tmx

Row = tuple[str, str]
Unit = Mapping[str, str]  # by language

FEWEST_PAIRS = 500
_TEST_SHARE, _FEWEST_TESTS, _MOST_TESTS = 0.1, 100, 1000
_NEAR = 90  # percent of characters


class Split(NamedTuple):
    train: list[Row]
    test: list[Row]


def read_units(path: Path) -> list[Unit]:
    return [unit.texts for unit in read_tmx(path.read_bytes(), "")]


def main_languages(units: Sequence[Unit]) -> tuple[str, str]:
    languages = (sorted({primary(tag) for tag in unit}) for unit in units)
    if not (counts := Counter(pair for own in languages for pair in combinations(own, 2))):
        raise RecipeError("The memory has no unit with text in two languages.")
    return counts.most_common(1)[0][0]


def cleaned_rows(units: Sequence[Unit], languages: tuple[str, str]) -> list[Row]:
    rows = ([_text(unit, language) for language in languages] for unit in units)
    sides = (pair.sides for pair in clean(row for row in rows if all(row)))
    return [("".join(first).strip(), "".join(second).strip()) for first, second in sides]


def split(rows: Sequence[Row]) -> Split:
    """The same sentences are held out on every run. Their near-copies are not trained on."""
    if len(rows) < FEWEST_PAIRS:
        raise RecipeError(f"Only {len(rows)} distinct pairs are usable; {FEWEST_PAIRS} are needed.")
    ordered = sorted(rows, key=lambda row: lot(letters(row[0])))
    count = min(_MOST_TESTS, max(_FEWEST_TESTS, int(len(rows) * _TEST_SHARE)))
    test, train = ordered[:count], without_near_copies(ordered[count:], ordered[:count])
    if len(train) < count:
        raise RecipeError("The memory's sentences are too much alike to hold any out for a test.")
    return Split(train, test)


def lot(name: str) -> bytes:
    """An order that looks random, and that does not depend on what else is drawn."""
    return hashlib.sha256(name.encode()).digest()


def without_near_copies(rows: Sequence[Row], of: Sequence[Row]) -> list[Row]:
    held = [[letters(row[side]) for row in of] for side in (0, 1)]
    return [
        row
        for row in rows
        if not any(
            process.extractOne(letters(text), others, scorer=fuzz.ratio, score_cutoff=_NEAR)
            for text, others in zip(row, held, strict=True)
        )
    ]


def write_table(path: Path, languages: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in (languages, *rows)), encoding="utf-8")


def _text(unit: Unit, language: str) -> str:
    own = (text for tag, text in unit.items() if primary(tag) == language)
    return " ".join((unit.get(language) or next(own, "")).split())
