"""Reads the lists behind inclusive wording: the shipped ones, then the user's own."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from terminology.inclusive import Form, HouseStyle, Inclusive, PersonNoun, Sense, Style, WordLists

SHIPPED = Path(__file__).with_name("people")
_SEXES = {"woman": Form.FEMININE, "man": Form.MASCULINE, "either": Form.NEUTRAL}
_FEMININE_FIRST = {"feminine": True, "masculine": False}
_SENSES = {sense.value: sense for sense in Sense}
_OTHER = {"de": "it", "it": "de"}
_WITHOUT_FEMININE = (Sense.NEUTRAL, Sense.THING)

Row = Mapping[str, str]
T = TypeVar("T")


class PersonListError(ValueError):
    """A list cannot be read; the message names the file, the line and the cause."""


def load_inclusive(user_folder: Path | None = None) -> Inclusive:
    """A user's row replaces the shipped row for the same noun, title, name or legal system."""
    folders = [SHIPPED, user_folder] if user_folder else [SHIPPED]
    formulas = list(_read(folders, "formulas.tsv", _formula))
    first_names = dict(_read(folders, "first-names.tsv", _first_name))
    titles = list(_read(folders, "titles.tsv", _title))
    lists = {}
    for path in SHIPPED.glob("nouns.*.tsv"):
        language = path.suffixes[0].removeprefix(".")
        nouns = {noun.singular.lower(): noun for noun in _read(folders, path.name, _noun)}
        lists[language] = WordLists(
            nouns=list(nouns.values()),
            titles=list({row[language]: row[_OTHER[language]] for row in titles}.items()),
            formulas=[formula for tag, formula in formulas if tag == language],
            first_names=first_names,
        )
    return Inclusive(lists, dict(_read(folders, "house-styles.tsv", _house_style)))


def _read(folders: Sequence[Path], name: str, parse: Callable[[Row], T]) -> Iterator[T]:
    for path in (folder / name for folder in folders):
        if not path.exists():
            continue
        try:
            text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise PersonListError(f"{path}: the file must be saved as UTF-8") from None
        lines = csv.reader(io.StringIO(text), delimiter="\t")
        filled = (cells for line in lines if any(cells := [cell.strip() for cell in line]))
        header = [column.lower() for column in next(filled, [])]
        for cells in filled:
            try:
                yield parse(defaultdict(str, zip(header, cells, strict=False)))
            except ValueError as fault:
                raise PersonListError(f"{path}, line {lines.line_num}: {fault}") from None


def _required(row: Row, column: str) -> str:
    if not row[column]:
        raise ValueError(f"the column `{column}` is empty or missing (columns are parted by tabs)")
    return row[column]


def _choice(row: Row, column: str, choices: Mapping[str, T], default: str = "") -> T:
    value = row[column].lower() or default
    if value not in choices:
        raise ValueError(f"`{column}` must be one of {', '.join(choices)}, not “{row[column]}”")
    return choices[value]


def _several(cell: str) -> frozenset[str]:
    return frozenset(filter(None, map(str.strip, cell.lower().split("|"))))


def _noun(row: Row) -> PersonNoun:
    sense = _choice(row, "sense", _SENSES, default="person")
    gendered = sense not in _WITHOUT_FEMININE
    return PersonNoun(
        singular=_required(row, "singular"),
        plural=_required(row, "plural"),
        feminine=_required(row, "feminine") if gendered else "",
        feminine_plural=_required(row, "feminine_plural") if gendered else "",
        neutral=row["neutral"],
        neutral_plural=row["neutral_plural"],
        sense=sense,
        equivalents=_several(row["equivalents"] + "|" + row["translation"]),
        translation=row["translation"],
        likeliest=row["equivalents"].partition("|")[0].strip(),
    )


def _title(row: Row) -> dict[str, str]:
    return {language: _required(row, language) for language in _OTHER}


def _formula(row: Row) -> tuple[str, str]:
    return _required(row, "language").lower(), _required(row, "formula")


def _first_name(row: Row) -> tuple[str, Form]:
    return _required(row, "name").lower(), _choice(row, "sex", _SEXES, default="either")


def _house_style(row: Row) -> tuple[str, HouseStyle]:
    return _required(row, "legal_system").upper(), HouseStyle(
        style=_choice(row, "gender", {style.value: style for style in Style}),
        feminine_first=_choice(row, "first", _FEMININE_FIRST, default="feminine"),
        slash_languages=_several(row["slash"]),
    )
