"""Runs every signal that a corpus's languages have the means for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engines.catalogue import Catalogue, Entry
from engines.manifest import Pair, pair_names
from glossaries.dictionaries import Dictionaries, read_dictionary
from glossaries.language_data import load_word_lists
from settings import Settings
from terminology.grammar import primary
from training.held_out import Row
from training.likelihood import directions, find_engine, likelihoods
from training.review import doubts
from training.review.doubts import Doubt


class Survey(NamedTuple):
    doubts: list[Doubt]
    left_out: list[str]  # each signal that could not be used, and why


def survey(
    rows: Sequence[Row],
    pair: Pair,
    settings: Settings,
    *,
    dictionary: Path | None = None,
    engine: str | None = None,
) -> Survey:
    words = read_dictionary(dictionary) if dictionary else Dictionaries(settings.home).of(pair[1])
    model = find_engine(engine, settings.home) if engine else _newest_model(pair, settings.home)
    found, left_out = list(doubts.of_length(rows)), []
    if model:
        found += doubts.of_model(likelihoods(model, pair, rows, cores=settings.cores), model.name)
    else:
        left_out.append(f"No model's estimate: no engine is added for {pair_names((pair,))}.")
    if words:
        lists = load_word_lists().get(primary(pair[1]))
        found += doubts.of_spelling(rows, words, capital_nouns=bool(lists and lists.capital_nouns))
    else:
        left_out.append(f"No spellcheck: name a --dictionary for {pair[1]}.")
    return Survey([*found, *doubts.of_checks(rows, pair, settings)], left_out)


def _newest_model(pair: Pair, home: Path) -> Entry | None:
    """A general one before one that is kept for a domain."""
    able = (entry for entry in Catalogue(home / "engines").entries() if directions(entry, pair))
    return min(able, key=lambda entry: bool(entry.manifest.domains), default=None)
