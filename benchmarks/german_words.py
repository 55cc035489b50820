"""Whether a German text has a term as whole words, in any inflection.

It shares no code with Termbound's checks, and errs on the strict side: of a strong verb, and of
one whose particle stands apart, it knows only the forms that keep the infinitive's stem.
A hyphen ends a word, as it does for any search by whole words.
"""

import re

_ADJECTIVE = "(?:e[mnrs]?)?"
_NO_GENITIVE_S = re.compile("(?:ung|heit|keit|schaft|ion|tät)$")  # `Wohnungs-` is no inflection
_PLURAL_IN_ER = re.compile("(?:bild|feld|geld|kind|kleid|licht|lied|schild)$", re.IGNORECASE)
_LAST_VOWEL = re.compile("(?:au|[aou])(?=[^aeiouäöü]*(?:e[lnr])?$)", re.IGNORECASE)
_UMLAUT = str.maketrans("aouAOU", "äöüÄÖÜ")
_PARTICLE = re.compile("(?:ab|an|auf|aus|ein|frei|mit|nach|vor|zurück|zu)?")


def is_used(term: str, text: str, *, in_compounds: bool) -> bool:
    """With `in_compounds`, the start or the end of any longer word will do too."""
    *before, last = term.split()
    form = " ".join([*map(_attribute, before), _noun(last) if last[0].isupper() else _other(last)])
    if re.search(rf"(?<!\w){form}(?!\w)", text):
        return True
    return in_compounds and bool(re.search(rf"(?<!\w){form}|{form}(?!\w)", text, re.IGNORECASE))


def _attribute(word: str) -> str:
    return f"(?i:{re.escape(re.sub('(?<=...)e[mnrs]?$', '', word))}{_ADJECTIVE})"


def _noun(noun: str) -> str:
    """With its capital, so that `bauen` is not `Bau`. `Richterin` and `Berliner` are derived."""
    if _NO_GENITIVE_S.search(noun):
        endings = "en"
    else:
        endings = "e|e?[ns]|se[ns]?|nen" + ("|ern?" if _PLURAL_IN_ER.search(noun) else "")
    forms = [f"{re.escape(noun)}(?:{endings})?", re.escape(noun.upper())]
    umlauted = _LAST_VOWEL.sub(lambda vowel: vowel[0][0].translate(_UMLAUT) + vowel[0][1:], noun)
    if umlauted != noun:
        forms.append(re.escape(umlauted) + ("n?" if re.search("e[lnr]$", noun) else "er?n?"))
    if noun.endswith(("um", "us", "a")):
        forms.append(re.escape(re.sub("(?:u[ms]|a)$", "en", noun)))
    return f"(?:{'|'.join(forms)})"


def _other(word: str) -> str:
    """A capital is allowed on the word as given, and at the start of a sentence."""
    forms = re.escape(word.removesuffix("e")) + _ADJECTIVE
    if word.endswith(("en", "eln", "ern")):
        stem = word[:-2] if word.endswith("en") else word[:-1]
        root = _PARTICLE.sub("", stem, count=1)
        opening = re.escape(stem.removesuffix(root))
        forms += f"|{opening}(?:ge|zu)?{re.escape(root)}(?:e|e?n|e?t{_ADJECTIVE})"
    return rf"(?:{forms}|(?i:{re.escape(word)})|(?:^|(?<=[.!?:] )|(?<=[„\"]))(?i:{forms}))"
