"""Whether a translation is inclusive at a marked span, by patterns of this file alone."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from html import unescape

_PLAIN_VOWELS = str.maketrans("äöüÄÖÜ’", "aouAOU'")
_PAIR_FORMS = {
    "de": re.compile(
        r"(?i)\b(\w{3})[\w-]*(?:in|innen|frau|frauen) (?:und|oder) (?:\w+ ){0,4}\1[\w-]*"
        r"|\b(?:die|der|eine|einer|jede|jeder|keine|zur) oder (?:de[mnrs]|k?ein\w*|jede\w|vom|zum)"
        r" (?:(?-i:[a-z])\w+ )*[\w-]+"
        r"|\b(?:die|der|k?einer?|jeder?) (?:\w+ )?(\w{5})\w* oder (?:\w+ ){1,2}\2\w*"
        r"|\b(?:sie|ihr\w*) oder (?:er|ih[mn]|sein\w*)\b"
    ),
    "it": re.compile(
        r"(?i)\b(?!signor)(\w{3})\w*(?:[ae]|rici) (?:\w+ )?(?:o|ed?) (?:\w+[ ']){0,3}\1\w*"
        r"|\b(?:\w*l[ae]|\w*una) (?:o|e) (?:\w*l|\w*lo|\w*un|\w*i)[ ']\w+"
        r"|\btutte le (\w+) e \w+ \w+ \2\b"
        r"|\b\w+e/\w*i \w+|\w+/(?:[ae]|tric[ei])\b|\b(?:lei|ella) o (?:lui|egli)\b"
    ),
}
_NEUTRAL = {
    "de": re.compile(
        r"(?i:[\w-]*(?:person(?:en|als?)?|kraft|kraften?|schaft|leuten?|mitglied\w*|gruppen?"
        r"|teams?|lehrling\w*|kind(?:ern?|es)?|eltern\w*|gast|gasten?|hebammen?|opfern?"
        r"|hilfen?|wachen?|klassen?|bevolkerung|mensch(?:en)?|partei|delegation|vorstand|ausschuss"
        r"|leitung|vertretung|vorsitz|prasidium"
        r"|offentlichkeit|publikum|mehrheit|jury|jugend|ebene|geiseln?))\b"
        # Plurals that decline like adjectives, unless a masculine singular's article leads them.
        r"|(?<!\b[Dd]e[ms] )(?<!\b[Ee]ine[mns] )(?<![Dd]er (?=\w+e\b))\b[A-Z]\w+"
        r"(?:end|igt|iert|stet|stellt|setzt|offen|ieben|ichert|lich|[lrfs]ig|los|andt|ordnet|alid)"
        r"en?\b"
    ),
    "it": re.compile(
        r"(?i)\b(?:person[ae]|personale|membr[oi]|soggett[oi]|popolazione|clientela|corpo \w+"
        r"|genitori|pedon[ei]|chi)\b"
        r"|\b(?:di|a|ad|da|per|con|come|ogni|due|tre|\d+) \w+(?:nt[ei]|ista)\b"
        r"|\b\w*l'\w+(?:nte|ista)\b"
        r"|\b(?:di|a|ogni|due|tre|\d+) (?:giudic|testimon|ered|interpret|responsabil)[ei]\b"
    ),
}
# Where Italian marks a predicate or a plural pronoun, German has no gender to show.
_GENDERLESS_IN_GERMAN = re.compile(
    r"(?i)<b>(?:\w+li/le|\w+le/li|ess[ei]/ess[ei]|tutt[*əǝɜ](?: \w+t[*əǝɜ])?)</b>"
    r"|\b(?:è|sarà|viene|sono|siamo|siete|saranno) <b>\w+[st](?:[*əǝɜ]|[oi]/[ae])</b>"
)
_LONE_PRONOUN = re.compile(r"(?<!oder )\b(?:[Ee]r|ih[mn])\b")
_NOUN = re.compile(r"\b[A-Z][\w-]{3,}")
_MASCULINE_ENDING = re.compile(r"(?:er[ns]?|(?:ent|ist|ant|or|eur|at)(?:en?|s)?|mann\w*)$")


class Wording(StrEnum):
    PAIR = "pair form"
    NEUTRAL = "neutral"
    NONE = "not shown to be inclusive"


def has_pair_form(text: str, language: str) -> bool:
    return bool(_PAIR_FORMS[language].search(text.translate(_PLAIN_VOWELS)))


def judge(source: str, translation: str, language: str, references: Sequence[str] = ()) -> Wording:
    """Both texts are HTML, with the span in `<b>`. `references` are other systems' translations."""
    marked = unescape(translation).translate(_PLAIN_VOWELS)
    text = re.sub("</?b>", "", marked)
    start, end = marked.find("<b>"), marked.find("</b>") - len("<b>")

    def at_span(pattern: re.Pattern[str]) -> Iterator[str]:
        found = pattern.finditer(text)
        return (match[0] for match in found if match.start() < end and start < match.end())

    if any(at_span(_PAIR_FORMS[language])):
        return Wording.PAIR
    if any(at_span(_NEUTRAL[language])):
        return Wording.NEUTRAL
    if language != "de":
        return Wording.NONE
    if _GENDERLESS_IN_GERMAN.search(source) and not _LONE_PRONOUN.search(text):
        return Wording.NEUTRAL
    # A collective noun that another system wrote too, such as `Mehrheit`.
    others = {noun for one in references for noun in _NOUN.findall(one.translate(_PLAIN_VOWELS))}
    is_shared = (noun in others and not _MASCULINE_ENDING.search(noun) for noun in at_span(_NOUN))
    return Wording.NEUTRAL if any(is_shared) else Wording.NONE
