"""Declining a German term, with its article, to fit a place in a sentence."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product

from terminology.concepts import PartOfSpeech, Term
from terminology.grammar.base import Slot, Wordings, with_case_of
from terminology.word_lists import WordLists
from terminology.words import fold, folded_words

# A reading is a case and a gender, `p` being the plural.
_READINGS = [case + gender for case, gender in product("NADG", "mfnp")]


def _table(row: str) -> dict[str, str]:
    return dict(zip(_READINGS, row.replace("-", "").split(" "), strict=True))


_STRONG = _table("er e es e en e es e em er em en en er en er")
_WEAK = _table("e e e en en e e en en en en en en en en en")
_MIXED = _table("er e es en en e es en en en en en en en en en")
_DEFINITE = _table("der die das die den die das die dem der dem den des der des der")
_LIKE_EIN = _table("- e - e en e - e em er em en es er es er")
_LIKE_DIESER = _table("er e es e en e es e em er em en es er es er")
# A determiner's form and the adjectives' ending, by reading.
_NO_DETERMINER = (dict.fromkeys(_READINGS, ""), _STRONG)
_PARADIGMS = [
    (_DEFINITE, _WEAK),
    *(
        ({reading: root + ending for reading, ending in _LIKE_EIN.items()}, _MIXED)
        for root in ("ein", "kein", "sein", "ihr", "unser")
    ),
    *(
        ({reading: root + ending for reading, ending in _LIKE_DIESER.items()}, _WEAK)
        for root in ("dies", "jed", "jen", "all", "welch")
    ),
]
_DETERMINERS = {form: paradigm for paradigm in _PARADIGMS for form in paradigm[0].values()}
_FUSED = {"im": "in dem", "am": "an dem", "zum": "zu dem", "zur": "zu der", "vom": "von dem"}
_FUSED |= {"beim": "bei dem", "ins": "in das"}
_FUSING = {parts: fused for fused, parts in _FUSED.items()}
_GOVERNED = {
    preposition: cases
    for cases, prepositions in {
        "A": "für durch gegen ohne um",
        "D": "mit nach von zu bei aus seit gemäss laut gegenüber ab",
        "G": "wegen aufgrund während innerhalb mittels infolge trotz anlässlich hinsichtlich",
        "DA": "in an auf unter über vor zwischen",
    }.items()
    for preposition in prepositions.split()
}
_ADJECTIVE_ENDING = re.compile(r"(?<=\w{3})e[mnrs]?$")
_ADJECTIVAL = re.compile(
    r"(?:beamt|[a-z]{2}end|tragt|stellt|setzt|ordnet|dienstet|(?:ig|ag|eil|(?<!w)er|fähr|ehr|ühr)t|los|[hl]äng?ig|ständig"
    r"|lich|ächtig|jährig|hörig|pflichtig|troffen)er?$"
)
_MIXED_MASCULINE = re.compile("(?:name|glaube|wille|gedanke|buchstabe)$")
_WEAK_MASCULINE = re.compile(r"(?:[^i]e|[ae]nt|ist|kandidat|mensch|herr|nachbar|graf|architekt)$")
# ending, gender, what the plural puts in its place
_BY_ENDING = [
    (re.compile(pattern), gender, plural)
    for pattern, gender, plural in (
        ("(ung|heit|keit|schaft|ion|tät|[ae]nz|ik|ur|ei)$", "f", r"\1en"),
        ("(erin|tin)$", "f", r"\1nen"),
        ("(nis)$", "n", r"\1se"),
        ("(ium|eum|trum)$", "n", r"\1"),
        ("(ment|at|iv|[ae]ll)$", "n", r"\1e"),
        ("(chen|en)$", "n", r"\1"),
        ("(ent|ant|ist|or)$", "m", r"\1en"),
        ("(er|el)$", "m", r"\1"),
        ("(e)$", "f", r"\1n"),
        ("([aoy])$", "n", r"\1s"),
        ("($)", "m", r"\1e"),
    )
]


def is_adjectival(noun: str) -> bool:
    return bool(_ADJECTIVAL.search(noun))


def _look_up(noun: str, nouns: Mapping[str, Term]) -> tuple[str, str, bool]:
    """Gender and plural by the compound's head, else by the ending; and whether that is sure."""
    for cut in (0, *range(3, len(noun) - 2)):
        if head := nouns.get(fold(noun[cut:])):
            plural = noun[:cut] + with_case_of(noun[cut:], head.plural.lower())
            return str(head.gender), noun if head.plural == "-" else plural, True
    if is_adjectival(noun.lower()):
        return "m", noun.removesuffix("r"), True
    pattern, gender, ending = next(rule for rule in _BY_ENDING if rule[0].search(noun))
    plural = re.sub("um$", "en", pattern.sub(ending, noun, count=1))
    return gender, plural, pattern is _BY_ENDING[0][0]


def possible_plurals(noun: str, nouns: Mapping[str, Term]) -> set[str]:
    _, plural, sure = _look_up(noun, nouns)
    if sure:
        return {plural if noun[0].isupper() else fold(plural)}
    umlauted = re.sub(
        "(a)(?=u?[^aeiou]+(?:e[lnr])?$)|([ou])(?=[^aeiou]+(?:e[lnr])?$)",
        lambda vowel: {"a": "ä", "o": "ö", "u": "ü"}[vowel[0]],
        noun,
        count=1,
    )
    return {plural, noun + "er", umlauted + "e", umlauted + "er", umlauted}


def is_plural(term: Term, keys: Sequence[str], lists: WordLists) -> bool | None:
    singular, plural, _ = _noun(term, lists)
    if singular == plural:
        return True if term.plural == term.text and not term.gender else None
    if any(key.endswith((fold(plural), fold(plural) + "n")) for key in keys):
        return None if is_adjectival(fold(singular)) else True
    return False


def head_index(words: Sequence[str]) -> int:
    """The first noun. In `Autonome Provinz` the first word is none."""
    for index, word in enumerate(words[:-1]):
        adjective = word[0].islower() or (
            words[index + 1][0].isupper() and _ADJECTIVE_ENDING.search(word)
        )
        if not adjective and not word.endswith("-"):
            return index
    return len(words) - 1


@lru_cache(maxsize=5000)
def _noun(term: Term, lists: WordLists) -> tuple[str, str, str]:
    """The head's singular and plural, and its possible genders."""
    words = term.text.split()
    head = head_index(words)
    gender, plural, sure = _look_up(words[head], lists.nouns)
    if term.plural == "-" or _is_short_form(term):
        plural = words[head]
    elif len(listed := term.plural.split()) == len(words):
        plural = listed[head]
    if term.plural == term.text and not term.gender:
        return plural, plural, "p"
    guesses = gender if sure and not _is_short_form(term) else gender + "mfn".replace(gender, "")
    return words[head], plural, term.gender or guesses


def _is_short_form(term: Term) -> bool:
    return term.pos is PartOfSpeech.ABBREVIATION or term.text[-1].isupper() or term.text[-1] == "."


def _decline(term: Term, reading: str, ending: str, lists: WordLists) -> str:
    if _is_short_form(term) and " " not in term.text:
        return term.text
    words = term.text.split()
    head = head_index(words)
    singular, plural, _ = _noun(term, lists)
    if is_adjectival(fold(singular)) and term.gender in (None, "m"):
        noun = _ADJECTIVE_ENDING.sub(ending, singular)
    elif reading[1] == "p":
        noun = plural + ("n" if reading == "Dp" and plural.endswith(("e", "er", "el")) else "")
    elif reading[1] == "m" and reading != "Nm" and _MIXED_MASCULINE.search(singular.lower()):
        noun = singular + ("ns" if reading == "Gm" else "n")
    elif reading[1] == "m" and reading != "Nm" and plural.endswith("n") and _is_weak(singular):
        noun = plural
    elif reading in ("Gm", "Gn"):
        noun = _genitive(singular)
    else:
        noun = singular
    adjectives = [
        word if word.endswith("tiroler") else _ADJECTIVE_ENDING.sub(ending, word)
        for word in words[:head]
    ]
    return " ".join([*adjectives, noun, *words[head + 1 :]])


def _is_weak(noun: str) -> bool:
    return bool(_WEAK_MASCULINE.search(noun.lower()))


def _genitive(noun: str) -> str:
    if noun.endswith("nis"):
        return noun + "ses"
    if noun.endswith(("ismus", "atus", "onds", "dex")):
        return noun
    one_syllable = len(re.findall("[aeiouäöü]+", noun.lower())) == 1
    return noun + ("es" if one_syllable or noun.endswith(("s", "ß", "x", "z", "sch")) else "s")


def _lead(slot: Slot, lists: WordLists) -> tuple[int, list[str]]:
    """Where the phrase starts, and the adjectives between its determiner and the slot."""
    words, first = slot.words, slot.first
    for start in range(first - 1, max(first - 4, -1), -1):
        key = words.previous(start + 1)
        if key in _DETERMINERS or key in _FUSED:
            return start, [words.written(index) for index in range(start + 1, first)]
        adjective = words.written(start).islower() and _ADJECTIVE_ENDING.search(key)
        if not adjective or key in lists.function_words:
            break
    return first, []


class _Phrase:
    """The words around a slot that must agree with what fills it."""

    def __init__(self, slot: Slot, lists: WordLists) -> None:
        self._words = words = slot.words
        self._lists, self._end = lists, slot.end
        self.start, self._adjectives = _lead(slot, lists)
        self.has_determiner = self.start < slot.first
        written = words.keys[self.start] if self.has_determiner else ""
        self._preposition, _, self.determiner = _FUSED.get(written, written).rpartition(" ")
        self.forms, self._endings = _DETERMINERS.get(self.determiner, _NO_DETERMINER)
        self.cases = _GOVERNED.get(self._preposition or words.previous(self.start), "NADG")

    def with_term(self, term: Term, readings: Iterable[str]) -> Wordings:
        texts = (self.text(term, reading) for reading in readings)
        opening = self._words.written(self.start)
        if self.start == 0 or (self.has_determiner and opening[0].isupper()):
            texts = (with_case_of(opening, text) for text in texts)
        return Wordings(self._words.bounds[self.start][0], self._end, list(dict.fromkeys(texts)))

    def text(self, term: Term, reading: str) -> str:
        article = f"{self._preposition} {self.forms[reading]}".strip()
        ending = self._endings[reading]
        agreeing = [_ADJECTIVE_ENDING.sub(ending, word) for word in self._adjectives]
        phrase = _decline(term, reading, ending, self._lists)
        return " ".join([_FUSING.get(article, article), *agreeing, phrase]).lstrip()


def wordings(term: Term, slot: Slot, lists: WordLists) -> Wordings:
    words, phrase = slot.words, _Phrase(slot, lists)
    fitting = [reading for reading in _READINGS if phrase.forms[reading] == phrase.determiner]
    readings = [reading for case in phrase.cases for reading in fitting if reading[0] == case]
    holder_genders = _noun(slot.holder, lists)[2][0] + "p" if slot.holder else "mfnp"
    after_noun = words.previous(phrase.start) and words.written(phrase.start - 1)[0].isupper()
    ranked = sorted(
        readings or fitting,
        key=lambda reading: (
            reading[1] not in holder_genders,
            (reading[1] == "p") != bool(slot.plural),
            bool(after_noun and phrase.determiner) and reading[0] != "G",
        ),
    )
    genders = _noun(term, lists)[2]
    return phrase.with_term(
        term, (old if old[1] == "p" else old[0] + new for new, old in product(genders, ranked))
    )


def mendings(term: Term, slot: Slot, lists: WordLists) -> Wordings | None:
    """If the term in the slot disagrees with its article, or has lost the source's plural."""
    words, phrase = slot.words, _Phrase(slot, lists)
    singular, plural, genders = _noun(term, lists)
    before = words.gap_before(phrase.start) + words.gap_before(max(0, phrase.start - 1))
    may_be_pronoun = "," in before and phrase.forms is _DEFINITE
    # A determiner may stand far off: `das im Haus gefundene öffentliche Testament`.
    unparsed = not phrase.has_determiner and _ADJECTIVE_ENDING.search(words.previous(slot.first))
    if len(genders) > 1 or may_be_pronoun or unparsed or _is_short_form(term):
        return None
    own = _loosely(words.keys[slot.first : slot.last + 1])
    forms = (_decline(term, r, e[r], lists) for e in (_STRONG, _WEAK) for r in _READINGS)
    fully_known = term.plural not in ("", "-") and not term.forms and " " not in term.text
    elided = words.gap_before(slot.last + 1).startswith("-")
    if elided or not (fully_known or own in (_loosely(folded_words(form)) for form in forms)):
        return None  # a form that these rules do not know
    numbers = "p" if slot.plural and term.plural and singular != plural else genders + "p"
    if is_adjectival(fold(singular)):
        numbers += "f"
    # Some prepositions take either case, and `Vertrags` is as good as `Vertrages`.
    cases = "NADG" if phrase.cases in ("G", "NADG") else phrase.cases
    readings = map("".join, product(cases, numbers))
    # The first that is tried mostly fits.
    likeliest = sorted(readings, key=lambda reading: phrase.forms[reading] != phrase.determiner)
    fine = (phrase.text(term, reading) for reading in likeliest)
    opening = _loosely(words.keys[phrase.start : slot.first][:1])
    for keys in (_loosely(folded_words(text)) for text in fine):
        if keys[: len(opening)] == opening and keys[-len(own) :] == own:
            return None
    number = "p" if slot.plural and term.plural != "-" else genders
    return phrase.with_term(term, (case + number for case in phrase.cases))


def _loosely(keys: Sequence[str]) -> list[str]:
    parts = (part for key in keys for part in _FUSED.get(key, key).split())
    return [part[:-2] + "s" if len(part) > 5 and part.endswith("es") else part for part in parts]
