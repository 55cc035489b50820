"""Reading a schwa or an asterisk as the masculine ending it stands in for."""

import re
from collections.abc import Sequence

from terminology.inclusive.italian import small_words as small
from terminology.inclusive.italian.lexicon import Lexicon, slots, spelt
from terminology.inclusive.italian.modifiers import MODIFIERS, SLOTS_OF, Modifier, Role, Slot
from terminology.inclusive.words import Word, at, cased_like

_PLURAL_SCHWAS = "ɜз"
_MARKS = "əǝ*" + _PLURAL_SCHWAS
# Any other word before an asterisk points to a footnote.
_STARRED_STEM = re.compile(r"\w+(?:[aiu]t|i[cv]|os|ss|tt|st|ian|tor|[aei]rl)")
_PLURAL_VERB = re.compile(r"\w+(?:ono|nno|[^it]ano|[aeno]tano)")
_BEFORE_SINGULAR = small.SINGULAR_COPULAS | {"di", "da", "come", "quale"}


def resolve(words: list[Word], lexicon: Lexicon) -> None:
    marked = [index for index, word in enumerate(words) if word.lower[-1] in _MARKS]
    for index in marked:
        word = words[index]
        stem, plural = word.lower[:-1], _is_plural(words, index, lexicon)
        if masculine := _masculine(stem, word.lower[-1], at(words, index + 1), plural, lexicon):
            text = cased_like(word.text[:-1], masculine)
            words[index] = Word(text, word.start, word.end, inclusive=True, plural=plural)


def _masculine(stem: str, mark: str, following: Word, plural: bool, lexicon: Lexicon) -> str | None:
    if mark == "*" and (not stem or stem[-1] in "aeo"):
        return None  # a whole word, with a footnote
    slot = Slot(feminine=False, plural=plural)
    if modifier := _modifier(stem):
        slot = slot if slot in modifier.forms else slot._replace(plural=not plural)
        return modifier.before(following.lower, slot)
    if noun := lexicon.by_stem(stem):
        return spelt(noun, slot)
    if mark == "*" and not _STARRED_STEM.fullmatch(stem):
        return None
    if plural:
        return stem.removesuffix("i") + "i"
    return stem + ("e" if stem.endswith("tor") else "a" if stem.endswith("ist") else "o")


def _modifier(stem: str) -> Modifier | None:
    if stem in ("la", "le", "lo", "della", "una", "tutti", "tutte"):
        return None
    found = (MODIFIERS.get(stem + ending) for ending in ("a", "la", "lla", "e", "i"))
    return next(filter(None, found), None) if stem else MODIFIERS["il"]


def _is_plural(words: Sequence[Word], index: int, lexicon: Lexicon) -> bool:
    word, previous, following = words[index], at(words, index - 1), at(words, index + 1)
    if word.lower[-1] in _PLURAL_SCHWAS or word.lower[:-1] in ("tutt", "alcun", "molt", "entramb"):
        return True
    if previous.inclusive and previous.plural is not None:
        return previous.plural
    if numbers := {slot.plural for slot in SLOTS_OF.get(previous.lower, ())}:
        return True in numbers
    modifier = _modifier(word.lower[:-1])
    if modifier and modifier.role is not Role.ADJECTIVE:
        noun = lexicon.nouns.get(following.lower)
        shown = {slot.plural for slot in slots(noun, following.lower)} if noun else set()
        has_plural_verb = bool(_PLURAL_VERB.fullmatch(at(words, index + 2).lower))
        return shown == {True} or has_plural_verb or following.lower.endswith(tuple(_PLURAL_SCHWAS))
    if small.is_numeral(previous.lower) or previous.lower in small.PLURAL_COPULAS:
        return True
    if previous.lower in _BEFORE_SINGULAR:
        return False
    earlier = [word.plural for word in words[:index] if word.inclusive]
    is_noun = lexicon.by_stem(word.lower[:-1]) and previous.lower in small.PREPOSITIONS
    return bool(earlier[-1]) if earlier and not is_noun else True
