"""Learns an `engines.lexicon` from a recipe's aligned corpora."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from engines.lexicon import Lexicon, bare, key, stem
from glossaries.language_data import load_word_lists
from terminology.grammar import primary
from terminology.word_lists import WordLists
from training.corpus import Pair
from training.recipe import Direction, Recipe

# Alignment errors are rare links, mostly to common words: `chiuso` (al pubblico) to `öffentlich`.
# So a link must have the first share of both words' occurrences, or the second of the word's own.
_RARE_SHARE, _USUAL_SHARE = 0.004, 0.03
_MOST_MISSES = 0.1  # the share of its occurrences in which a word may have no counterpart
_INHERITED_WEIGHT = 20  # a word of the engine that is trained further counts as seen so often


class _Side(NamedTuple):
    pair: Pair
    own: int  # the index of the language whose words are looked up


def learn_lexicon(recipe: Recipe, corpora: dict[str, list[Pair]], inherited: Lexicon) -> Lexicon:
    """Machine-written text is left out: it would teach an engine's own mistakes."""
    words: dict[str, set[str]] = defaultdict(set)
    sides: dict[Direction, list[_Side]] = defaultdict(list)
    for corpus in recipe.corpora:
        pairs, (first, second) = corpora[corpus.name], recipe.languages_of(corpus)
        for index, (language, other) in enumerate([(first, second), (second, first)]):
            if corpus.retro in (None, language):
                words[language].update(*(pair.sides[index] for pair in pairs))
            if not corpus.retro:
                sides[language, other] += (_Side(pair, index) for pair in pairs)
    keys, tables = dict(inherited.keys), dict(inherited.counterparts)
    for language, some in words.items():
        own = {key(word) for word in map(str.strip, some) if word.isalpha()}
        keys[language] = keys.get(language, frozenset()) | own
    for direction, seen in sides.items():
        tables[direction] = _table(seen, direction, tables.get(direction, {}))
    return Lexicon(keys=keys, counterparts=tables)


def _table(
    sides: Sequence[_Side], direction: Direction, inherited: Mapping[str, str]
) -> dict[str, str]:
    key_of, stem_of = _of_content(key, direction[0]), _of_content(stem, direction[1])
    seen: Counter[str] = Counter()
    popular: Counter[str] = Counter()
    linked: dict[str, Counter[str]] = defaultdict(Counter)
    for pair, index in sides:
        keys = list(map(key_of, pair.sides[index]))
        seen.update(filter(None, keys))
        for link in pair.links:
            word, counterpart = keys[link[index]], stem_of(pair.sides[1 - index][link[1 - index]])
            if word and counterpart:
                linked[word][counterpart] += 1
                popular[counterpart] += 1

    def counterparts(word: str, *, fewest: int) -> list[str]:
        own = (
            one
            for one, count in linked[word].most_common()
            if count >= max(fewest, _RARE_SHARE * seen[word])
            and count >= min(_RARE_SHARE * popular[one], _USUAL_SHARE * seen[word])
        )
        return list(dict.fromkeys([*own, *inherited.get(word, "").split()]))

    # A counterpart that was seen once tells how often new text will bring one that never was.
    misses = Counter(_missed(sides, key_of, {word: counterparts(word, fewest=2) for word in seen}))
    seen.update(dict.fromkeys(inherited, _INHERITED_WEIGHT))
    return {
        word: " ".join(counterparts(word, fewest=1))
        for word, count in seen.items()
        if misses[word] + 1 < _MOST_MISSES * (count + 1)
    }


def _missed(
    sides: Sequence[_Side], key_of: Callable[[str], str], counterparts: dict[str, list[str]]
) -> Iterator[str]:
    bare_word = cache(bare)
    for pair, index in sides:
        has = "".join(map(bare_word, pair.sides[1 - index])).__contains__
        for word in filter(None, map(key_of, pair.sides[index])):
            if not any(map(has, counterparts[word])):
                yield word


def _of_content(shorten: Callable[[str], str], language: str) -> Callable[[str], str]:
    """Empty for function words, and for those that the check of numbers sees to."""
    lists = load_word_lists().get(primary(language), WordLists())
    words = lists.function_words.union(lists.number_parts, lists.ordinals, lists.months)
    left_out = set(map(key, words))  # or `Nichte` would be looked for wherever `nicht` stands

    @cache
    def shortened(spaced: str) -> str:
        word = spaced.strip()
        is_content = len(word) > 2 and word.isalpha() and key(word) not in left_out
        return shorten(word) if is_content else ""

    return shortened
