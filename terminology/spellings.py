"""Finding one term in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from terminology.concepts import PartOfSpeech, Term
from terminology.grammar.base import Grammar
from terminology.spans import Span
from terminology.words import WORD, Words, fold

_JOINERS = " \t\r\n\u00a0\u202f-‐‑'’\"„“”«»"
_CONJUNCTIONS = frozenset({"und", "oder", "bzw", "sowie", "beziehungsweise", "e", "ed", "o", "od"})


class Role(Enum):
    WHOLE = auto()
    HEAD = auto()  # Landes*kollektivvertrag*
    MODIFIER = auto()  # *Antrag*stellung


@dataclass(frozen=True, slots=True)
class Match:
    term: Term
    span: Span  # whole words
    first: int
    last: int
    role: Role = Role.WHOLE
    part: tuple[int, int] | None = None  # the term's own share of a compound

    @property
    def extent(self) -> tuple[int, int]:
        return self.part or (self.span.start, self.span.end)


class Spelling:
    """One way to write a term, with all its regular inflections."""

    def __init__(self, term: Term, text: str, grammar: Grammar) -> None:
        self.term = term
        self.text = text
        self.grammar = grammar
        self.written: list[str] = WORD.findall(text)
        self.keys = [fold(word) for word in self.written]
        self.stems = [grammar.stem(key) for key in self.keys]

    @cached_property
    def forms(self) -> list[set[str]]:
        if self._is_acronym or self.text.endswith("."):
            return [{key} for key in self.keys]
        return self.grammar.word_forms(self.term, self.written, self.keys)

    @cached_property
    def _is_acronym(self) -> bool:
        short = len(self.text) <= 5 or self.term.pos is PartOfSpeech.ABBREVIATION
        return short and len(self.keys) == 1 and self.text[1:] != self.text[1:].lower()

    def at(self, words: Words, first: int) -> Match | None:
        last = first + len(self.keys) - 1
        if last >= len(words) or words.keys[first] not in self.forms[0]:
            return None
        if not self._rest_follows(words, first) or not self._stands_alone(words, first, last):
            return None
        start, end = words.bounds[first][0], words.bounds[last][1]
        if self.text[-1] in ".)" and words.text.startswith(self.text[-1], end):
            end += 1
        hyphened = words.gap_before(last + 1) == "-" and self.grammar.lists.capital_nouns
        role = Role.MODIFIER if hyphened else Role.WHOLE
        return Match(self.term, Span.of(words.text, start, end), first, last, role)

    def _rest_follows(self, words: Words, first: int) -> bool:
        return all(
            words.key(index) in forms
            and all(mark in self.text for mark in words.gap_before(index).strip(_JOINERS))
            for index, forms in enumerate(self.forms[1:], first + 1)
        )

    def _stands_alone(self, words: Words, first: int, last: int) -> bool:
        if self._is_acronym:
            return words.written(first) in (self.written[0], self.written[0].upper())
        if "." in self.text:  # `c.c.` is not in `c.c.n.l.`, and `art.` is not `Art`
            inside = words.gap_before(first) == "." or (
                words.gap_before(last + 1) == "." and words.key(last + 1).isalpha()
            )
            return not inside and (last > first or words.gap_before(last + 1).startswith("."))
        return True

    def find(self, words: Words) -> Iterator[Match]:
        for first in words.by_stem.get(self.stems[0], ()):
            if match := self.at(words, first):
                yield match

    def find_coordinated(self, words: Words) -> Iterator[Match]:
        """`bewegliche oder unbewegliche Sachen` holds `bewegliche Sache`."""
        if len(self.keys) != 2:
            return
        for first in words.by_stem.get(self.stems[0], ()):
            last = first + 3
            leading = words.key(first + 1) in _CONJUNCTIONS
            joined = leading or words.key(first + 2) in _CONJUNCTIONS  # `beni mobili o immobili`
            if joined and words.keys[first] in self.forms[0] and words.key(last) in self.forms[1]:
                span = words.span(first, last)
                own = words.bounds[first if leading else last]
                yield Match(self.term, span, first, last, Role.HEAD, own)

    def find_in_compounds(self, words: Words) -> Iterator[Match]:
        yield from self.find_coordinated(words)
        for index in self.grammar.split_verbs(self.term, words):
            yield Match(self.term, words.span(index, index), index, index)
        if not self.grammar.lists.capital_nouns or self._is_acronym:
            return
        forms = self.forms[0]
        if len(self.keys) == 1:  # `Landes- und Gemeindebedienstete`
            yield from self._find_elided(words)
        every = " ".join(words.keys)
        present = [form for form in forms if form in every]
        for index, key in enumerate(words.keys if present else ()):
            if key in forms or not any(form in key for form in present):
                continue
            parts = [(a, b) for a, b in self.grammar.compound_parts(key) if key[a:b] in forms]
            if not parts or not self._rest_follows(words, index):
                continue
            start, end = max(parts, key=lambda part: (part[1] == len(key), part[1] - part[0]))
            last = index + len(self.keys) - 1
            role = Role.HEAD if end == len(key) else Role.MODIFIER
            if role is Role.HEAD or last == index:
                span = words.span(index, last)
                part = (span.start + start, span.end - (len(key) - end))
                yield Match(self.term, span, index, last, role, part)

    def _find_elided(self, words: Words) -> Iterator[Match]:
        for index, candidates in elisions(words):
            if self.forms[0] & candidates:
                start, end = words.bounds[index]
                yield Match(self.term, Span.of(words.text, start, end + 1), index, index)


def elisions(words: Words) -> Iterator[tuple[int, set[str]]]:
    """Each word cut short by a hyphen, with the compounds that it may stand for."""
    if "-" not in words.text:
        return
    for index, key in enumerate(words.keys):
        if not re.match("-[ ,/]", words.gap_before(index + 1)):
            continue
        for later in range(index + 1, min(index + 6, len(words))):
            whole = words.keys[later]
            if whole not in _CONJUNCTIONS and not words.gap_before(later + 1).startswith("-"):
                yield index, {key + whole[cut:] for cut in range(3, len(whole) - 2)}
                break


def spell(term: Term, grammar: Grammar) -> list[Spelling]:
    texts = [term.text, *grammar.irregular_spellings(term)]
    if re.fullmatch(r"(?:[A-Z]\.){2,}[A-Z]?\.?", term.text):
        texts.append(term.text.replace(".", ""))
    elif re.fullmatch("[A-Z]{3,6}", term.text):
        texts.append(".".join(term.text) + ".")
    spellings = (Spelling(term, text, grammar) for text in dict.fromkeys(texts))
    return [spelling for spelling in spellings if spelling.keys]


spellings_of = lru_cache(maxsize=20_000)(spell)


def find_term(term: Term, words: Words, grammar: Grammar, *, compounds: bool) -> list[Match]:
    """Every place where the term stands, in text order."""
    found: dict[int, Match] = {}
    for spelling in spellings_of(term, grammar):
        for match in spelling.find_in_compounds(words) if compounds else spelling.find(words):
            found.setdefault(match.first, match)
    return [found[first] for first in sorted(found)]
