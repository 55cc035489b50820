"""Writing a German phrase in another gender."""

from terminology.inclusive.german import small_words as small
from terminology.inclusive.german.endings import DETERMINERS, STRONG, Slot, split_ending
from terminology.inclusive.german.lexicon import (
    dative_plural,
    declines_like_adjective,
    is_participle,
    masculine,
)
from terminology.inclusive.lists import Form
from terminology.inclusive.mentions import Mention
from terminology.inclusive.words import Word


def modifiers(mention: Mention, form: Form) -> list[str]:
    """The article and adjectives. In the plural they show no gender."""
    words = list(mention.before)
    if mention.plural:
        return words
    slot = _slot(mention, form)
    for index in range(len(words) - 1, mention.determined - 1, -1):
        word = Word(words[index], 0, 0)
        is_adjective = small.is_adjective(word, opens_sentence=index == 0)
        if is_adjective or small.is_adjective_in_title(word) or word.lower.startswith("jede"):
            words[index] = split_ending(word.text)[0] + _adjective_ending(mention, slot)
        elif word.lower not in (",", "und", "oder"):
            break
    if mention.determined:
        # `Ihr` keeps its capital as a form of address; the rest have theirs from the sentence.
        new = DETERMINERS[words[0].lower()].forms[slot]
        words[0] = new.capitalize() if words[0].startswith("Ihr") else new
    elif words:
        words[0] = words[0].lower()
    return words


def noun(mention: Mention, form: Form) -> str:
    entry, slot = mention.noun, _slot(mention, form)
    ending = _adjective_ending(mention, slot)
    if form is Form.NEUTRAL:
        *adjectives, head = entry.word(form, plural=mention.plural).split()
        if mention.plural and is_participle(head):
            head = head[:-1] + ending
        elif slot == Slot("p", "D"):
            head = dative_plural(head)
        return " ".join([*(split_ending(word)[0] + ending for word in adjectives), head])
    if declines_like_adjective(entry, "f" if form is Form.FEMININE else "m"):
        return entry.plural[:-1] + ending
    if form is Form.FEMININE:
        return entry.word(form, plural=mention.plural)
    return masculine(entry, slot)[0]


def joined(*words: str) -> str:
    return " ".join(filter(None, words)).replace(" ,", ",")


def _slot(mention: Mention, form: Form) -> Slot:
    return Slot("p" if mention.plural else "m" if form is Form.MASCULINE else "f", mention.case)


def _adjective_ending(mention: Mention, slot: Slot) -> str:
    if mention.determined:
        return DETERMINERS[mention.before[0].lower()].adjective_endings[slot]
    return (
        split_ending(mention.before[-1])[1] if mention.plural and mention.before else STRONG[slot]
    )
