"""Retro-translation: text that exists only in the wanted variety gets a source written for it."""

import random
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from engines.base import EngineError
from engines.notation import plain_typography
from settings import Settings
from terminology.violations import Verdict
from training.bench import bare_home
from training.likelihood import find_engine
from training.recipe import RecipeError
from translation.request import Options, Passage, RequestError
from translation.service import Service

_SHORTEST, _LONGEST = 25, 400  # characters
_NAME = "retro"


def candidates(texts: Iterable[str]) -> list[str]:
    """In the order in which they are taken."""
    chosen = sorted({text for text in texts if _SHORTEST <= len(text) <= _LONGEST})
    random.Random(0).shuffle(chosen)
    return chosen


def retro_translate(
    texts: Iterable[str],
    *,
    language: str,
    into: str,
    legal_system: str,
    limit: int | None,
    engine: str | None = None,
) -> Iterator[tuple[str, str]]:
    """Each text with its translation, unless the checks find an error.

    `engine` is a folder or the name of an added engine; without it, the bundled one translates.
    """
    chosen = candidates(texts)[:limit]
    options = Options(source=language, target=into, legal_system=legal_system, gender="source")
    passages, options = list(map(Passage, chosen)), replace(options, engine=engine and _NAME)
    try:
        folder = find_engine(engine, Settings.from_environment().home).folder if engine else None
        with bare_home(_NAME, folder) as settings, closing(Service(settings)) as service:
            result = service.translator.translate(passages, options, action=None)
    except (EngineError, RequestError) as error:
        cause = f"{engine or 'The bundled engine'} cannot retro-translate {language} into {into}"
        raise RecipeError(f"{cause}: {error}") from error
    for text, translation in zip(chosen, result.translations, strict=True):
        if translation.status is not Verdict.FLAGGED:
            yield text, plain_typography(translation.text)
