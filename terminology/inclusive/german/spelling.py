"""Splitting German into words, with each inclusive spelling read as one masculine word."""

import re

from terminology.inclusive.german.endings import DETERMINERS
from terminology.inclusive.german.lexicon import Lexicon, declines_like_adjective, unlisted
from terminology.inclusive.german.small_words import ALTERNATIVES, CONJUNCTIONS
from terminology.inclusive.words import Word, at, cased_like

_ENDING = r"(?:innen|inn/-?en|in|Innen|In|INNEN|IN|frau|mann|er|en|em|e|r|n|m|s)"
_TOKEN = re.compile(
    r"bzw\.|resp\.|(?P<stem>(?:(?<= )-)?[^\W_]+(?:[-+][^\W_]+)*)"
    rf"(?:(?:[*:_·]|/-?)(?P<ending>{_ENDING}|innen[a-zäöüß]+)\b"
    rf"|\(-?(?P<bracket>inn(?=\)en\b)|{_ENDING})\)(?:(?<=inn\))en)?)?|\S"
)
_BINNEN_I = re.compile(r"(.*[a-zäöüß])(In|Innen)")
MARKED = re.compile(
    r"[*:_·/(]-?(?:in|In|IN|frau|mann|[ernms]{1,2}\b)|[a-zß]In(?:nen)?\b|\b(?:er|ih[nm])\b"
)
# Each masculine with the feminine that can stand beside it.
_PAIRED = {
    *(
        (form, determiner.forms[slot._replace(genus="f")].split()[-1])
        for determiner in DETERMINERS.values()
        for slot, form in determiner.forms.items()
        if slot.genus == "m"
    ),
    *(("sein" + ending, "ihr" + ending) for ending in ("", "e", "en", "em", "er", "es")),
    ("er", "sie"),
    ("ihn", "sie"),
    ("ihm", "ihr"),
    ("dessen", "deren"),
    ("einer", "eine"),
    ("keiner", "keine"),
}
_PAIRED_WORDS = frozenset(word for pair in _PAIRED for word in pair)
_JOINERS = ALTERNATIVES | {"*", ":", "_"}


def split(text: str, lexicon: Lexicon) -> list[Word]:
    words: list[Word] = []
    for token in _TOKEN.finditer(text):
        written = token[0]
        if written.isalpha() and "In" not in written:
            word = Word(written, *token.span())
        else:
            word = _word(token, lexicon)
            if written[0] == "-" and at(words, len(words) - 1).lower in CONJUNCTIONS:
                word = _completed(word, at(words, len(words) - 2), lexicon)
        words.append(word)
        if word.lower in _PAIRED_WORDS and len(words) > 2:
            _join_small_words(words)
    return words


def _word(token: re.Match[str], lexicon: Lexicon) -> Word:
    stem, ending = token["stem"], token["ending"] or token["bracket"]
    if stem and not ending and "In" in stem and (binnen := _BINNEN_I.fullmatch(stem)):
        stem, ending = binnen.groups()
    if not ending:
        return Word(token[0], *token.span())
    ending = re.sub("^inn(/-?en)?$", "innen", ending.lower())
    if ending in ("frau", "mann"):  # Kaufmann/-frau
        other = "mann" if ending == "frau" else "frau"
        plain, plural = stem[:-4] + "mann" if stem.endswith(other) else None, False
    elif ending.startswith("in"):
        plain = _masculine_noun(stem, ending, lexicon)
        plural = ending.startswith("innen")
    else:
        plain, plural = _masculine_ending(stem, ending, lexicon), None
    return Word(plain or token[0], *token.span(), inclusive=bool(plain), plural=plural)


def _masculine_noun(stem: str, ending: str, lexicon: Lexicon) -> str | None:
    if ending not in ("in", "innen"):
        return stem + ending.removeprefix("innen")  # Mitarbeiter*innengespräch
    noun = lexicon.find(stem.lower() + ending) or lexicon.find(stem.lower()) or unlisted(stem)
    if not noun or not noun.feminine:
        return None
    word = noun.plural if ending == "innen" else noun.singular
    return word.upper() if stem.isupper() else word


def _masculine_ending(stem: str, ending: str, lexicon: Lexicon) -> str | None:
    """`ein/e`, `jede*r`, `einer/m`, `Vorsitzende(r)`; but `Unterlage(n)` is about number."""
    noun = lexicon.find(stem.lower())
    declines = stem.lower() in DETERMINERS or (noun and declines_like_adjective(noun))
    if not declines and not (stem.islower() and stem.endswith("e") and ending == "r"):
        return None
    if stem.endswith("e"):
        return stem + ending[-1]
    return stem[:-1] + ending[-1] if stem.endswith("er") and ending != "e" else stem


def _completed(word: Word, partner: Word, lexicon: Lexicon) -> Word:
    """The second half of `Fachärztinnen und -ärzte`."""
    if noun := lexicon.find(partner.lower):
        for cut in range(2, len(partner.text)):
            whole = partner.text[:cut] + word.text[1:]
            if lexicon.find(whole.lower()) == noun:
                return Word(whole, word.start, word.end)
    return word


def _join_small_words(words: list[Word]) -> None:
    """`der/die`, `sie oder er`, `vom/von der`"""
    size = 4 if (words[-2].lower, words[-1].lower) in (("von", "der"), ("bei", "der")) else 3
    if len(words) < size or words[1 - size].lower not in _JOINERS:
        return
    one, joiner, two = words[-size], words[1 - size], words[-1]
    if joiner.text in ":*_" and joiner.end != two.start:
        return
    if (one.lower, two.lower) in _PAIRED:
        masculine = one.lower
    elif (two.lower, one.lower) in _PAIRED:
        masculine = two.lower
        if masculine in ("vom", "beim") and at(words, len(words) - 4).lower in ("von", "bei"):
            one, size = words[-4], 4
    else:
        return
    words[-size:] = [Word(cased_like(one.text, masculine), one.start, two.end, inclusive=True)]
