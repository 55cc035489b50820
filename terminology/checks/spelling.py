"""Words that a language's dictionary does not know."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import Self

from terminology.figures import FIGURE, LATIN_ORDINALS
from terminology.matching import Scope
from terminology.spans import Span
from terminology.typography import Typography
from terminology.verbatim import find_addresses
from terminology.violations import Kind, Severity, Violation
from terminology.words import WORD, fold, folded_words

_JOINED = re.compile(rf"{WORD.pattern}(?:['’‘‐‑-]{WORD.pattern})*")
_FIGURE = re.compile(FIGURE)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "‐": "-", "‑": "-", "\u00ad": ""})
_NUMBERING = re.compile(rf"\w\w?|[ivx]+|{LATIN_ORDINALS}")
# As in `Landes- und`, `Lehrer/-innen`, `candidati/che`, `dott.ssa`, `tuttə` and `dell'INPS`.
_FRAGMENT = re.compile(
    r"\b\w+(?:-(?!\w)|[əɜ]|(?=\*))|(?<!\w)-\w+|(?<=\w)[/*:_(.]\w{1,5}\b|\b\w{1,6}['’‘](?=\w)"
)
_OPENING = re.compile(r"\W*(?:\w{1,3}[.)]\W*)?")
_AFTER_ARTICLE = re.compile(
    r"\b(?i:d(?:ie|as|e[mnrs])|(?:k?ein|dies|jed)(?:e[mnrs]?)?|[ia]m|vom|zu[mr])"
    r" (?:[a-zäöüß]+e[mnrs]? )?$"
)
_SHORTEST_PART = 4
_LONGEST_WORD = 70
_COMPOUND_JOINTS = ("", "s", "es", "n", "en")


class Dictionary:
    """Knows a word if any of its look-ups does."""

    def __init__(self, look_ups: Sequence[Callable[[str], bool]]) -> None:
        self._look_ups = look_ups
        self.knows = lru_cache(maxsize=100_000)(self._knows)

    @classmethod
    def of_words(cls, texts: Iterable[str]) -> Self:
        """From single words or running text. Capitals do not count."""
        known = {word for text in texts for word in WORD.findall(_plain(text).lower())}
        return cls([lambda word: word.lower() in known])

    def _knows(self, word: str) -> bool:
        plain = _plain(word)
        return len(word) <= _LONGEST_WORD and any(knows(plain) for knows in self._look_ups)

    def failing(self, text: str, word: Span) -> list[Span]:
        """The parts at fault: dictionaries hold `dell'atto` whole, or as `dell'` and `atto`."""
        if self._passes(text, word):
            return []
        parts = (Span(one[0], *one.span()) for one in WORD.finditer(text, word.start, word.end))
        return [part for part in parts if not self._passes(text, part)]

    def _passes(self, text: str, word: Span) -> bool:
        before, after = text[word.start - 1 : word.start], text[word.end : word.end + 1]
        return (
            self.knows(word.text)
            or (after in tuple(".'’-") and self.knows(word.text + after))
            or (before in tuple("'’") and self.knows(before + word.text))
        )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_PLAIN)


def spelt_words(text: str) -> list[Span]:
    """With the apostrophes and hyphens inside them; without figures and addresses."""
    blanked = _FIGURE.sub(lambda figure: "0" * len(figure[0]), text)
    addresses = find_addresses(text)
    words = (Span(one[0], *one.span()) for one in _JOINED.finditer(blanked))
    return [
        word
        for word in words
        if not any(map(str.isnumeric, word.text)) and not any(map(word.overlaps, addresses))
    ]


def pass_rate(texts: Iterable[str], dictionary: Dictionary) -> float | None:
    """The percentage of all words, names included, that the dictionary knows."""
    passed = [not dictionary.failing(text, word) for text in texts for word in spelt_words(text)]
    return 100 * sum(passed) / len(passed) if passed else None


def unknown_words(
    text: str, dictionary: Dictionary, source: str = "", *, capital_nouns: bool = False
) -> list[Span]:
    """Those that a person should look at: no names, acronyms, numbering or words of the source."""
    if all(map(dictionary.knows, filterfalse(str.isdigit, WORD.findall(text)))):
        return []
    failing = [part for word in spelt_words(text) for part in dictionary.failing(text, word)]
    if not failing:
        return []
    copied = {key + ending for key in folded_words(source) for ending in ("", "s")}
    fragments = [Span(one[0], *one.span()) for one in _FRAGMENT.finditer(text)]
    return [
        word
        for word in failing
        if fold(word.text) not in copied
        and word.text[1:].islower()
        and not _NUMBERING.fullmatch(word.text)
        and not any(map(word.overlaps, fragments))
        and not _may_be_name(text, word, has_source=bool(source), capital_nouns=capital_nouns)
        and not (capital_nouns and _is_compound(word.text, dictionary))
    ]


def _may_be_name(text: str, word: Span, *, has_source: bool, capital_nouns: bool) -> bool:
    """Where any word would have a capital, a name is known by being in the source."""
    if not word.text[0].isupper():
        return False
    if has_source:
        return not (capital_nouns or _OPENING.fullmatch(text, 0, word.start))
    return not (capital_nouns and _AFTER_ARTICLE.search(text, max(0, word.start - 60), word.start))


def _is_compound(word: str, dictionary: Dictionary) -> bool:
    """Of known words. No dictionary has all that the law coins."""

    def known(part: str) -> bool:
        long_enough = len(part) >= _SHORTEST_PART
        return long_enough and (dictionary.knows(part) or dictionary.knows(part.capitalize()))

    def leads(part: str) -> bool:
        joints = (joint for joint in _COMPOUND_JOINTS if part.endswith(joint))
        return any(known(part.removesuffix(joint)) for joint in joints)

    if len(word) > _LONGEST_WORD:
        return False
    starts = [0]
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        if any(leads(word[start:cut]) for start in starts):
            starts.append(cut)
    return any(known(word[start:]) for start in starts[1:])


def _sharp(word: str) -> list[str]:
    """A Swiss word as a dictionary may have it, and a draft's as it will be set."""
    sharpened = (word[: one.start()] + "ß" + word[one.end() :] for one in re.finditer("ss", word))
    return [word.replace("ß", "ss"), *sharpened]


def check_spelling(
    target: str,
    scope: Scope,
    dictionary: Dictionary | None,
    typography: Typography,
    *,
    source: str = "",
    reported: Iterable[Violation] = (),
) -> list[Violation]:
    """A glossary's term is a word, and one that is `reported` already needs no second note."""
    if dictionary is None:
        return []
    lists = scope.target_grammar.lists
    unknown = unknown_words(target, dictionary, source, capital_nouns=lists.capital_nouns)
    if typography.sharp_s == "ss":
        unknown = [word for word in unknown if not any(map(dictionary.knows, _sharp(word.text)))]
    if not unknown:
        return []
    words = scope.target_grammar.words(target)
    spared = [violation.target for violation in reported if violation.target]
    spared += [
        match.span
        for termbase in scope.termbases
        for _, match in termbase.find(words, scope.target)
    ]
    abbreviations = lists.abbreviations | lists.closing_abbreviations
    return [
        Violation(
            kind=Kind.UNKNOWN_WORD,
            severity=Severity.WARNING,
            target=word,
            message=f"“{word.text}” is not in the dictionary.",
        )
        for word in unknown
        if fold(word.text) not in abbreviations and not any(map(word.overlaps, spared))
    ]
