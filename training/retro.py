"""Retro-translation: text that exists only in the wanted variety gets a source written for it."""

import random
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engines.notation import plain_typography
from settings import Settings
from terminology.violations import Verdict
from translation.request import Options, Passage
from translation.service import Service

_SHORTEST, _LONGEST = 25, 400  # characters


def retro_translate(
    texts: Iterable[str], *, language: str, into: str, legal_system: str, limit: int | None
) -> Iterator[tuple[str, str]]:
    """Each text with its translation by the bundled engine, unless the checks find an error."""
    chosen = sorted({text for text in texts if _SHORTEST <= len(text) <= _LONGEST})
    random.Random(0).shuffle(chosen)
    chosen = chosen[:limit]
    options = Options(source=language, target=into, legal_system=legal_system, gender="source")
    with TemporaryDirectory() as home, closing(Service(Settings(home=Path(home)))) as service:
        result = service.translator.translate(list(map(Passage, chosen)), options, action=None)
    for text, translation in zip(chosen, result.translations, strict=True):
        if translation.status is not Verdict.FLAGGED:
            yield text, plain_typography(translation.text)
