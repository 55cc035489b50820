"""The article and adjectives before a German person noun, and the cases they allow."""

from collections.abc import Sequence
from dataclasses import dataclass

from terminology.inclusive.german import small_words as small
from terminology.inclusive.german.endings import CASES, DETERMINERS, STRONG, Slot, split_ending
from terminology.inclusive.german.lexicon import declines_like_adjective, masculine
from terminology.inclusive.lists import PersonNoun
from terminology.inclusive.mentions import Mention
from terminology.inclusive.words import Word, at

_SLOTS = [Slot(genus, case) for genus in "mfp" for case in CASES]
_LONGEST_ATTRIBUTE = 12
_ATTRIBUTE_STEMS = ("t", "end", "ig", "lich", "en", "bar", "isch", "sam")


@dataclass(frozen=True, slots=True)
class Opening:
    """The words before the noun, and the slots in which they agree with it."""

    first: int
    slots: Sequence[Slot]
    determiner: str = ""
    inherited: bool = False
    slipped: bool = False


def find_opening(
    words: Sequence[Word], head: int, noun: PersonNoun, earlier: Mention | None
) -> Opening | None:
    def agreeing(first: int, determiner: str) -> list[Slot]:
        return _agreeing(words[head], noun, determiner, words[head - 1] if first < head else None)

    start = adjectives_start(words, head)
    for first in _determiner_places(words, start, head):
        if slots := agreeing(start, words[first].lower):
            return Opening(first, slots, words[first].lower)
    if shared := _shared_determiner(words, start, earlier):
        assert earlier
        if slots := [
            s for s in agreeing(start, shared) if s.genus != "p" and s.case == earlier.case
        ]:
            plurals = [slot for slot in agreeing(start, "") if slot.genus == "p"]
            return Opening(start, slots + plurals, shared, inherited=True)
    if slip := _slip(words, start, head, noun):
        return slip
    first, slots = start, agreeing(start, "")
    if not slots or (start < head and _may_be_verb(words, start)):
        first, slots = head, agreeing(head, "")
    if at(words, start - 1).lower in ("das", "ins") or at(words, first - 1).lower in DETERMINERS:
        slots = [slot for slot in slots if slot.genus == "p"]
    return Opening(first, slots) if slots else None


def _slip(words: Sequence[Word], start: int, head: int, noun: PersonNoun) -> Opening | None:
    """An engine's `des Lehrer` or `die Student`, unless it is a thing: `eine Leiter`."""
    article, word = at(words, start - 1).lower, words[head]
    determiner = DETERMINERS.get(article)
    if not determiner or word.lower in (noun.feminine.lower(), noun.feminine_plural.lower()):
        return None
    # `die Lehrer betreffende Regel`; `die Schule, an der Lehrer fehlen`
    is_attribute = small.is_adjective(at(words, head + 1)) and small.is_noun(at(words, head + 2))
    if is_attribute or "," in (at(words, start - 2).text, at(words, start - 3).text):
        return None
    slots = [Slot(slot.genus.replace("f", "m"), slot.case) for slot in determiner.slots(article)]
    if start == 1 and article.endswith("es"):  # a neuter, since no sentence opens with a genitive
        slots = [Slot("m", "N")]
    slots = [slot for slot in slots if slot in determiner.forms]
    return Opening(start - 1, slots, article, slipped=True) if slots else None


def _may_be_verb(words: Sequence[Word], index: int) -> bool:
    """A bare `-en` before a noun is a verb unless a preposition leads it."""
    previous = at(words, index - 1).lower
    return words[index].lower.endswith("en") and not (
        previous in small.CASE_AFTER or previous == "als"
    )


def adjectives_start(words: Sequence[Word], head: int) -> int:
    start = head
    while True:
        previous = at(words, start - 1)
        opens = start == 1 and previous.lower.endswith(("e", "er")) and len(words) > 2
        joined = start < head and previous.lower in (",", "und", "oder")
        if small.is_adjective(previous, opens_sentence=opens and not previous.text.isupper()) or (
            small.is_adjective_in_title(previous) and at(words, start - 2).lower in DETERMINERS
        ):
            start -= 1
        elif joined and _same_ending(at(words, start - 2), words[start]):
            start -= 2
        else:
            # In `eines jeden Zeugen` and `die beiden Zeugen` the second word is an adjective.
            is_second = at(words, start - 2).lower in DETERMINERS
            return start - (is_second and previous.lower.startswith(("jede", "beide", "sämtliche")))


def _same_ending(one: Word, other: Word) -> bool:
    return small.is_adjective(one) and split_ending(one.lower)[1] == split_ending(other.lower)[1]


def _determiner_places(words: Sequence[Word], start: int, head: int) -> list[int]:
    """Next to the adjectives, or before an attribute: `der für die Prüfung zuständige Beamte`."""
    places = [start - 1] if at(words, start - 1).lower in DETERMINERS else []
    if start == head or not split_ending(words[head - 1].lower)[0].endswith(_ATTRIBUTE_STEMS):
        return places
    for index in range(start - 2, max(-1, start - _LONGEST_ATTRIBUTE), -1):
        word, following = words[index], words[index + 1]
        if following.text in ",;:" or following.lower in small.COPULAS - {"als"}:
            break
        opens_attribute = following.text.islower() and not small.is_adjective(following)
        is_relative = at(words, index - 1).text == "," and index < start - 2
        if word.lower in DETERMINERS and opens_attribute and not is_relative:
            places.append(index)
    return places


def _shared_determiner(words: Sequence[Word], start: int, earlier: Mention | None) -> str:
    """`ein Lehrer oder Erzieher`"""
    if not earlier or earlier.plural or not earlier.determined or earlier.last != start - 2:
        return ""
    return earlier.before[0].lower() if words[start - 1].lower in small.CONJUNCTIONS else ""


def _agreeing(word: Word, noun: PersonNoun, article: str, adjective: Word | None) -> list[Slot]:
    determiner = DETERMINERS.get(article)
    endings = determiner.adjective_endings if determiner else STRONG
    slots = determiner.slots(article) if determiner else _SLOTS
    if adjective and not word.inclusive:
        ending = split_ending(adjective.lower)[1]
        slots = [slot for slot in slots if endings[slot] == ending]
    if word.inclusive and word.plural is not None:
        return [slot for slot in slots if (slot.genus == "p") == word.plural]
    return [slot for slot in slots if word.lower in _spellings(noun, slot, endings[slot])]


def _spellings(noun: PersonNoun, slot: Slot, ending: str) -> list[str]:
    if declines_like_adjective(noun, slot.genus):
        forms: tuple[str, ...] = (noun.plural[:-1] + ending,)
    elif slot.genus == "f":
        forms = (noun.feminine,)
    else:
        forms = masculine(noun, slot)
    if slot.genus == "p" and noun.feminine_plural != noun.plural:
        forms += (noun.feminine_plural,)
    return [form.lower() for form in forms]
