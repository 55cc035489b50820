"""The grammar of a language about which nothing is known: exact and listed forms only."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from terminology.concepts import PartOfSpeech, Term
from terminology.word_cache import word_cache
from terminology.word_lists import WordLists
from terminology.words import Words

Feminines = Callable[[str], tuple[str, ...]]

UNINFLECTED = frozenset({PartOfSpeech.PHRASE, PartOfSpeech.PLACE, PartOfSpeech.ABBREVIATION})


@dataclass(frozen=True, slots=True)
class Slot:
    """Words of a translation that a term should take the place of."""

    words: Words
    first: int
    last: int
    plural: bool | None = None
    holder: Term | None = None  # the term that is there now, if it is one

    @property
    def end(self) -> int:
        return self.words.bounds[self.last][1]


class Wordings(NamedTuple):
    """Grammatical ways to fill a slot from `start` on, which may be at its article."""

    start: int
    end: int
    texts: list[str]  # the likeliest first


class Grammar:
    has_open_compounds = False  # `doping test`, of which German makes one word

    def __init__(self, lists: WordLists, feminines: Feminines) -> None:
        self.lists = lists
        self.feminines = feminines
        self.stem = word_cache(self._stem)

    def words(self, text: str) -> Words:
        return Words(text, self.stem)

    def _stem(self, key: str) -> str:
        """The same for all of a word's regular forms. Unrelated words may share it."""
        return key

    def word_forms(self, term: Term, written: Sequence[str], keys: Sequence[str]) -> list[set[str]]:
        """What each of a term's words may look like."""
        return [{key} for key in keys]

    def irregular_spellings(self, term: Term) -> Iterator[str]:
        """Forms of the term whose stems differ from its own."""
        yield from term.forms
        if term.plural not in ("", "-"):
            yield term.plural

    def compound_parts(self, key: str) -> Iterator[tuple[int, int]]:
        """The stretches of a word that could be words themselves."""
        yield from ()

    def split_verbs(self, term: Term, words: Words) -> Iterator[int]:
        """Where the term stands as a verb whose particle follows later."""
        yield from ()

    def is_past(self, term: Term, words: Words, last: int) -> bool:
        """Whether the term's word has the ending of a past tense, which the term itself lacks."""
        return False

    def reads_as_verb(self, words: Words, index: int) -> bool:
        return False

    def is_complement(self, words: Words, index: int) -> bool:
        """Whether the word depends on a noun, so that a compound may render the two."""
        return False

    def has_another_reading(self, term: Term, words: Words, first: int, last: int) -> bool:
        """Whether the words look like the term, but are a name or another part of speech."""
        return False

    def is_extended(self, words: Words, last: int) -> bool:
        """Whether what follows may make a longer term of it: `espropriazione forzata`."""
        return False

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        return None

    def wordings(self, term: Term, slot: Slot) -> Wordings:
        plural = term.plural if slot.plural and term.plural not in ("", "-") else term.text
        texts = dict.fromkeys([plural, term.text, *term.forms])
        return Wordings(slot.words.bounds[slot.first][0], slot.end, list(texts))

    def mendings(self, term: Term, slot: Slot) -> Wordings | None:
        """Grammatical wordings, if the slot holds the term already but in a wrong form."""
        return None


def with_case_of(model: str, text: str) -> str:
    """`text`, starting with a capital if `model` does."""
    return text[:1].upper() + text[1:] if model[:1].isupper() else text
