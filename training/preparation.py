"""Turns a recipe's corpora into cleaned, aligned pairs, kept in the run's folder."""

import hashlib
import json
import logging
import re
from collections import defaultdict
from heapq import nsmallest
from itertools import chain, islice
from pathlib import Path

from settings import Settings
from terminology.grammar import primary
from training.alignment import align
from training.corpus import Pair, clean
from training.held_out import Row, without_near_copies
from training.language_filter import in_their_languages
from training.likelihood import find_engine, likelihoods
from training.recipe import Corpus, Direction, Recipe, RecipeError
from training.sources import read_rows
from training.splits import read_test_sets

log = logging.getLogger(__name__)

# A small corpus cannot be aligned from its own statistics alone.
_SUPPORT_PAIRS = 30_000


def prepare(recipe: Recipe, data: Path, run: Path) -> dict[str, list[Pair]]:
    """Each corpus by name. Only new or changed corpora are worked on."""
    tests = list(chain(*read_test_sets(recipe, data, run).values()))
    prepared: dict[str, list[Pair]] = {}
    fresh: dict[Direction, dict[Path, list[Pair]]] = defaultdict(dict)
    support: dict[Direction, list[list[Pair]]] = defaultdict(list)
    for corpus in recipe.corpora:
        languages, folder = recipe.languages_of(corpus), recipe.folder_of(corpus, data)
        unseen = [(unit[languages[0]], unit[languages[1]]) for unit in tests]
        cache = run / "corpora" / f"{corpus.name}-{_fingerprint(corpus, folder, unseen)}.jsonl"
        if cache.exists():
            pairs = _load(cache)
            support[languages].append(pairs)
        else:
            pairs = fresh[languages][cache] = _pairs(corpus, folder, languages, unseen)
        if not pairs:
            raise RecipeError(f"{corpus.files} has no usable {'–'.join(languages)} pair.")
        log.info("%s: %d pairs", corpus.name, len(pairs))
        prepared[corpus.name] = pairs
    for languages, unaligned in fresh.items():
        log.info("Aligning words, %s", "–".join(languages))
        copies = (Pair(pair.sides) for pair in islice(chain(*support[languages]), _SUPPORT_PAIRS))
        align([*chain(*unaligned.values()), *copies])
        for cache, pairs in unaligned.items():
            _save(cache, pairs)
    return prepared


def _pairs(corpus: Corpus, folder: Path, languages: Direction, unseen: list[Row]) -> list[Pair]:
    rows = [(first, second) for first, second in read_rows(corpus, folder, languages)]
    for unwanted in map(re.compile, corpus.without):
        rows = [row for row in rows if not any(map(unwanted.search, row))]
    if unseen:
        rows = without_near_copies(rows, unseen)
    if corpus.language_filter:
        rows = in_their_languages(rows, languages)
    # Two varieties of one language often say the very same.
    akin = primary(languages[0]) == primary(languages[1])
    pairs = clean(rows, max_pairs=corpus.max_pairs, keep_copies=akin)
    return _likeliest(pairs, corpus, languages) if corpus.rescore else pairs


def _likeliest(pairs: list[Pair], corpus: Corpus, languages: Direction) -> list[Pair]:
    log.info("Rescoring %s", corpus.name)
    settings = Settings.from_environment()
    engine = find_engine(corpus.engine or "bundled", settings.home)
    rows = [list(map("".join, pair.sides)) for pair in pairs]
    scores = likelihoods(engine, languages, rows, cores=settings.cores)
    dropped = set(
        nsmallest(int(corpus.rescore * len(pairs)), range(len(pairs)), scores.__getitem__)
    )
    return [pair for index, pair in enumerate(pairs) if index not in dropped]


def _fingerprint(corpus: Corpus, folder: Path, unseen: list[Row]) -> str:
    digest = hashlib.sha256(str(corpus.max_pairs).encode())
    for pattern in (corpus.files, *corpus.side_from.values()):
        for path in sorted(folder.glob(pattern)):
            digest.update(path.read_bytes())
    choices = (corpus.languages, corpus.columns, corpus.side_from, corpus.engine, corpus.quoted)
    filters = (unseen, corpus.language_filter and "filtered", corpus.rescore, corpus.without)
    for choice in filter(None, (*choices, *filters)):
        digest.update(repr(choice).encode())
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
