"""The masculine pronouns that refer to a German phrase. Each comes with its feminine."""

import re
from collections.abc import Iterator, Sequence

from terminology.inclusive.german import small_words as small
from terminology.inclusive.german.endings import DETERMINERS, FUSED
from terminology.inclusive.lists import Form
from terminology.inclusive.mentions import Mention, Sentence
from terminology.inclusive.words import Word, at, cased_like

PERSONAL = {"er": "sie", "ihn": "sie", "ihm": "ihr"}
_POSSESSIVE = {"sein" + ending: "ihr" + ending for ending in ("", "e", "en", "em", "er", "es")}
_RELATIVE = {"der": "die", "den": "die", "dem": "der", "dessen": "deren"} | {
    "welcher": "welche",
    "welchen": "welche",
    "welchem": "welcher",
}
_DEMONSTRATIVE = {"dieser": "diese", "diesen": "diese", "diesem": "dieser", "dessen": "deren"}
_ONE_OF = {"einer": "eine", "einen": "eine", "einem": "einer", "keiner": "keine", "jeder": "jede"}
_MASCULINE_ARTICLES = frozenset({"den", "einen", "dem", "einem", "des", "eines", "ein", "das"})
_NEVER_MASCULINE = ("ung", "heit", "keit", "schaft", "ion", "tät", "e", "amt", "amts", "amtes")
PRONOUN_REACH = 60  # words
_FARTHEST_RELATIVE = 6
_FINITE = re.compile(r"[a-zäöüß]+t|kann|muss|muß|darf|soll|will|wird|war|sind|[a-zäöüß]+[td]e")
_ENDS = ("und", "oder")

Pronoun = tuple[Word, str]


def in_sentence(words: Sequence[Word], start: int = 0) -> Iterator[tuple[int, str]]:
    """Where the personal and possessive pronouns are."""
    for index in range(start, len(words)):
        word = words[index]
        if word.inclusive:
            continue
        if word.lower in PERSONAL:
            yield index, PERSONAL[word.lower]
        elif word.lower in _POSSESSIVE and (word.lower != "sein" or noun_follows(words, index)):
            yield index, _POSSESSIVE[word.lower]


def referring_to(sentence: Sentence, mention: Mention) -> Iterator[Pronoun]:
    words = sentence.words[: mention.last + PRONOUN_REACH]
    if mention.plural:
        previous = at(words, mention.first - 1)
        if mention.case == "G" and previous.lower in _ONE_OF and not previous.inclusive:
            yield previous, _ONE_OF[previous.lower]
        return
    relative = _relative(words, mention)
    if relative is not None and not words[relative].inclusive:
        yield words[relative], _RELATIVE[words[relative].lower]
    for index, feminine in in_sentence(words, mention.last + 1):
        if _is_antecedent(sentence, mention, index, has_relative=relative is not None):
            yield words[index], feminine
    if demonstrative := _demonstrative(words, mention):
        yield demonstrative, _DEMONSTRATIVE[demonstrative.lower]


def pairs_after(sentence: Sentence, mention: Mention) -> Iterator[Pronoun]:
    """`sie oder er` and the like, up to the next phrase that they could belong to."""
    later = (
        m.first for m in sentence.mentions if m.first > mention.last and m.form is mention.form
    )
    for word in sentence.words[mention.last + 1 : next(later, None)]:
        feminine = (PERSONAL | _POSSESSIVE | _RELATIVE).get(word.lower)
        if word.inclusive and feminine and not mention.plural:
            yield word, cased_like(word.text, feminine)


def _demonstrative(words: Sequence[Word], mention: Mention) -> Word | None:
    """`dieser` on its own points to the noun before it."""
    for index in range(mention.last + 1, len(words)):
        word, following = words[index], at(words, index + 1)
        if small.is_noun(word):
            break
        if word.lower in _DEMONSTRATIVE and not word.inclusive:
            alone = not (small.is_noun(following) or small.is_adjective(following))
            is_relative = word.lower == "dessen" and at(words, index - 1).text == ","
            return word if alone or (word.lower == "dessen" and not is_relative) else None
    return None


def noun_follows(words: Sequence[Word], index: int) -> bool:
    following = at(words, index + 1)
    return small.is_noun(following) or (
        small.is_adjective(following) and small.is_noun(at(words, index + 2))
    )


def _relative(words: Sequence[Word], mention: Mention) -> int | None:
    """A relative pronoun after the phrase, its attribute or a closing verb."""
    ahead = range(mention.last + 1, min(len(words), mention.last + _FARTHEST_RELATIVE + 2))
    comma = next((index for index in ahead if words[index].text == ","), None)
    if comma is None:
        return None
    if any(_may_be_masculine(words, index) for index in range(mention.last + 1, comma)):
        return None
    index = comma + 1 + (at(words, comma + 1).lower in small.CASE_AFTER)
    if at(words, index).lower not in _RELATIVE:
        return None
    following = at(words, index + 1)
    if index > comma + 1 and (words[index].lower == "der" or words[index - 1].lower == "in"):
        return None  # `mit der` is feminine, and `in dem` is a thing
    if words[index].lower == "der" and following.lower in ("er", "man", "ein", "das"):
        # `die Gewerkschaft, der er angehört`, unless no such noun stands between.
        return None if any(map(small.is_noun, words[mention.last + 1 : comma])) else index
    if not (small.is_noun(following) or small.is_adjective(following)):
        return index
    # Unlike an article, a relative pronoun opens a clause that ends in its finite verb.
    end = next((i for i in range(index, len(words)) if words[i].text in ",;:"), len(words))
    clause = [word.text for word in words[index:end] if word.text.isalpha()]
    ends = [
        word for word, after in zip(clause, [*clause[1:], "und"], strict=True) if after in _ENDS
    ]
    return index if any(map(_FINITE.fullmatch, ends)) else None


def _may_be_masculine(words: Sequence[Word], index: int) -> bool:
    """Whether `er` or `sein` could stand for this noun."""
    word = words[index]
    if not small.is_noun(word) or word.lower.endswith(_NEVER_MASCULINE):
        return False
    index -= 1
    while small.is_adjective(at(words, index)):
        index -= 1
    article = at(words, index).lower
    opens_clause = article in ("der", "dieser", "jeder") and not (
        small.is_noun(at(words, index - 1)) or at(words, index - 1).lower in small.CASE_AFTER
    )
    return opens_clause or article in _MASCULINE_ARTICLES or article in FUSED - {"zur"}


def _is_antecedent(sentence: Sentence, mention: Mention, index: int, *, has_relative: bool) -> bool:
    """Subjects come first: a pronoun belongs to the nearest one that it can stand for."""
    words = sentence.words
    others = [
        other
        for other in sentence.mentions
        if other.head < index and other.head != mention.head and not other.plural
        if other.form is Form.MASCULINE and other.case == "N"
    ]
    is_subject = mention.case == "N"
    opening = words[max(0, mention.first - PRONOUN_REACH) : mention.first]
    if (
        not is_subject
        and words[index].lower not in ("ihn", "ihm")
        and any(w.lower == "er" for w in opening)
    ):
        return False  # `Er warnt einen Zeugen, wenn er kann.`
    if is_subject and words[index].lower not in ("ihn", "ihm"):
        return not any(other.head > mention.head for other in others)
    rivals = [
        place
        for place in range(max(0, mention.first - PRONOUN_REACH), index)
        if not mention.first <= place <= mention.last and _may_be_masculine(words, place)
    ]
    if is_subject:
        # Within its own clause the subject would be `sich`.
        new_clause = any(word.text == "," for word in words[mention.last : index])
        is_reflexive_place = words[index].lower == "ihn" and not new_clause
        return not is_reflexive_place and (words[index].lower == "ihm" or not rivals)
    if words[index].lower in ("ihn", "ihm") or has_relative:
        return not any(place > mention.last for place in rivals)
    subjects = [place for place in rivals if _is_subject(words, place)]
    return not subjects and not others


def _is_subject(words: Sequence[Word], index: int) -> bool:
    article = next((w.lower for w in reversed(words[:index]) if w.lower in DETERMINERS), "")
    return article in ("der", "dieser", "jeder", "ein") or words[index - 1].lower == "das"
