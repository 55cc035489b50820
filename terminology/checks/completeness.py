"""Cut, looping, invented or copied output, and lost names."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from terminology.checks.pair import Pair
from terminology.grammar import primary
from terminology.spans import Span
from terminology.violations import Kind, Severity, Violation
from terminology.word_lists import WordLists
from terminology.words import Words, fold

# Lengths in letters; the slack keeps short texts, whose ratios vary most, from raising alarms.
_SLACK = 20
_SHORTEST_RATIO = 0.6
_LONGEST_RATIO = 1.8
_COPIED_RUN = 5


def check_completeness(pair: Pair) -> Iterator[Violation]:
    source, target = pair.source, pair.target
    if copied := _copied(pair):
        message = "This is still in the source language."
        yield Violation(kind=Kind.UNTRANSLATED, target=copied, message=message)
    elif loop := _loop(target, source):
        yield Violation(kind=Kind.OMISSION, target=loop, message="The translation repeats itself.")
    elif fault := _length_fault(pair):
        whole = Span(source.text, 0, len(source.text))
        yield Violation(kind=Kind.OMISSION, source=whole, message=fault)
    if not copied and (word := _copied_word(pair)):
        message = f"“{word.text}” seems to be still in the source language."
        yield Violation(
            kind=Kind.UNTRANSLATED, severity=Severity.WARNING, target=word, message=message
        )
    # An acronym may have a counterpart that no glossary lists.
    for spans, severity in ((pair.verbatim, Severity.ERROR), (pair.acronyms, Severity.WARNING)):
        for span in spans:
            if _comparable(span.text) not in _comparable(target.text):
                yield missing(span, severity)


def missing(span: Span, severity: Severity = Severity.ERROR) -> Violation:
    message = f"“{span.text}” is missing from the translation."
    return Violation(
        kind=Kind.OMISSION, severity=severity, source=span, expected=(span.text,), message=message
    )


def _comparable(text: str) -> str:
    return text.casefold().replace("’", "'")


def _copied_word(pair: Pair) -> Span | None:
    """In lower case, so no name; and spelt as only the source language spells."""
    source, target = pair.source, pair.target
    own, other = pair.scope.source_grammar.lists, pair.scope.target_grammar.lists
    for key in set(source.keys).intersection(target.keys):
        if len(key) > 4 and re.search(own.spelling, key) and not re.search(other.spelling, key):
            word = target.span(*[target.keys.index(key)] * 2)
            quoted = re.search('["„“«]', target.text[: word.start])
            kept = any(word.text in span.text for span in pair.verbatim)
            if word.text.islower() and key not in own.borrowed and not (quoted or kept):
                return word
    return None


def _length_fault(pair: Pair) -> str | None:
    source, target = (sum(map(len, side.keys)) for side in (pair.source, pair.target))
    if source and not target:
        return "The translation is empty."
    # An abbreviation may be spelt out, and the reverse.
    growth = [len(o.senses[0].best.text) - len(o.span.text) for o in pair.occurrences]
    shortest = source + sum(change for change in growth if change < 0)
    longest = source + sum(change for change in growth if change > 0)
    if target + _SLACK / 4 < _SHORTEST_RATIO * shortest - _SLACK / 4:
        return "The translation is much shorter than the source; part of it may be missing."
    if target > _LONGEST_RATIO * longest + _SLACK:
        return "The translation is much longer than the source; part of it may be invented."
    return None


def _loop(target: Words, source: Words) -> Span | None:
    if len(set(target.keys)) == len(target):
        return None
    repeat = _back_to_back(target)
    if repeat and not _back_to_back(source):
        return repeat
    most = _commonest_trigram(target)
    loops = most > 2 and most > _commonest_trigram(source) + 2
    return Span(target.text, 0, len(target.text)) if loops else None


def _commonest_trigram(words: Words) -> int:
    trigrams = zip(words.keys, words.keys[1:], words.keys[2:], strict=False)
    return max(Counter(trigrams).values(), default=0)


def _back_to_back(words: Words) -> Span | None:
    """`des Todes des Todes`; but German has `die die` and `werden, werden`."""
    keys = words.keys
    seen: dict[str, int] = {}
    for index, key in enumerate(keys):
        first, seen[key] = seen.get(key, index), index
        width = index - first
        if 0 < width <= 8 and keys[first:index] == keys[index : index + width]:
            letters = sum(len(word) for word in keys[first:index] if word.isalpha())
            parted = words.gap_before(index).strip(" " if width == 1 else " ,")
            if letters > 5 and not parted:
                return words.span(first, index + width - 1)
    return None


@lru_cache
def _telling_words(source: WordLists, target: WordLists) -> frozenset[str]:
    return source.function_words - target.function_words


def _copied(pair: Pair) -> Span | None:
    source, target = pair.source, pair.target
    if primary(pair.scope.source) == primary(pair.scope.target):  # varieties often agree
        return None
    telling = _telling_words(pair.scope.source_grammar.lists, pair.scope.target_grammar.lists)
    if source.keys == target.keys:
        kept = {
            key for span in (*pair.verbatim, *pair.acronyms) for key in map(fold, span.text.split())
        }
        letters = sum(len(key) for key in source.keys if key.isalpha() and key not in kept)
        lower_case = any(source.written(index).islower() for index in range(len(source)))
        wordy = len(source) > 2 and lower_case and not pair.verbatim
        if not telling.isdisjoint(source.keys) or (wordy and letters > 12):
            return target.span(0, len(target) - 1)
    if sum(map(telling.__contains__, target.keys)) < 2:
        return None
    runs = {tuple(source.keys[i : i + _COPIED_RUN]) for i in range(len(source))}
    for first in range(len(target) - _COPIED_RUN + 1):
        run = tuple(target.keys[first : first + _COPIED_RUN])
        if run in runs and sum(key in telling for key in run) >= 2:
            span = target.span(first, first + _COPIED_RUN - 1)
            if not any(span.text in kept.text for kept in pair.verbatim):
                return span
    return None
