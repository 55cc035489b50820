"""Turns a recipe's corpora into cleaned, aligned pairs, kept in the run's folder."""

import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from training.alignment import align
from training.corpus import Pair, clean, read_columns
from training.recipe import Corpus, Recipe, RecipeError
from training.retro import retro_translate

log = logging.getLogger(__name__)

# A small corpus cannot be aligned from its own statistics alone.
_SUPPORT_PAIRS = 30_000


def prepare(recipe: Recipe, data: Path, run: Path) -> dict[str, list[Pair]]:
    """Each corpus by name. Only new or changed corpora are worked on."""
    prepared: dict[str, list[Pair]] = {}
    fresh: dict[Path, list[Pair]] = {}
    support: list[list[Pair]] = []
    for corpus in recipe.corpora:
        folder = recipe.folder if corpus.shipped else data
        cache = run / "corpora" / f"{corpus.name}-{_fingerprint(corpus, folder)}.jsonl"
        if cache.exists():
            pairs = _load(cache)
            support.append(pairs)
        else:
            rows = _rows(corpus, folder, recipe.languages)
            pairs = fresh[cache] = clean(rows, max_pairs=corpus.max_pairs)
        if not pairs:
            raise RecipeError(f"{corpus.files} has no usable {'–'.join(recipe.languages)} pair.")
        log.info("%s: %d pairs", corpus.name, len(pairs))
        prepared[corpus.name] = pairs
    if fresh:
        log.info("Aligning words")
        copies = (Pair(pair.sides) for pair in islice(chain(*support), _SUPPORT_PAIRS))
        align([*chain(*fresh.values()), *copies])
        for cache, pairs in fresh.items():
            _save(cache, pairs)
    return prepared


def _rows(corpus: Corpus, folder: Path, languages: tuple[str, str]) -> Iterable[Sequence[str]]:
    if not corpus.retro:
        return read_columns(folder, corpus.files, languages)
    log.info("Retro-translating %s", corpus.name)
    order = 1 if corpus.retro == languages[0] else -1
    pairs = retro_translate(
        (text for [text] in read_columns(folder, corpus.files, [corpus.retro])),
        language=corpus.retro,
        into=languages[::order][1],
        legal_system=corpus.legal_system,
        limit=corpus.max_pairs,
    )
    return (pair[::order] for pair in pairs)


def _fingerprint(corpus: Corpus, folder: Path) -> str:
    digest = hashlib.sha256(str(corpus.max_pairs).encode())
    for path in sorted(folder.glob(corpus.files)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _save(path: Path, pairs: list[Pair]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps([pair.sides, pair.links]) + "\n" for pair in pairs)
    partial.replace(path)


def _load(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8") as lines:
        return [Pair(tuple(sides), links) for sides, links in map(json.loads, lines)]
