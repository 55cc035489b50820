"""Turns a recipe's corpora into cleaned, aligned pairs, kept in the run's folder."""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from terminology.grammar import primary
from training.alignment import align
from training.augmentation import as_sentence
from training.corpus import Pair, clean, read_columns
from training.held_out import Row, Unit, shared_sentences, without_near_copies, write_table
from training.recipe import Corpus, Direction, Recipe, RecipeError
from training.retro import retro_translate

log = logging.getLogger(__name__)

HELD_OUT = "held-out.tsv"
# A small corpus cannot be aligned from its own statistics alone.
_SUPPORT_PAIRS = 30_000


def prepare(recipe: Recipe, data: Path, run: Path) -> dict[str, list[Pair]]:
    """Each corpus by name. Only new or changed corpora are worked on."""
    tests = _test_sentences(recipe, data, run)
    prepared: dict[str, list[Pair]] = {}
    fresh: dict[Direction, dict[Path, list[Pair]]] = defaultdict(dict)
    support: dict[Direction, list[list[Pair]]] = defaultdict(list)
    for corpus in recipe.corpora:
        languages, folder = recipe.languages_of(corpus), _folder(recipe, corpus, data)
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


def _folder(recipe: Recipe, corpus: Corpus, data: Path) -> Path:
    return recipe.folder if corpus.shipped else data


def _test_sentences(recipe: Recipe, data: Path, run: Path) -> list[Unit]:
    """What must not be trained on."""
    rows = [row for files in recipe.tests for row in read_columns(data, files, recipe.languages)]
    if recipe.held_out:
        rows += _hold_out(recipe, data, run)
    return [dict(zip(recipe.languages, row, strict=True)) for row in rows]


def _hold_out(recipe: Recipe, data: Path, run: Path) -> list[list[str]]:
    originals = [(c, recipe.languages_of(c)) for c in recipe.corpora if not c.retro]
    pairs = (
        dict(zip(languages, row, strict=True))
        for corpus, languages in originals
        for row in _rows(corpus, _folder(recipe, corpus, data), languages)
    )
    units = shared_sentences(pairs, recipe.languages, recipe.held_out)
    rows = [[unit[language] for language in recipe.languages] for unit in units]
    if any(corpus.sentence_share for corpus in recipe.corpora):
        rows = [[as_sentence(text) for text in row] for row in rows]
    run.mkdir(parents=True, exist_ok=True)
    write_table(run / HELD_OUT, recipe.languages, rows)
    return rows


def _pairs(corpus: Corpus, folder: Path, languages: Direction, unseen: list[Row]) -> list[Pair]:
    rows = [(first, second) for first, second in _rows(corpus, folder, languages)]
    if unseen:
        rows = without_near_copies(rows, unseen)
    # Two varieties of one language often say the very same.
    akin = primary(languages[0]) == primary(languages[1])
    return clean(rows, max_pairs=corpus.max_pairs, keep_copies=akin)


def _rows(corpus: Corpus, folder: Path, languages: Direction) -> Iterable[Sequence[str]]:
    if corpus.retro:
        return _retro_rows(corpus, corpus.retro, folder, languages)
    if not corpus.side_from:
        columns = list(map(corpus.column, languages))
        return read_columns(folder, corpus.files, columns, quoted=corpus.quoted)
    first, second = (list(_side(corpus, folder, language)) for language in languages)
    if len(first) != len(second):
        raise RecipeError(f"The sides of {corpus.name} have {len(first)} and {len(second)} rows.")
    return zip(first, second, strict=True)


def _side(corpus: Corpus, folder: Path, language: str) -> Iterable[str]:
    files = corpus.side_from.get(language, corpus.files)
    rows = read_columns(folder, files, [corpus.column(language)], quoted=corpus.quoted)
    return chain.from_iterable(rows)


def _retro_rows(
    corpus: Corpus, language: str, folder: Path, languages: Direction
) -> Iterable[Sequence[str]]:
    log.info("Retro-translating %s", corpus.name)
    order = 1 if language == languages[0] else -1
    pairs = retro_translate(
        _side(corpus, folder, language),
        language=language,
        into=languages[::order][1],
        legal_system=corpus.legal_system,
        limit=corpus.max_pairs,
        engine=corpus.engine,
    )
    return (pair[::order] for pair in pairs)


def _fingerprint(corpus: Corpus, folder: Path, unseen: list[Row]) -> str:
    digest = hashlib.sha256(str(corpus.max_pairs).encode())
    for pattern in (corpus.files, *corpus.side_from.values()):
        for path in sorted(folder.glob(pattern)):
            digest.update(path.read_bytes())
    choices = (corpus.languages, corpus.columns, corpus.side_from, corpus.engine, corpus.quoted)
    for choice in filter(None, (*choices, unseen)):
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
