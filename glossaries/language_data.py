"""Loads the shipped word lists and legal systems."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from terminology.concepts import Gender, Term
from terminology.typography import Typography
from terminology.word_lists import WordLists
from terminology.words import fold, folded_words

_FOLDER = Path(__file__).parent
_WORD_SETS = (
    "function_words",
    "abbreviations",
    "closing_abbreviations",
    "borrowed",
    "titles",
    "place_cues",
    "not_acronyms",
)


@cache
def load_word_lists() -> dict[str, WordLists]:
    return {path.stem: _word_lists(path) for path in sorted(_FOLDER.glob("words/*.toml"))}


def _word_lists(path: Path) -> WordLists:
    table = _read(path)
    for name in _WORD_SETS:
        table[name] = frozenset(fold(table.get(name, "")).split())
    for name in ("number_parts", "ordinals", "implied_numbers", "months"):
        table[name] = {fold(word): value for word, value in table.get(name, {}).items()}
    for name in ("units", "labels"):
        groups = table.get(name, {}).items()
        table[name] = {word: meaning for meaning, words in groups for word in fold(words).split()}
    table["not_numbers"] = frozenset(map(fold, table.get("not_numbers", ())))
    expressions = table.get("fixed_expressions", ())
    table["fixed_expressions"] = {}
    for words in map(tuple, map(folded_words, expressions)):
        table["fixed_expressions"].setdefault(words[:2], []).append(words)
    table["nouns"] = {
        fold(singular): Term(
            language=path.stem, text=singular, gender=Gender(gender), plural=plural
        )
        for gender, nouns in table.get("nouns", {}).items()
        for singular, plural in (noun.split(":") for noun in nouns.split())
    }
    if (many_senses := path.with_name(f"{path.stem}-many-senses.txt")).exists():
        lines = many_senses.read_text(encoding="utf-8").splitlines()
        table["many_senses"] = frozenset(fold(line) for line in lines if not line.startswith("#"))
    return WordLists(**table)


def shipped_systems() -> dict[str, str | None]:
    """Each legal system's parent."""
    return {name: one.get("parent") for name, one in _read(_FOLDER / "legal-systems.toml").items()}


def shipped_typography() -> dict[tuple[str, str], Typography]:
    """By legal system and language."""
    return {
        (name, language): Typography(**style)
        for name, system in _read(_FOLDER / "legal-systems.toml").items()
        for language, style in system.get("typography", {}).items()
    }


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
