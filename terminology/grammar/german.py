"""German: recognising a term through case, number, adjective endings and compounds."""

import re
from collections.abc import Iterator, Sequence

from terminology.concepts import PartOfSpeech, Term
from terminology.grammar import german_declension as declension
from terminology.grammar.base import UNINFLECTED, Grammar, Slot, Wordings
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

    def reads_as_verb(self, words: Words, index: int) -> bool:
        return words.written(index).islower() and not words.text.islower()

    def is_complement(self, words: Words, index: int) -> bool:
        return words.previous(index) in ("des", "der", "von", "eines", "einer")

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        return declension.is_plural(term, words.keys[first : last + 1], self.lists)

    def wordings(self, term: Term, slot: Slot) -> Wordings:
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
