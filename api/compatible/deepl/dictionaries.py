"""A glossary's entries for one direction, as clients send them."""

import csv
from collections.abc import Iterator
from io import StringIO

from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load
from marshmallow.validate import OneOf

from api.compatible.deepl.base import Json
from api.parts import part
from api.schemas import Language
from engines.registry import Registry
from storage.private_glossaries import Pair
from terminology.grammar import primary

MAX_ENTRIES = 50_000
_LONGEST_TERM = 200


def glossary_pairs() -> list[Pair]:
    return sorted({(primary(source), primary(target)) for source, target in part(Registry).pairs()})


def pair_of(loaded: Json) -> Pair:
    return primary(loaded["source_lang"]), primary(loaded["target_lang"])


class PairSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    source_lang = Language(required=True)
    target_lang = Language(required=True)


class DictionarySchema(PairSchema):
    entries = fields.String(required=True)
    entries_format = fields.String(load_default="tsv", validate=OneOf(["tsv", "csv"]))

    @post_load
    def read_entries(self, loaded: Json, **_: object) -> Json:
        if (pair := pair_of(loaded)) not in glossary_pairs():
            raise ValidationError(f"{'→'.join(pair)} is not supported.", "target_lang")
        try:
            entries = _entries(_rows(loaded["entries"], loaded["entries_format"]), pair)
        except (ValueError, csv.Error) as error:
            raise ValidationError(str(error), "entries") from error
        return loaded | {"entries": entries}


def _rows(text: str, entries_format: str) -> Iterator[list[str]]:
    lines = StringIO(text.removeprefix("\ufeff"), newline=None)
    rows = csv.reader(lines) if entries_format == "csv" else (line.split("\t") for line in lines)
    return ([" ".join(cell.split()) for cell in row] for row in rows)


def _entries(rows: Iterator[list[str]], pair: Pair) -> dict[str, str]:
    """A row may go on to name its two languages; one that names others is for another glossary."""
    entries: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        terms, languages = row[:2], tuple(primary(cell.lower()) for cell in row[2:] if cell)
        if not any(row) or (len(languages) == 2 and languages != pair):
            continue
        if len(terms) < 2 or len(languages) not in (0, 2) or not all(map(_is_term, terms)):
            raise ValueError(f"Line {number} is not two terms of up to {_LONGEST_TERM} characters.")
        if entries.setdefault(terms[0], terms[1]) != terms[1]:
            raise ValueError(f"Line {number} gives {terms[0]!r} a second translation.")
        if len(entries) > MAX_ENTRIES:
            raise ValueError(f"There are more than {MAX_ENTRIES:,} entries.")
    if not entries:
        raise ValueError("There are no entries.")
    return entries


def _is_term(text: str) -> bool:
    return len(text) <= _LONGEST_TERM and any(map(str.isalnum, text))
