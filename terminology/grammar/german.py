"""German: recognising a term through case, number, adjective endings and compounds."""

import re
from collections.abc import Iterator, Sequence

from terminology.concepts import PartOfSpeech, Term
from terminology.grammar import german_declension as declension
from terminology.grammar.base import UNINFLECTED, Grammar, Slot, Wordings, with_case_of
from terminology.grammar.german_verbs import Verb, conjugate
from terminology.words import Words, fold

_PLAIN_VOWELS = str.maketrans("äöü", "aou")
_ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")
_ALTERNATIVES = [
    {"der", "die", "das", "des", "dem", "den"},
    {"ein", *("ein" + ending for ending in _ADJECTIVE_ENDINGS)},
    {"zum", "zur"},
]
_LINKING = {word: group for group in _ALTERNATIVES for word in group}
# `Land` is not in `Deutschland`, nor `Ertrag` in `Vertrag`, nor `Stellung` in `Vorstellung`.
_SHORTEST_PART = 5
_PREFIX = re.compile(
    "(?:ab|an|auf|aus|be|bei|ein|ent|er|ge|miss|nach|über|um|un|unter|ver|vor|wider|zer|zu){1,2}"
)
_SUFFIX = re.compile("(?:lich|isch|ig|bar|haft|los|ung|heit|keit|schaft|er|in|inn)?[emnrs]{0,3}")


class German(Grammar):
    def _stem(self, key: str) -> str:
        if key in _LINKING:
            return min(_LINKING[key])
        return key.translate(_PLAIN_VOWELS).rstrip("eimnrs") or key[:1]

    def word_forms(self, term: Term, written: Sequence[str], keys: Sequence[str]) -> list[set[str]]:
        if term.pos is PartOfSpeech.PHRASE:
            return super().word_forms(term, written, keys)
        if term.pos in UNINFLECTED:
            return [{key, key + "s"} for key in keys]
        head = declension.head_index(written)
        return [
            _LINKING.get(key) or self._forms(key, noun=index >= head and word[0].isupper())
            for index, (word, key) in enumerate(zip(written, keys, strict=True))
        ]

    def _forms(self, key: str, *, noun: bool) -> set[str]:
        if len(key) < 3:
            return {key}
        # Adjectives, and nouns that decline like them: `Beamter`, `Vorsitzende`.
        root = re.sub("(?<=...)e[mnrs]?$", "", key)
        forms = {key, key + "n", key + "s"} if noun else {key, root, key + "n"}
        if not noun or declension.is_adjectival(key):
            forms |= {root + ending for ending in _ADJECTIVE_ENDINGS}
        if noun:
            for plural in declension.possible_plurals(key, self.lists.nouns):
                forms |= {plural, plural + "n"}
            forms |= {key + ending for ending in ("e", "en", "es", "ns", "ses")}
            forms.update(map(fold, self.feminines(key)))
        return forms

    def irregular_spellings(self, term: Term) -> Iterator[str]:
        yield from super().irregular_spellings(term)
        if verb := _verb(term):
            yield from verb.forms
        *before, last = term.text.split()
        if last.endswith(("mann", "um", "us", "o", "a")):
            for plural in declension.possible_plurals(last, self.lists.nouns):
                yield " ".join([*before, plural])
            for feminine in self.feminines(fold(last)):
                yield " ".join([*before, feminine.capitalize()])

    def compound_parts(self, key: str) -> Iterator[tuple[int, int]]:
        cuts = [c for c in range(3, len(key) - 2) if not _PREFIX.fullmatch(key, 0, c)]
        for cut in cuts:
            if len(key) - cut >= _SHORTEST_PART:
                yield cut, len(key)
        for start in (0, *cuts):
            for end in range(start + (_SHORTEST_PART if start else 3), len(key) - 2):
                if end - start < _SHORTEST_PART and len(key) - end < 4:
                    continue
                if not _SUFFIX.fullmatch(key, end) or key.startswith(("lich", "isch"), end):
                    yield start, end

    def split_verbs(self, term: Term, words: Words) -> Iterator[int]:
        if not (verb := _verb(term)) or verb.particle not in words.keys:
            return
        finite, waiting = set(map(fold, verb.finite)), None
        for index, key in enumerate(words.keys):
            if key in finite:
                waiting = index
            elif key == verb.particle and waiting is not None and _ends_clause(words, index):
                yield waiting
                waiting = None

    def reads_as_verb(self, words: Words, index: int) -> bool:
        return words.written(index).islower() and not words.text.islower()

    def is_complement(self, words: Words, index: int) -> bool:
        return words.previous(index) in ("des", "der", "von", "eines", "einer")

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        return declension.is_plural(term, words.keys[first : last + 1], self.lists)

    def wordings(self, term: Term, slot: Slot) -> Wordings:
        if term.pos not in UNINFLECTED and term.text.islower() and term.text.isalpha():
            return _verb_or_adjective(term, slot)
        if term.pos in (PartOfSpeech.PHRASE, PartOfSpeech.PLACE) or term.text.islower():
            return super().wordings(term, slot)
        return declension.wordings(term, slot, self.lists)

    def mendings(self, term: Term, slot: Slot) -> Wordings | None:
        if term.pos in UNINFLECTED or term.text.islower():
            return None
        feminine = any(
            key.endswith(("in", "innen")) for key in slot.words.keys[slot.first : slot.last + 1]
        )
        if feminine and not term.text.endswith("in"):
            return None
        return declension.mendings(term, slot, self.lists)


def _verb(term: Term) -> Verb | None:
    """A term whose part of speech is not given counts as a noun, but German nouns have capitals."""
    may_be = term.pos in (PartOfSpeech.VERB, PartOfSpeech.NOUN) and term.text.islower()
    return conjugate(term.text) if may_be else None


def _ends_clause(words: Words, index: int) -> bool:
    return bool(words.gap_before(index + 1).strip()) or words.key(index + 1) in ("", "und", "oder")


def _verb_or_adjective(term: Term, slot: Slot) -> Wordings:
    """Before a noun, the ending of the word that is there now comes first."""
    words, verb = slot.words, _verb(term)
    root = term.text.removesuffix("e")
    texts = verb.forms if verb else [term.text, *(root + ending for ending in _ADJECTIVE_ENDINGS)]
    ending = re.search("e[mnrs]?$", words.keys[slot.last])
    before_noun = words.key(slot.last + 1) and words.previous(slot.last + 1)
    if ending and before_noun and words.written(slot.last + 1)[0].isupper():
        texts.insert(1 if verb else 0, root + ending[0])  # `offen` only looks like a verb
    opening = "" if slot.first else words.written(0)
    unique = dict.fromkeys(with_case_of(opening, text) for text in (*texts, *term.forms))
    return Wordings(words.bounds[slot.first][0], slot.end, list(unique))
