"""What a translation must carry over letter for letter."""

import re
from collections.abc import Iterator

from terminology.spans import Span
from terminology.word_lists import WordLists
from terminology.words import Words

_ADDRESS_OR_VARIABLE = re.compile(
    r"""(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)'’”»]
    |(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
    |%(?:\d+\$|\(\w+\))?[sd]\b|\{\{[^{}]{1,60}\}\}|\$?\{[\w.]{1,60}\}
    |(?<![\w.-])[\w-]{1,80}\.(?:pdf|docx?|xlsx?|odt|xml|zip|p7m|csv|jpe?g|png)\b""",
    re.VERBOSE,
)
_MAY_HOLD_ADDRESS = re.compile(r"[@%{]|\w\.\w\w|://")
_NAME_PARTICLES = frozenset({"von", "van", "de", "di", "da", "del", "della", "dal"})
_LONGEST_ACRONYM = 5
_LONGEST_NAME = 3


def find_addresses(text: str) -> list[Span]:
    """Web and mail addresses, file names and template variables."""
    if not _MAY_HOLD_ADDRESS.search(text):
        return []
    return [Span(match[0], *match.span()) for match in _ADDRESS_OR_VARIABLE.finditer(text)]


def find_names(words: Words, lists: WordLists) -> Iterator[Span]:
    """Personal names, known by the title before them."""
    if lists.titles.isdisjoint(words.keys):
        return
    for title, key in enumerate(words.keys):
        if key not in lists.titles or words.key(title + 1) in lists.titles:
            continue
        last = title
        for index in range(title + 1, min(title + 1 + _LONGEST_NAME, len(words))):
            joined = words.gap_before(index) in (" ", "-", ". " if index == title + 1 else " ")
            if joined and _could_be_name(words, index, lists):
                last = index
            elif not joined or words.keys[index] not in _NAME_PARTICLES:
                break
        if last > title:
            yield words.span(title + 1, last)


def _could_be_name(words: Words, index: int, lists: WordLists) -> bool:
    key = words.keys[index]
    common = key in lists.function_words or key in lists.titles
    return words.written(index)[0].isupper() and (not common or key in _NAME_PARTICLES)


def find_capitals(words: Words, lists: WordLists) -> tuple[list[Span], list[Span]]:
    """Acronyms and unit symbols; and ordinary words that are set in capitals."""
    acronyms: list[Span] = []
    shouted: list[Span] = []
    marked = [
        index
        for index, (start, end) in enumerate(words.bounds)
        if not words.text[start + 1 : end].islower() and words.keys[index].isalpha()
    ]
    for run in _runs(words, [index for index in marked if words.written(index).isupper()]):
        if any(_is_ordinary(words.keys[index], lists) for index in run):
            for index in run:
                pronounceable = len(words.keys[index]) < 3 or _has_vowel(words.keys[index])
                (shouted if pronounceable else acronyms).append(words.span(index, index))
        else:
            acronyms += [words.span(index, index) for index in run if len(words.keys[index]) > 1]
    mixed = (words.span(index, index) for index in marked if len(words.keys[index]) > 1)
    acronyms += [s for s in mixed if not s.text.isupper() and len(s.text) <= _LONGEST_ACRONYM + 1]
    return acronyms, shouted


def _runs(words: Words, indexes: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in indexes:
        if not runs or runs[-1][-1] != index - 1 or words.gap_before(index).strip(" '’\n,"):
            runs.append([])
        runs[-1].append(index)
    return runs


def _is_ordinary(key: str, lists: WordLists) -> bool:
    if len(key) > _LONGEST_ACRONYM:
        return sum(map(_has_vowel, key)) >= len(key) / 5
    return key in lists.not_acronyms or (len(key) > 2 and key in lists.function_words)


def _has_vowel(key: str) -> bool:
    return any(letter in "aeiouäöüàèéìòùy" for letter in key)
