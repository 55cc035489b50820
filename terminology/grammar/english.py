"""English, with its regular endings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from terminology.concepts import Term
from terminology.grammar.base import UNINFLECTED, Grammar, Slot, Wordings
from terminology.words import Words, fold

_ENDINGS = re.compile(r"(?<=\w\w)(?:ing|[deisy])+$")


class English(Grammar):
    has_open_compounds = True

    def _stem(self, key: str) -> str:
        return _ENDINGS.sub("", key)

    def word_forms(self, term: Term, written: Sequence[str], keys: Sequence[str]) -> list[set[str]]:
        if term.pos in UNINFLECTED:
            return super().word_forms(term, written, keys)
        return [{key, _plural(key), *_verb_forms(key)} for key in keys]

    def is_past(self, term: Term, words: Words, last: int) -> bool:
        return words.keys[last].endswith("ed") and not fold(term.text).endswith(words.keys[last])

    def is_complement(self, words: Words, index: int) -> bool:
        following = words.key(index + 1) if words.gap_before(index + 1) in (" ", "-") else ""
        modifies = bool(following) and following not in self.lists.function_words
        return modifies or "of" in (words.key(index - 1), words.key(index - 2))

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        return words.keys[last].endswith("s") and not fold(term.text).endswith(words.keys[last])

    def wordings(self, term: Term, slot: Slot) -> Wordings:
        if not term.plural and term.pos not in UNINFLECTED:
            term = replace(term, plural=_plural(term.text))
        return super().wordings(term, slot)


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _verb_forms(word: str) -> list[str]:
    if len(word) < 4:
        return []
    root = word.removesuffix("e")
    return [re.sub("(?<=[^aeiou])y$", "i", root) + "ed", root + "ing"]
