"""Word forms, one file a language."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from terminology.grammar.base import Grammar
from terminology.grammar.english import English
from terminology.grammar.german import German
from terminology.grammar.italian import Italian
from terminology.grammar.ladin import Ladin
from terminology.grammar.portuguese import Portuguese
from terminology.word_lists import WordLists

_KNOWN = {"de": German, "en": English, "it": Italian, "lld": Ladin, "pt": Portuguese}


def primary(tag: str) -> str:
    """`de` of `de-CH`."""
    return tag.partition("-")[0].lower()


class Grammars:
    def __init__(
        self, lists: Mapping[str, WordLists], feminines: Callable[[str, str], tuple[str, ...]]
    ) -> None:
        self.lists = lists
        self._feminines = feminines
        self._build = lru_cache(maxsize=64)(self._grammar)

    def __getitem__(self, tag: str) -> Grammar:
        return self._build(primary(tag))

    def _grammar(self, language: str) -> Grammar:
        lists = self.lists.get(language, WordLists())
        return _KNOWN.get(language, Grammar)(lists, partial(self._feminines, language))
