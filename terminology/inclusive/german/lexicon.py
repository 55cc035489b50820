"""Finding a person noun by any of its forms, and a compound by its head."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from terminology.inclusive.german.endings import Slot
from terminology.inclusive.lists import PersonNoun, Sense
from terminology.inclusive.words import capitalise

_LONGEST_WORD = 80
_SHORTEST_MODIFIER = 3
# `Urkunde`, `Gewerbe` and `Fahrzeuge` only end like `Kunde`, `Erbe` and `Zeuge`.
_LONGEST_FALSE_HEAD = 5
_SHORT_HEADS = frozenset({"arzt", "wirt", "chef", "notar", "autor", "täter", "bauer", "kind"})
_AGENT = re.compile(r"(\w{3,}(?:er|ist|ent|ant|eur|tor|log|graf|är))(e|en|n|s|in|innen)?")
_ALWAYS_PERSON = re.compile(
    r"\w{3,}(?:[cfntvz]ist|olog(?=[ei]))(?:en?|in|innen)?"
    r"|\w{3,}(?:(?<!klass)iker|(?:dienst|schaft|recht|ständ|beruf|kläss)ler)(?:[ns]|in|innen)?"
)
_ADJECTIVAL = re.compile(r"(\w{3,}(?:igte|ierte|[^sw]ende|[dt]ete|[^e]ige|liche|[bgs]ene))[rnm]?")
_PARTICIPLE = re.compile(r"\w+(nde|te)")


class Lexicon:
    def __init__(self, nouns: Sequence[PersonNoun]) -> None:
        # Of two nouns that share a form the later holds, so `Frau` is found as `Herr`'s.
        ranked = sorted(nouns, key=lambda noun: noun.singular == "Herr")
        self._nouns = {
            form: noun for noun in (*_participles(nouns), *ranked) for form in _forms(noun)
        }
        self._thing_endings = tuple(
            form.lstrip("-") for form, noun in self._nouns.items() if noun.sense is Sense.THING
        )
        self.find = lru_cache(maxsize=1 << 15)(self._find)

    def _find(self, word: str) -> PersonNoun | None:
        """`word` is in lower case."""
        if len(word) > _LONGEST_WORD or word.startswith("-"):
            return None
        noun = self._nouns.get(word) or self._compound(word)
        if noun is None and _ALWAYS_PERSON.fullmatch(word):
            return unlisted(word.title())
        return None if noun is None or noun.sense is Sense.THING else noun

    def ends_like_thing(self, word: str) -> bool:
        return word.endswith(self._thing_endings)

    def _compound(self, word: str) -> PersonNoun | None:
        for cut in range(2, len(word) - 3):
            head = self._nouns.get("-" + word[cut:]) or self._nouns.get(word[cut:])
            if head is None or word[cut] == "-":
                continue
            lemma = head.singular.lower()
            can_head = len(lemma) > _LONGEST_FALSE_HEAD or lemma in _SHORT_HEADS or lemma[0] == "-"
            if word[cut - 1] == "-" or (cut >= _SHORTEST_MODIFIER and can_head):
                return compounded(word[:cut].title(), head)
        return None


def compounded(modifier: str, head: PersonNoun) -> PersonNoun:
    def join(word: str) -> str:
        if not word or " " in word:
            return ""
        word = word.removeprefix("-")
        return modifier + (capitalise(word) if modifier.endswith("-") else word.lower())

    return replace(
        head,
        singular=join(head.singular),
        plural=join(head.plural),
        feminine=join(head.feminine),
        feminine_plural=join(head.feminine_plural),
        neutral=join(head.neutral),
        neutral_plural=join(head.neutral_plural),
        equivalents=head.names,
        translation="",
        likeliest="",
        head=head,
    )


@lru_cache(maxsize=1 << 15)
def unlisted(word: str) -> PersonNoun | None:
    """The noun that a word would be a form of, judging by its ending."""
    if len(word) > _LONGEST_WORD:
        return None
    if adjectival := _ADJECTIVAL.fullmatch(word):
        return _like_adjective(adjectival[1])
    if not (agent := _AGENT.fullmatch(word)):
        return None
    stem = agent[1]
    plural = stem + ("" if stem.endswith("er") else "e" if stem.endswith(("eur", "är")) else "en")
    return PersonNoun(
        singular=stem + "e" * stem.endswith("log"),
        plural=plural,
        feminine=stem + "in",
        feminine_plural=stem + "innen",
    )


def declines_like_adjective(noun: PersonNoun, genus: str = "m") -> bool:
    """`Angestellter`; of `Beamter`, all but the feminine."""
    return noun.singular == noun.plural + "r" and (genus != "f" or noun.feminine == noun.plural)


def masculine(noun: PersonNoun, slot: Slot) -> tuple[str, ...]:
    """The forms, the usual one first, of a noun that does not decline like an adjective."""
    singular, plural = noun.singular, noun.plural
    if slot.genus == "p":
        return (dative_plural(plural) if slot.case == "D" else plural,)
    if slot.case == "N":
        return (singular,)
    if singular.lower().endswith("herr"):
        return (singular + "n",)
    if plural in (singular + "n", singular + "en") and not singular.endswith(("or", "ul")):
        return (plural,)
    if slot.case != "G":
        return (singular,)
    if singular.endswith(("s", "z", "zt")):
        return singular + "es", singular + "s"
    return singular + "s", singular + "es"


def dative_plural(plural: str) -> str:
    return plural if plural.endswith(("n", "s")) else plural + "n"


def _forms(noun: PersonNoun) -> set[str]:
    if declines_like_adjective(noun):
        forms = {noun.plural + ending for ending in ("", "r", "n", "m")}
    else:
        slots = (Slot("m", "G"), Slot("p", "D"))
        slip = noun.singular + "s" * noun.singular.endswith("nt")  # an engine's `des Patients`
        forms = {
            noun.singular,
            noun.plural,
            slip,
            *(f for slot in slots for f in masculine(noun, slot)),
        }
    return {form.lower() for form in (*forms, noun.feminine, noun.feminine_plural) if form}


def _participles(nouns: Sequence[PersonNoun]) -> Iterator[PersonNoun]:
    """A neutral plural such as `Mitarbeitende` is a noun of its own, with a masculine singular."""
    for noun in nouns:
        word = noun.neutral_plural
        if is_participle(word):
            yield replace(
                _like_adjective(word),
                equivalents=noun.names,
                likeliest=noun.translation or noun.likeliest,
            )


def _like_adjective(plural: str) -> PersonNoun:
    return PersonNoun(singular=plural + "r", plural=plural, feminine=plural, feminine_plural=plural)


def is_participle(word: str) -> bool:
    return bool(_PARTICIPLE.fullmatch(word)) and not word.endswith(("leute", "räfte"))
