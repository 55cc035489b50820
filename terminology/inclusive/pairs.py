"""Recognising two phrases as the halves of one pair form."""

from collections.abc import Sequence
from dataclasses import replace

from terminology.inclusive.lists import Form, Sense
from terminology.inclusive.mentions import Mention, Scope
from terminology.inclusive.particulars import Cues
from terminology.inclusive.words import Word

_LONGEST_GAP = 9
_LONGEST_SMALL_WORD = 5


def join_pairs(words: Sequence[Word], phrases: Sequence[Mention], cues: Cues) -> list[Mention]:
    mentions: list[Mention] = []
    for phrase in phrases:
        if mentions and (pair := _pair(words, mentions[-1], phrase, cues)):
            mentions[-1] = pair
        elif not mentions or phrase.first > mentions[-1].last:
            mentions.append(phrase)
        else:
            # `ein vom Arzt beauftragter Pfleger`: one phrase holds the other.
            mentions.append(replace(phrase, rewritable=False))
    return mentions


def _pair(words: Sequence[Word], one: Mention, two: Mention, cues: Cues) -> Mention | None:
    if one.noun.singular != two.noun.singular or one.noun.sense is Sense.NEUTRAL:
        return None
    is_greeting = two.plural and one.noun.singular.lower().removesuffix("e") in cues.titles
    if one.noun.sense is Sense.BOUND and not is_greeting:  # `Damen und Herren`
        return None
    agreeing = [(a, b) for a in one.readings() for b in two.readings() if a.plural == b.plural]
    if not agreeing or not _adjoin(words, one, two, cues):
        return None
    one, two = agreeing[0]
    same = one.form is two.form and not one.paired
    # An engine's `Lehrer und Lehrer` is a pair gone wrong; `alte Lehrer und neue Lehrer` is none.
    if two.qualities not in ((), one.qualities):
        return None
    if same and (one.after != two.after or (two.determined and one.qualities != two.qualities)):
        return None
    joiners = {word.lower for word in words[one.last + 1 : two.first]}
    if same and "," in joiners:
        return None
    is_one = (
        not one.plural and one.scope is Scope.DEFINITE and not joiners.isdisjoint(cues.additive)
    )
    masculine = two if two.form is Form.MASCULINE else one
    opening = masculine if len(masculine.before) >= len(one.before) and one.determined else one
    fused = [bool(m.before) and m.before[0].lower() in cues.fused_prepositions for m in (one, two)]
    repeats_preposition = opening is two and fused == [False, True]
    return replace(
        opening,
        form=one.form if same else Form.INCLUSIVE,
        scope=Scope.GENERIC if same else one.scope,
        first=one.first - (repeats_preposition and _after_preposition(words, one, cues)),
        head=two.head,
        last=two.last,
        after=masculine.after or two.after,
        case=masculine.case if masculine.determined or one.plural else one.case,
        capitalised=one.capitalised or two.capitalised,
        doubtful=False,
        paired=True,
        couple=is_greeting
        or (is_one and two.determined and joiners <= cues.additive | cues.prepositions),
        other_number=None,
    )


def _after_preposition(words: Sequence[Word], mention: Mention, cues: Cues) -> bool:
    return mention.first > 0 and words[mention.first - 1].lower in cues.prepositions


def _adjoin(words: Sequence[Word], one: Mention, two: Mention, cues: Cues) -> bool:
    """Only a conjunction parts the two, besides words that both halves repeat."""
    gap = [word.lower for word in words[one.last + 1 : two.first] if word.text != "."]
    if not gap or len(gap) > _LONGEST_GAP:
        return False
    if len(gap) > 1 and gap[-1] in cues.prepositions | {"1"}:
        gap.pop()
    if gap == [","]:
        return one.determined == two.determined  # `Schülerinnen, Schüler und Eltern`
    if gap[-1] not in cues.conjunctions:
        return False
    while gap and gap[-1] in cues.conjunctions:
        gap.pop()
    # `una collaboratrice pedagogica o un collaboratore pedagogico`
    echoes = (words[start + 1 : start + 1 + len(gap)] for start in range(two.head, two.last + 1))
    stems = list(map(_without_ending, gap))
    return any(stems == [_without_ending(word.lower) for word in echo] for echo in echoes)


def _without_ending(word: str) -> str:
    return word.rstrip("aeioh") if len(word) > _LONGEST_SMALL_WORD else word
