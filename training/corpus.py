"""Reading and cleaning parallel text."""

import csv
import gzip
import random
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal

from engines.notation import MARKS, plain_typography
from terminology.figures import FIGURE
from training.recipe import RecipeError

_WORD = re.compile(rf" ?(?:{FIGURE}|\w+|\S)")
_DIGITS = re.compile(r"\d+")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_MARK = re.compile(f"[{MARKS}]")
_MAX_WORDS = 80
_MAX_LENGTH_RATIO = 1.7
_SHORT = 5  # word pairs; or every name and heading would be the most novel


@dataclass(slots=True)
class Pair:
    """One sentence in its corpus's two languages. Words keep the space before them."""

    sides: tuple[list[str], list[str]]
    links: list[tuple[int, int]] = field(default_factory=list)


def split_words(text: str) -> list[str]:
    return _WORD.findall(" " + text)


def read_columns(
    folder: Path, pattern: str, columns: Sequence[str], *, quoted: bool = False
) -> Iterator[list[str]]:
    """Rows of tab-separated tables, plain or gzipped, in the model's typography."""
    paths = sorted(folder.glob(pattern))
    if not paths:
        raise RecipeError(f"No file matches {folder / pattern}.")
    for path in paths:
        opener = gzip.open if path.suffix == ".gz" else open
        with opener(path, "rt", encoding="utf-8-sig", newline="") as lines:
            quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
            rows = csv.DictReader(lines, delimiter="\t", quoting=quoting, restval="")
            present = [column for column in columns if column in (rows.fieldnames or ())]
            if not present:
                raise RecipeError(f"{path} has no column headed {' or '.join(columns)}.")
            for row in rows:
                yield [_normalise(row.get(column, "")) for column in columns]


def _normalise(text: str) -> str:
    composed = unicodedata.normalize("NFC", text).replace("\u00ad", "")
    return " ".join(plain_typography(composed).split())


def letters(text: str) -> str:
    """Sentences that differ only in their numbers, case or punctuation count as one."""
    return _NOT_LETTERS.sub("", text).lower()


def clean(
    rows: Iterable[Sequence[str]], *, max_pairs: int | None = None, keep_copies: bool = False
) -> list[Pair]:
    """Drop what would teach the model to omit, invent or copy, and thin out repeats."""
    seen: set[str] = set()
    kept = []
    for first, second in rows:
        keys = {letters(first), letters(second)}
        is_new = "" not in keys and not keys <= seen
        if is_new and (keep_copies or len(keys) == 2) and _plausible(first, second):
            seen |= keys
            kept.append((first, second))
    random.Random(0).shuffle(kept)
    pairs = (Pair((split_words(first), split_words(second))) for first, second in kept)
    usable = [pair for pair in pairs if max(map(len, pair.sides)) <= _MAX_WORDS]
    return _most_novel(usable, max_pairs) if max_pairs else usable


def _most_novel(pairs: list[Pair], count: int) -> list[Pair]:
    """Those with the most word pairs that no earlier one has, for their length."""
    seen: set[tuple[str, str]] = set()
    novelty = []
    for pair in pairs:
        words = (filter(None, map(letters, side)) for side in pair.sides)
        own = set(chain.from_iterable(map(pairwise, words)))
        novelty.append(len(own - seen) / (len(own) + _SHORT))
        seen |= own
    return [pairs[i] for i in sorted(nlargest(count, range(len(pairs)), novelty.__getitem__))]


def _plausible(first: str, second: str) -> bool:
    shorter, longer = sorted((len(first), len(second)))
    return (
        longer + 15 <= _MAX_LENGTH_RATIO * (shorter + 15)
        and _long_numbers(first) == _long_numbers(second)
        and not _MARK.search(first + second)
    )


def _long_numbers(text: str) -> set[str]:
    """Small numbers are left out: one side may spell them."""
    return {digits for digits in _DIGITS.findall(text) if len(digits) > 2 and digits != "000"}
