"""Finding an Italian person noun by any of its forms."""

import re
from collections.abc import Sequence

from terminology.inclusive.italian.modifiers import SLOTS, Slot
from terminology.inclusive.italian.small_words import regendered
from terminology.inclusive.lists import Form, PersonNoun, Sense

_AGENT = re.compile(r"(\w{3,}?)(tor[ei]|ist[ai]|ier[ei]|ant[ei])")


class Lexicon:
    def __init__(self, nouns: Sequence[PersonNoun]) -> None:
        # Of two nouns that share a form, the one whose singular it is holds: `consigliere`.
        self.nouns = {
            getattr(noun, field).lower(): noun
            for field in ("feminine_plural", "feminine", "plural", "singular")
            for noun in nouns
            if getattr(noun, field) and noun.sense is not Sense.THING
        }
        things = (noun for noun in nouns if noun.sense is Sense.THING)
        # Of these, some are a person's feminine too: `Svizzera`, `commessa`.
        self.things = {form.lower() for noun in things for form in (noun.singular, noun.plural)}
        if "signore" in self.nouns:
            self.nouns["signor"] = self.nouns["signore"]

    def by_stem(self, stem: str) -> PersonNoun | None:
        found = (self.nouns.get(stem + ending) for ending in "oeai")
        return next((noun for noun in found if noun and noun.feminine), None)


def slots(noun: PersonNoun, word: str) -> frozenset[Slot]:
    if word == "signor":
        return frozenset({Slot(False, False)})
    return frozenset(slot for slot in SLOTS if spelt(noun, slot).lower() == word)


def spelt(noun: PersonNoun, slot: Slot) -> str:
    form = Form.FEMININE if slot.feminine and noun.feminine else Form.MASCULINE
    return noun.word(form, plural=slot.plural)


def is_agent(word: str) -> bool:
    return bool(_AGENT.fullmatch(word))


def unlisted(word: str) -> PersonNoun:
    """The noun that a masculine word would be a form of, judging by its ending."""
    stem = word[:-1]
    if word.endswith(("tore", "tori")):
        forms = stem + "e", stem + "i", stem[:-2] + "rice", stem[:-2] + "rici"
    elif word.endswith(("ista", "isti")):
        forms = stem + "a", stem + "i", stem + "a", stem + "e"
    elif word.endswith(("nte", "nti", "e")):
        forms = stem + "e", stem + "i", stem + "e", stem + "i"
    elif word.endswith(("o", "i")):
        stem = word if word.endswith("ari") else stem
        plural = stem.removesuffix("i") + "i"
        forms = stem + "o", plural, stem + "a", regendered(plural, Slot(True, True))
    else:
        forms = word, word, word, word
    singular, plural, feminine, feminine_plural = forms
    return PersonNoun(
        singular=singular, plural=plural, feminine=feminine, feminine_plural=feminine_plural
    )
