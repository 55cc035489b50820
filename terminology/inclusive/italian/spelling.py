"""Splitting Italian into words, with each split form read as one masculine word."""

import re
from collections.abc import Sequence

from terminology.inclusive.italian import small_words as small
from terminology.inclusive.italian.lexicon import Lexicon, slots, spelt
from terminology.inclusive.italian.modifiers import MODIFIERS, SLOTS_OF, Slot
from terminology.inclusive.italian.neomorphemes import resolve
from terminology.inclusive.lists import Sense
from terminology.inclusive.words import Word, at, cased_like, word_set

_TOKEN = re.compile(
    r"[Ss]ig\.(?:ra\b)?|(?:[Dd]ott|[Pp]rof|[Dd]r)\.ssa\b"
    r"|[^\W\d_]+(?:\*|(?<=[cdlntCDLNT])')?|\d+|\S"
)
MARKED = re.compile(
    r"[əǝɜз*]|tric[ei]\b|sig\.|\.ssa|[^\W\d] ?/|\([aeoi]\)"
    r"|\b(?:l[aeo]|il?|un[ao]?|(?:co)?l[eu]i|ella|egli|ess[oa]) [oe]d? "
)
_NEOMORPHEME = re.compile(r"(?i)[əǝɜз*]")
_JOINERS = word_set("/ o od e ed oppure")
_FEMININE_ENDINGS = word_set("""a e he che ghe ie rice rici trice trici essa esse ssa sse ra re ta
    te ca la le lla lle ria rie na ne va ve sa se""")
_MASCULINE_ENDINGS = word_set("o i ore ori tore tori lo li ci chi gli il")
_PRONOUN_PAIRS = {
    frozenset(pair) for pair in (*small.PRONOUNS.items(), ("egli", "essa"), ("egli", "lei"))
}
_INFLECTS = re.compile(r"\w+(?:[aiu]t|ss|tt|st|[aei]rl|ndol)[oaie]")


def split(text: str, lexicon: Lexicon) -> list[Word]:
    words: list[Word] = []
    previous = ""
    for token in _TOKEN.finditer(text.replace("’", "'").replace("‘", "'")):
        written = token[0]
        if "." in written and len(written) > 1:  # an abbreviated title tells the sex too
            written = cased_like(written, "signor" if written[-1] == "." else "signora")
        word = Word(written, *token.span())
        words.append(word)
        if (previous in _JOINERS or previous == "-" or word.text == ")") and len(words) > 2:
            _join(words, lexicon)
        previous = word.lower
    if _NEOMORPHEME.search(text):
        resolve(words, lexicon)
    return words


def _join(words: list[Word], lexicon: Lexicon) -> None:
    """Makes one word of the last few, if they are a split form."""
    joiner = words[-2].lower
    if joiner in _JOINERS:
        size, ending = 3, words[-1]
    elif joiner == "-" and words[-3].text == "/":
        size, ending, joiner = 4, words[-1], "/"
    elif words[-1].text == ")" and words[-3].text == "(":
        size, ending, joiner = 4, words[-2], "/"
    else:
        return
    one = at(words, len(words) - size)
    if one.inclusive or not one.text[:1].isalpha():
        return
    masculine = _small_pair(one.lower, ending.lower) or _word_pair(one, joiner, ending, lexicon)
    if not masculine and joiner == "/" and one.end == words[1 - size].start:
        masculine = _contracted(one.lower, ending.lower, lexicon)
    if masculine:
        words[-size:] = [Word(cased_like(one.text, masculine), one.start, words[-1].end, True)]


def _small_pair(one: str, two: str) -> str | None:
    """`il/la`, `della o del`, `lui/lei`"""
    if frozenset((one, two)) in _PRONOUN_PAIRS:
        return one if one in small.PRONOUNS else two
    if one == two or one not in MODIFIERS or MODIFIERS[one] is not MODIFIERS.get(two):
        return None
    for his, her in ((one, two), (two, one)):
        if any(slot._replace(feminine=True) in SLOTS_OF[her] for slot in _masculine(his)):
            return his
    return None


def _masculine(modifier: str) -> Sequence[Slot]:
    return [slot for slot in SLOTS_OF[modifier] if not slot.feminine]


def _word_pair(one: Word, joiner: str, two: Word, lexicon: Lexicon) -> str | None:
    """`ammesso/ammessa`, `sostituirla o sostituirlo`; whole phrases are joined later."""
    if len(one.text) < 4 or one.lower[:-1].rstrip("h") != two.lower[:-1].rstrip("h"):
        return None
    endings = {one.lower[-1], two.lower[-1]}
    masculine = one.lower if one.lower[-1] in "oi" else two.lower
    feminine = two.lower if masculine == one.lower else one.lower
    if noun := lexicon.nouns.get(masculine):
        if noun.sense is Sense.BOUND:
            return None  # both are meant, each in person: `vedovo o vedova`
        genuine = feminine == (noun.feminine_plural if endings == {"i", "e"} else noun.feminine)
    else:
        genuine = bool(_INFLECTS.fullmatch(masculine)) or (joiner == "/" and "o" in endings)
    return masculine if genuine and endings in ({"o", "a"}, {"i", "e"}) else None


def _contracted(word: str, ending: str, lexicon: Lexicon) -> str | None:
    """`alunno/a`, `dal/la`, `seguirli/le`; but `documento/i` is about number."""
    noun = lexicon.nouns.get(word)
    if noun and noun.feminine and word not in SLOTS_OF:
        for slot in sorted(slots(noun, word)):
            other = spelt(noun, slot._replace(feminine=not slot.feminine))
            if other != word and other.endswith(ending):
                return spelt(noun, slot._replace(feminine=False))
        return None
    known = SLOTS_OF.get(word)
    if ending in _FEMININE_ENDINGS:
        if known:
            return word if any(not slot.feminine for slot in known) else None
        if ending in ("la", "le") and not word.endswith(("lo", "li")):
            return None  # an article: `il garante/la garante`
        agrees = word[-1] + ending[-1] in ("oa", "ie") or word.endswith(("tore", "tori"))
        return word if agrees and len(word) > 3 else None
    if ending not in _MASCULINE_ENDINGS:
        return None
    slot = Slot(feminine=False, plural=ending.endswith("i"))
    if known and slot._replace(feminine=True) in known and slot not in known:
        return MODIFIERS[word].forms[slot][0]
    if not known and _INFLECTS.fullmatch(word) and word[-1] + ending[-1] in ("ao", "ei"):
        return None if word.endswith("nte") else small.regendered(word, slot)
    return None
