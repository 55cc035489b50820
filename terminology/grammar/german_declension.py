"""Declining a German term, with its article, to fit a place in a sentence."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

from terminology.concepts import PartOfSpeech, Term
from terminology.grammar.base import Slot, Wordings, with_case_of
from terminology.word_lists import WordLists
from terminology.words import fold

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
    r"|jährig|hörig|pflichtig|troffen)er?$"
)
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


def is_plural(term: Term, keys: Sequence[str], nouns: Mapping[str, Term]) -> bool | None:
    singular, plural, _ = _noun(term, nouns)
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


def _noun(term: Term, nouns: Mapping[str, Term]) -> tuple[str, str, str]:
    """The head's singular and plural, and its possible genders."""
    words = term.text.split()
    head = head_index(words)
    gender, plural, sure = _look_up(words[head], nouns)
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


def _decline(term: Term, reading: str, ending: str, nouns: Mapping[str, Term]) -> str:
    if _is_short_form(term) and " " not in term.text:
        return term.text
    words = term.text.split()
    head = head_index(words)
    singular, plural, _ = _noun(term, nouns)
    if is_adjectival(fold(singular)) and term.gender in (None, "m"):
        noun = _ADJECTIVE_ENDING.sub(ending, singular)
    elif reading[1] == "p":
        noun = plural + ("n" if reading == "Dp" and plural.endswith(("e", "er", "el")) else "")
    elif reading[1] == "m" and reading != "Nm" and plural.endswith("n") and _is_weak(singular):
        noun = plural + ("s" if reading == "Gm" and singular.lower().endswith("name") else "")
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
    if noun.endswith(("ismus", "atus")):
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


def wordings(term: Term, slot: Slot, lists: WordLists) -> Wordings:
    words = slot.words
    start, adjectives = _lead(slot, lists)
    determiner = words.keys[start] if start < slot.first else ""
    preposition, _, determiner = _FUSED.get(determiner, determiner).rpartition(" ")
    forms, endings = _DETERMINERS.get(determiner, _NO_DETERMINER)
    cases = _GOVERNED.get(preposition or words.previous(start), "NADG")
    readings = [c + g for c, g in product(cases, "mfnp") if forms[c + g] == determiner]
    readings = readings or [reading for reading in _READINGS if forms[reading] == determiner]
    holder_genders = _noun(slot.holder, lists.nouns)[2][0] + "p" if slot.holder else "mfnp"
    after_noun = start > 0 and words.previous(start) and words.written(start - 1)[0].isupper()
    readings.sort(
        key=lambda reading: (
            reading[1] not in holder_genders,
            (reading[1] == "p") != bool(slot.plural),
            bool(after_noun and determiner) and reading[0] != "G",
        )
    )
    genders = _noun(term, lists.nouns)[2]
    texts = []
    for gender, old in product(genders, readings):
        reading = old[0] + ("p" if old[1] == "p" else gender)
        article = f"{preposition} {forms[reading]}".strip()
        article = next((fused for fused, parts in _FUSED.items() if parts == article), article)
        agreeing = [_ADJECTIVE_ENDING.sub(endings[reading], word) for word in adjectives]
        phrase = _decline(term, reading, endings[reading], lists.nouns)
        texts.append(" ".join([article, *agreeing, phrase]).lstrip())
    if start == 0 or (start < slot.first and words.written(start)[0].isupper()):
        texts = [with_case_of(words.written(start), text) for text in texts]
    return Wordings(words.bounds[start][0], list(dict.fromkeys(texts)))
