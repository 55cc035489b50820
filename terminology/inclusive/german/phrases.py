"""Finding the phrase around a German person noun, with its case and number."""

import re
from collections.abc import Sequence
from dataclasses import replace

from terminology.inclusive.german import small_words as small
from terminology.inclusive.german.endings import DETERMINERS, Slot, split_ending
from terminology.inclusive.german.lexicon import declines_like_adjective
from terminology.inclusive.german.openings import Opening, adjectives_start, find_opening
from terminology.inclusive.lists import Form, PersonNoun, Sense
from terminology.inclusive.mentions import Mention, Scope
from terminology.inclusive.words import Word, at

_LONGEST_REPEATED = 8
_PARTITIVES = frozenset({"einer", "einem", "einen", "eines", "jeder", "jedem", "jeden", "keiner"})
_PARTITIVES |= {"eine", "jede", "keine", "einige", "einigen", "viele", "vielen", "zwei", "drei"}
_OPENS_WITH_ANYONE = re.compile(
    r"(?:Jeder|Derjenige) , (?:der|welcher)\b|Jeder (?:hat|kann|darf|muss|soll|sollte|ist)\b"
)
_ENDS_OBJECTS = small.COPULAS | small.CONJUNCTIONS | {"wie", ",", ":", ";", "("}
_BEFORE_SINGULAR = frozenset({"1", "pro", "je", "dessen"})
_OPENING_VERB = re.compile(r"\w+t(?<!schaft)(?<!eit)(?<!tät)(?<!recht)(?<!icht)(?<!amt)(?<!rat)")


def phrase(
    words: Sequence[Word], head: int, noun: PersonNoun, earlier: Mention | None
) -> Mention | None:
    word, following = words[head], at(words, head + 1)
    if following.text == "-" and following.start == word.end:
        return None  # Arbeitnehmer- und Arbeitgeberverbände
    if noun.sense is Sense.NEUTRAL:
        plural = word.lower.startswith(noun.plural.lower())
        scope = Scope.GENERIC if plural else Scope.DEFINITE
        return Mention(
            noun=noun,
            form=Form.NEUTRAL,
            plural=plural,
            scope=scope,
            first=head,
            head=head,
            last=head,
        )
    if _is_adjective_here(words, head, noun):
        return None
    opening = find_opening(words, head, noun, earlier)
    if opening is None:
        return None
    readings = [
        _mention(words, head, noun, opening, slots)
        for plural in _numbers(words, head, noun, opening)
        if (slots := [slot for slot in opening.slots if (slot.genus == "p") == plural])
    ]
    return replace(readings[0], other_number=readings[1]) if readings[1:] else readings[0]


def anyone(words: Sequence[Word]) -> Mention | None:
    """`Jeder hat …` and `Derjenige, der …`, as a phrase whose noun is empty."""
    if (
        not _OPENS_WITH_ANYONE.match(" ".join(word.text for word in words[:3]))
        or words[0].inclusive
    ):
        return None
    return Mention(
        noun=PersonNoun(singular="", plural="", neutral="Person"),
        form=Form.MASCULINE,
        plural=False,
        scope=Scope.GENERIC,
        first=0,
        head=0,
        last=0,
        before=(words[0].text,),
        case="N",
        determined=True,
    )


def _is_adjective_here(words: Sequence[Word], head: int, noun: PersonNoun) -> bool:
    """`Südtiroler Landtag`, `Betroffene Gemeinden`, `Italienische und Deutsche Schulen`"""
    word, following = words[head], at(words, head + 1)
    if small.is_adjective(following) and not following.lower.endswith("en"):
        following = at(words, head + 2)
    if not small.is_noun(following):
        return False
    if noun.sense is Sense.ADJECTIVE:
        return word.lower == noun.singular.lower()
    opens = not at(words, head - 1).text.isalpha()
    return declines_like_adjective(noun) and (opens or word.lower.startswith("deutsche"))


def _numbers(
    words: Sequence[Word], head: int, noun: PersonNoun, opening: Opening
) -> tuple[bool, ...]:
    """Plural or singular, the likelier first."""
    previous = at(words, opening.first - 1)
    governed = small.CASE_AFTER.get(previous.lower)
    singulars = {slot.case for slot in opening.slots if slot.genus == "m"}
    is_bare = not opening.determiner and opening.first == head
    if opening.inherited or previous.lower in _BEFORE_SINGULAR:
        plural = False
    elif governed == "D" and is_bare and declines_like_adjective(noun) and "D" not in singulars:
        return (True,) if Slot("p", "D") in opening.slots else (False, True)  # von Minderjährigen
    elif governed:
        plural = any(slot == Slot("p", governed) for slot in opening.slots) or not singulars
        plural = plural or not opening.determiner
    elif not is_bare:
        # `der Lehrer` is a plural only as an attribute; `den Zeugen` may always be one.
        is_attribute = _is_noun_here(words, opening.first - 1) or previous.lower in _PARTITIVES
        in_list = not small.CONJUNCTIONS.isdisjoint((previous.lower, at(words, head + 1).lower))
        is_subject = not in_list and previous.text not in (",", ")")
        if opening.determiner == "der" and "N" in singulars and not is_attribute and is_subject:
            return (False,)
        plural = (
            is_attribute if "N" in singulars else declines_like_adjective(noun) or not singulars
        )
    else:
        is_label = not any(w.text.islower() and w.lower not in small.FUNCTION_WORDS for w in words)
        is_label = is_label and head == 0 and words[-1].text != "."
        plural = not (previous.lower in small.COPULAS or is_label)
    return plural, not plural


def _is_noun_here(words: Sequence[Word], index: int) -> bool:
    """A verb has a capital too where it opens the sentence: `Verweigert der Gläubiger`."""
    word = at(words, index)
    opens = not at(words, index - 1).text.isalpha()
    return small.is_noun(word) and not (opens and _OPENING_VERB.fullmatch(word.lower))


def _follows_subject(words: Sequence[Word], first: int) -> bool:
    """`Die Gemeinde sucht eine Köchin`"""
    clause = [word.lower for word in words[:first]]
    opens_with_subject = first > 1 and clause[0] in ("der", "die", "das", "wir")
    return opens_with_subject and _ENDS_OBJECTS.isdisjoint(clause)


def _mention(
    words: Sequence[Word], head: int, noun: PersonNoun, opening: Opening, slots: Sequence[Slot]
) -> Mention:
    previous = at(words, opening.first - 1)
    is_attribute = opening.first < head and _is_noun_here(words, opening.first - 1)
    likeliest = small.CASE_AFTER.get(previous.lower) or ("G" if is_attribute else "N")
    if likeliest == "N" and slots[0].genus == "f" and _follows_subject(words, opening.first):
        likeliest = "A"
    slot = next((slot for slot in slots if slot.case == likeliest), slots[0])
    plural = slot.genus == "p"
    governor = at(words, opening.first - 1 - (previous.lower in ("dessen", "deren")))
    if plural and opening.first == head and small.CASE_AFTER.get(governor.lower) == "D":
        slot = Slot("p", "D")
    first, determiner = opening.first, opening.determiner
    before = [word.text for word in words[first:head]]
    if plural and (opening.inherited or any(map(small.is_noun, words[first + 1 : head]))):
        # A plural's pair leaves these words alone, so they need not belong to it.
        first = adjectives_start(words, head)
        before, determiner = [word.text for word in words[first:head]], ""
    elif opening.inherited:
        before.insert(0, determiner)
    marked = words[head].inclusive or (
        declines_like_adjective(noun, "f") and first < head and words[first].inclusive
    )
    is_cut_short = not determiner and small.is_adjective(at(words, first - 1))
    generic = plural or previous.lower in ("pro", "je")
    generic = generic or (bool(determiner) and DETERMINERS[determiner].generic)
    return Mention(
        noun=noun,
        form=Form.INCLUSIVE if marked else _form(words[head], noun, slot, opening),
        plural=plural,
        scope=Scope.GENERIC if generic else Scope.DEFINITE,
        first=first,
        head=head,
        last=head,
        before=tuple(before),
        qualities=tuple(split_ending(word.lower())[0] for word in before[bool(determiner) :]),
        case=slot.case,
        determined=bool(determiner),
        doubtful=(
            opening.slipped
            and words[head].lower == noun.singular.lower()
            and noun.singular.endswith("e")
        )  # das Erbe
        or (noun.sense.is_doubtful and not marked and not _is_derived(words[head])),
        slipped=opening.slipped,
        rewritable=plural or (_can_be_repeated(before) and not is_cut_short),
    )


def _is_derived(word: Word) -> bool:
    return word.lower.endswith(("in", "innen"))


def _form(word: Word, noun: PersonNoun, slot: Slot, opening: Opening) -> Form:
    if opening.slipped:
        return Form.MASCULINE
    if slot.genus != "p":
        return Form.FEMININE if slot.genus == "f" else Form.MASCULINE
    if noun.feminine_plural == noun.plural:
        return Form.NEUTRAL
    return Form.FEMININE if word.lower == noun.feminine_plural.lower() else Form.MASCULINE


def _can_be_repeated(before: Sequence[str]) -> bool:
    """Saying a figure or a negation twice would change what the checks, and readers, count."""
    return len(before) <= _LONGEST_REPEATED and all(
        (word.replace("-", "").isalpha() or word == ",") and word not in small.NEGATIONS
        for word in before[1:]
    )
