"""Names of people that take several words in one language: `guida alpina`, `Bergführer`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from terminology.inclusive.grammar import Grammar
from terminology.inclusive.lists import WordLists
from terminology.spans import Span
from terminology.words import Words, folded_words

_LONGEST_ENDING = 2


class _Title(NamedTuple):
    keys: Sequence[str]
    head: int
    translation: str


class Titles:
    """Each is found by its person noun, or by its first word."""

    def __init__(self, rows: Sequence[tuple[str, str]], grammar: Grammar) -> None:
        self.by_head: defaultdict[str, list[_Title]] = defaultdict(list)
        self.collectives: set[str] = set()  # first words that are no person nouns: `corpo`
        for title, translation in sorted(rows, key=lambda row: -len(row[0].split())):
            keys = folded_words(title)
            nouns = [grammar.noun(word) for word in title.replace("'", " ").split()]
            if len(keys) == 1 and nouns[0] and not nouns[0].head and nouns[0].equivalents:
                continue  # a `Verkäufer` is not always an `addetto alle vendite`
            head = next((index for index, noun in enumerate(nouns) if noun), 0)
            self.by_head[keys[head]].append(_Title(keys, head, translation))
            if not nouns[0] and len(keys) > 1:
                self.by_head[keys[0]].append(_Title(keys, 0, translation))
                self.collectives.add(keys[0])

    def around(self, words: Words, index: int, head: str) -> tuple[Span, str] | None:
        """The title that has its noun, `head`, at `index`; and its translation."""
        for keys, place, translation in self.by_head.get(head, ()):
            first = index - place
            if all(
                at == index or _is_form_of(key, words.key(at)) for at, key in enumerate(keys, first)
            ):
                return words.span(first, first + len(keys) - 1), translation
        return None


def _is_form_of(listed: str, written: str) -> bool:
    if len(listed) <= _LONGEST_ENDING + 1:
        return listed == written
    stem = listed[:-_LONGEST_ENDING]
    return written.startswith(stem) and len(written) <= len(listed) + 1


def with_titles(lists: WordLists) -> WordLists:
    """The lists, with each title's translation among the equivalents of the noun that opens it."""
    more = defaultdict(set)
    for title, translation in lists.titles:
        if " " in title:
            more[title.split()[0]].add(translation.split()[-1].lower())
    nouns = [
        replace(noun, equivalents=noun.equivalents | more[noun.singular])
        if noun.singular in more
        else noun
        for noun in lists.nouns
    ]
    return replace(lists, nouns=nouns)
