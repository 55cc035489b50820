"""The feminine pronouns after a German phrase. They look just like a plural's or a thing's."""

from collections.abc import Iterator, Sequence

from terminology.inclusive.german import small_words as small
from terminology.inclusive.german.pronouns import PRONOUN_REACH, noun_follows
from terminology.inclusive.mentions import Mention
from terminology.inclusive.words import Word, at, word_set

_POSSESSIVE = {"ihr" + ending: "sein" + ending for ending in ("", "e", "en", "em", "er", "es")}
_RELATIVE = {"die": "der", "der": "dem", "deren": "dessen", "welche": "welcher"}
_SUBJECTS = word_set("er es man der ein das")
_SUBORDINATORS = word_set("wenn falls sofern soweit dass ob weil bevor nachdem sobald solange")
_FARTHEST_RELATIVE = 6


def after(words: Sequence[Word], mention: Mention) -> Iterator[tuple[Word, str | None]]:
    """Each with its masculine, or with None where it may belong to something else."""
    has_rival = False
    for index in range(mention.last + 1, min(len(words), mention.last + PRONOUN_REACH)):
        word, previous = words[index], words[index - 1]
        opens_clause = words[index - 1 - (previous.lower in small.CASE_AFTER)].text == ","
        is_near = index - mention.last <= _FARTHEST_RELATIVE
        if word.inclusive or word.capitalised:
            has_rival = has_rival or small.is_noun(word)
        elif word.lower in _RELATIVE and opens_clause and is_near:
            yield word, None if has_rival else _relative(words, index)
        elif word.lower in _POSSESSIVE or word.lower == "sie":
            is_subject = mention.case == "N" and (
                word.lower != "sie" or previous.lower in _SUBORDINATORS
            )
            yield word, _personal(words, index) if is_subject or not has_rival else None


def stray_possessive(words: Sequence[Word], mention: Mention) -> tuple[Word, str] | None:
    """An engine's `ihre` for `suoi`, where nothing but a masculine subject comes before it."""
    if mention.first or mention.plural or mention.case != "N":
        return None
    for index in range(mention.last + 1, len(words)):
        word = words[index]
        if word.text in _POSSESSIVE and not word.inclusive and noun_follows(words, index):
            return word, _POSSESSIVE[word.text]
        if word.capitalised:
            break
    return None


def _relative(words: Sequence[Word], index: int) -> str:
    is_object = words[index - 1].text != "," or at(words, index + 1).lower in _SUBJECTS
    return "den" if words[index].lower == "die" and is_object else _RELATIVE[words[index].lower]


def _personal(words: Sequence[Word], index: int) -> str:
    word = words[index].lower
    if word == "sie":
        return "ihn" if words[index - 1].lower in small.CASE_AFTER else "er"
    is_dative = small.CASE_AFTER.get(words[index - 1].lower) == "D" or not noun_follows(
        words, index
    )
    return "ihm" if word == "ihr" and is_dative else _POSSESSIVE[word]
