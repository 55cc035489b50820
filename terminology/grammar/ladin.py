"""Ladin, with the plural and feminine endings of Val Badia and Gherdëina."""

import re
from collections.abc import Sequence
from itertools import product, takewhile

from terminology.concepts import Term
from terminology.grammar.base import UNINFLECTED, Grammar, Slot, Wordings
from terminology.words import Words, fold, folded_words

_ENDINGS = re.compile(r"(?<=\w\w)[aàáeéëiíìuüùcćdfghjlnrstvzú]+$")
# The first ending that fits counts. Spelling does not tell which of its plurals a word takes.
_PLURALS = {
    "([cg])a": (r"\1hes",),
    "([cg])ia": (r"\1es", r"\1ies"),
    "a": ("es",),
    "st": ("sć", "sts"),
    "f": ("fs", "ves"),
    "[td]": ("c", r"\g<0>s", r"\g<0>i", r"\g<0>es"),
    "e?l": (r"\g<0>s", "i", "li", r"\g<0>i", r"\g<0>es", "ei"),
    "er": ("ri", "ers", "eres", "res", "eresc"),
    "ch": ("cs", "sc", "chs", "ches", "c"),
    "nn": ("gn", "ni", "nns"),
    "z": ("c", "zes", "z", "zi"),
    "sc?": (r"\g<0>c", r"\g<0>", r"\g<0>es", "jes", r"\g<0>i"),
    "[eo]": (r"\g<0>s", "i", r"\g<0>sc"),
    "[àáéúù]": (r"\g<0>s", "eies", "ei", "ëies", "ades", "edes"),
    "": ("s", "i", "es", "sc"),
}


class Ladin(Grammar):
    def _stem(self, key: str) -> str:
        return _ENDINGS.sub("", key)

    def word_forms(self, term: Term, written: Sequence[str], keys: Sequence[str]) -> list[set[str]]:
        forms = super().word_forms(term, written, keys)
        if term.pos not in UNINFLECTED:
            for own, key in zip(forms, self._head(keys), strict=False):
                own.update(_plurals(key))
        return forms

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        noun = words.keys[first]
        singular, plural = (folded_words(text)[:1] for text in (term.text, term.plural))
        return [noun] != singular and noun in (*plural, *_plurals("".join(singular)))

    def wordings(self, term: Term, slot: Slot) -> Wordings:
        listed = super().wordings(term, slot)
        if not slot.plural or term.plural or term.pos in UNINFLECTED:
            return listed
        words = term.text.split()
        head = self._head(words)
        choices = product(*(_plurals(word)[:2] for word in head))
        plurals = [" ".join([*choice, *words[len(head) :]]) for choice in choices]
        return listed._replace(texts=list(dict.fromkeys([*plurals, *listed.texts])))

    def _head(self, words: Sequence[str]) -> list[str]:
        """The noun and its adjectives: `contrat de laur` changes only its first word."""
        small = self.lists.function_words
        return list(takewhile(lambda word: len(word) > 2 and fold(word) not in small, words))


def _plurals(word: str) -> list[str]:
    found = ((re.search(f"(?:{ending})$", word), plurals) for ending, plurals in _PLURALS.items())
    match, plurals = next((match, plurals) for match, plurals in found if match)
    return [word[: match.start()] + match.expand(plural) for plural in plurals]
