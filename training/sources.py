"""The rows of a recipe's corpus, from wherever the recipe says that its two sides are."""

import logging
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from training.corpus import read_columns
from training.recipe import Corpus, Direction, RecipeError
from training.retro import retro_translate

log = logging.getLogger(__name__)


def read_rows(corpus: Corpus, folder: Path, languages: Direction) -> Iterable[Sequence[str]]:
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


def read_documents(corpus: Corpus, folder: Path) -> Iterable[str]:
    """The document that each row is from."""
    return _side(corpus, folder, str(corpus.document))
