"""Reading the numbers of a sentence by their value, however they are written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import compress

from terminology.figures import FIGURE, LATIN_ORDINALS
from terminology.grammar.base import Grammar
from terminology.spans import Span
from terminology.word_cache import word_cache
from terminology.words import Words, fold

_FIGURE = re.compile(FIGURE + r"|\d+")
_SUFFIX = re.compile(rf"[-/]?({LATIN_ORDINALS}|[a-z])$")
_SPACED_SUFFIX = re.compile(rf" ({LATIN_ORDINALS})\b")
_DATE = re.compile(r"\d{1,2}([./])\d{1,2}\1(?:\d\d){1,2}")
_ROMAN = re.compile("(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50}
_NEXT = re.compile(r"[\s.°ºª-]{0,3}(%|€|[^\W\d_]+[²³]?)")
_PREVIOUS = re.compile(r"([^\W\d_]+|[§€])\.?\s?$")


@dataclass(frozen=True, slots=True)
class Quantity:
    span: Span
    values: frozenset[str]  # more than one where the writing allows several readings
    unit: str = ""
    label: str = ""
    # `5` and `fünf` must be rendered. `ein`, `Dritte` and `beide` need not be numbers at all.
    binding: bool = True
    ordinal: bool = False


def read_quantities(words: Words, grammar: Grammar) -> list[Quantity]:
    return [*_figures(words.text, grammar), *_spelt(words, grammar)]


def _figures(text: str, grammar: Grammar) -> Iterator[Quantity]:
    lists = grammar.lists
    for match in _FIGURE.finditer(text):
        span = Span(match[0], *match.span())
        if _DATE.fullmatch(match[0]):
            parts = re.split("[./]", match[0])
            for part, label in zip(parts, ("day", "month", ""), strict=True):
                yield Quantity(span, frozenset({str(int(part))}), label=label)
            continue
        values = _values(match[0], lists.decimal_mark)
        if latin := _SPACED_SUFFIX.match(text, match.end()):
            # In German, `3 bis` is mostly the start of a range.
            plain = values if latin[1] in lists.function_words else frozenset()
            values = plain | {value + latin[1] for value in values}
        following = _NEXT.match(text, match.end())
        after = fold(following[1]) if following else ""
        preceding = _PREVIOUS.search(text, max(0, match.start() - 16), match.start())
        before = fold(preceding[1]) if preceding else ""
        currency = lists.units.get(before) == "euro"
        unit = lists.units.get(after, "euro" if currency else "")
        label = "day" if after in lists.months else lists.labels.get(before, "")
        yield Quantity(span, values, "" if label else unit, label)


@lru_cache(maxsize=10_000)
def _values(figure: str, decimal_mark: str) -> frozenset[str]:
    suffix = _SUFFIX.search(figure)
    digits = figure[: suffix.start()] if suffix else figure
    digits = re.sub("[ \u00a0\u202f'’]", "", digits)
    group_mark = re.escape("." if decimal_mark == "," else ",")
    if re.fullmatch(rf"[1-9]\d{{0,2}}(?:{group_mark}\d{{3}})+(?:[.,]\d\d?)?", digits):
        digits = re.sub(rf"{group_mark}(?=\d{{3}})", "", digits)
    if re.fullmatch(r"\d{1,25}(?:[.,:]\d{1,25})?", digits):
        number = format(Decimal(re.sub("[,:]", ".", digits)), "f")
        digits = number.rstrip("0").rstrip(".") if "." in number else number
    return frozenset({digits + (suffix[1] if suffix else "")})


def _spelt(words: Words, grammar: Grammar) -> Iterator[Quantity]:
    lists = grammar.lists
    for index, key in compress(enumerate(words.keys), map(_may_count(grammar), words.keys)):
        label = lists.labels.get(words.keys[index - 1], "") if index else ""
        if label == "letter" and len(key) == 1 and words.gap_before(index) in (" ", ". "):
            sure = key not in lists.function_words or words.gap_before(index + 1).startswith(")")
            yield Quantity(words.span(index, index), frozenset({key}), label=label, binding=sure)
        elif key in lists.months and _is_month(words, index, grammar):
            value = frozenset({str(lists.months[key])})
            yield Quantity(words.span(index, index), value, label="month")
        elif key[0] in "ivxl" and _ROMAN.fullmatch(written := words.written(index)):
            value = frozenset({str(_roman(written))})
            yield Quantity(words.span(index, index), value, binding=bool(label) and len(key) > 1)
        elif (number := _number_word(key, grammar)) and not _is_idiom(words, index, grammar):
            yield _word_quantity(words, index, *number, grammar)


@lru_cache(maxsize=64)
def _may_count(grammar: Grammar) -> Callable[[str], bool]:
    def may_count(key: str) -> bool:
        marks = len(key) == 1 or key in grammar.lists.months or _ROMAN.fullmatch(key.upper())
        return bool(marks or _number_word(key, grammar))

    return word_cache(may_count)


def _is_idiom(words: Words, index: int, grammar: Grammar) -> bool:
    return f"{words.key(index - 1)} {words.keys[index]}" in grammar.lists.not_numbers


def _is_month(words: Words, index: int, grammar: Grammar) -> bool:
    """English `may` is one only with its capital."""
    return grammar.lists.decimal_mark == "," or words.written(index)[0].isupper()


def _word_quantity(words: Words, index: int, value: int, kind: str, grammar: Grammar) -> Quantity:
    lists = grammar.lists
    following = words.key(index + 1)
    label = lists.labels.get(following, "") if kind == "ordinal" else ""
    unit = lists.units.get(following, "") if kind == "cardinal" else ""
    # `sei` is also a verb, and `Acht` a noun; before a unit they are numbers.
    doubtful = value == 1 or words.keys[index] in lists.function_words
    binding = kind == "cardinal" and (not doubtful or (bool(unit) and value > 1))
    return Quantity(
        words.span(index, index),
        frozenset({str(value)}),
        unit,
        label,
        binding=binding or label == "paragraph",
        ordinal=kind == "ordinal",
    )


@lru_cache(maxsize=1000)
def _number_word(key: str, grammar: Grammar) -> tuple[int, str] | None:
    lists = grammar.lists
    value, rest = _cardinal(key, grammar)
    if value and not rest:
        return value, "cardinal"
    for root in (key[:-1], key[:-2]):
        if root in lists.ordinals:
            return lists.ordinals[root], "ordinal"
    long_months = ((month, number) for month, number in lists.months.items() if len(month) > 5)
    for start, number in (*lists.implied_numbers.items(), *long_months):
        if key.startswith(start):
            return number, "implied"
    # `zweijährig`, `ventesimo`, `achtzehnte`
    return (value, "implied") if value > 1 else None


def _cardinal(key: str, grammar: Grammar) -> tuple[int, str]:
    """The value of the number that a word starts with, and the rest of the word."""
    parts = grammar.lists.number_parts
    total = group = 0
    while part := _number_part(grammar).match(key):
        value, key = parts[part[0]], key[part.end() :]
        if value == 1000:
            total, group = total + (group or 1) * value, 0
        else:
            group = (group or 1) * value if value == 100 else group + value
    return total + group, key


@lru_cache(maxsize=64)
def _number_part(grammar: Grammar) -> re.Pattern[str]:
    longest_first = sorted(grammar.lists.number_parts, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")


def _roman(numeral: str) -> int:
    digits = [_ROMAN_DIGITS[letter] for letter in numeral]
    following = [*digits[1:], 0]
    return sum(-d if d < later else d for d, later in zip(digits, following, strict=True))
