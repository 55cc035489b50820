"""A recipe's test sets: the tables that it names, and what it holds out of its corpora."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from training.augmentation import as_sentence
from training.corpus import letters, read_columns
from training.held_out import Unit, lot, write_table
from training.recipe import Corpus, Recipe, RecipeError
from training.sources import read_documents, read_rows

_HELD_OUT = "held-out.tsv"


def read_test_sets(recipe: Recipe, data: Path, run: Path) -> dict[str, list[Unit]]:
    """By name. A sentence is empty in a language that its table lacks."""
    tables = {name: (data, files) for name, files in recipe.tests.items()}
    if recipe.held_out:
        # Chosen once: after a change of corpora, another choice would hold what was trained on.
        if not (run / _HELD_OUT).exists():
            _hold_out(recipe, data, run / _HELD_OUT)
        tables["held-out"] = run, _HELD_OUT
    return {
        name: [
            dict(zip(recipe.languages, row, strict=True))
            for row in read_columns(*table, recipe.languages)
        ]
        for name, table in tables.items()
    }


def _hold_out(recipe: Recipe, data: Path, table: Path) -> None:
    if in_documents := [corpus for corpus in recipe.corpora if corpus.document]:
        named = (
            zip(read_documents(c, recipe.folder_of(c, data)), _units(recipe, c, data), strict=True)
            for c in in_documents
        )
        units = whole_documents((row for rows in named for row in rows), recipe.held_out)
    else:
        pairs = (unit for c in recipe.corpora if not c.retro for unit in _units(recipe, c, data))
        units = shared_sentences(pairs, recipe.languages, recipe.held_out)
    rows = [[unit.get(language, "") for language in recipe.languages] for unit in units]
    if any(corpus.sentence_share for corpus in recipe.corpora):
        rows = [[text and as_sentence(text) for text in row] for row in rows]
    table.parent.mkdir(parents=True, exist_ok=True)
    write_table(table, recipe.languages, rows)


def _units(recipe: Recipe, corpus: Corpus, data: Path) -> Iterator[Unit]:
    languages = recipe.languages_of(corpus)
    for row in read_rows(corpus, recipe.folder_of(corpus, data), languages):
        yield dict(zip(languages, row, strict=True))


def whole_documents(pairs: Iterable[tuple[str, Unit]], count: int) -> list[Unit]:
    """All pairs of as many documents as it takes to have `count`."""
    documents = defaultdict(list)
    for name, pair in pairs:
        documents[name].append(pair)
    chosen: list[Unit] = []
    for name in sorted(documents, key=lot)[:-1]:
        chosen += documents[name]
        if len(chosen) >= count:
            return chosen
    raise RecipeError(f"Holding out {count} sentences would leave no document to train on.")


def shared_sentences(pairs: Iterable[Unit], languages: Sequence[str], count: int) -> list[Unit]:
    """Sentences that the pairs give in all the languages, the same ones on every run."""
    by_sentence: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for pair in pairs:
        for language, text in pair.items():
            by_sentence[language, letters(text)].append(pair)
    chosen: list[Unit] = []
    taken: set[tuple[str, str]] = set()
    for key in sorted(by_sentence, key=lambda key: lot(" ".join(key))):
        unit = dict(ChainMap(*map(dict, by_sentence[key])))
        keys = {(language, letters(text)) for language, text in unit.items()}
        if len(unit) == len(languages) and all(text for _, text in keys) and not keys & taken:
            chosen.append(unit)
            taken |= keys
        if len(chosen) == count:
            return chosen
    raise RecipeError(f"Only {len(chosen)} sentences exist in all of {', '.join(languages)}.")
