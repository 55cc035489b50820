"""Glossaries as rows and columns, whichever file holds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from glossaries.formats.header import Column, Header
from glossaries.reading import BadGlossaryError, Collector, Place, Remark, concept_rows
from glossaries.terms import concept_id, stated_status
from glossaries.vocabulary import tidy, values
from terminology.concepts import Concept, Status

COLUMNS = (
    *("concept", "language", "term", "legal_system", "domain", "status", "use"),
    *("pos", "gender", "plural", "forms", "note", "definition"),
)
# Beside several languages, these say nothing unless the heading names the language.
_OF_ONE_LANGUAGE = {"term", "gender", "grammar", "plural", "forms", "forbidden"}

Row = tuple[Place, dict[Column, str]]


def table_rows(concepts: Iterable[Concept]) -> Iterator[Sequence[str]]:
    """The plain table: the header, then one term a row."""
    yield COLUMNS
    for concept in concepts:
        for fields in concept_rows(concept):
            yield [fields[column] for column in COLUMNS]


class Table:
    def __init__(self, header: Header, collector: Collector, *, sheet: str | None = None) -> None:
        self._header = header
        self._collector = collector
        self._sheet = sheet
        self._languages = header.languages
        self._columns = {
            index: column for index, column in header.columns.items() if self._applies(column)
        }

    def read(self, rows: Iterable[Sequence[str]]) -> None:
        """`rows` start at the top of the file."""
        self._check_header()
        if self._languages:
            self._read_language_columns(self._filled(rows))
            return
        for place, cells in self._filled(rows):
            fields = {column.field: cell for column, cell in cells.items()}
            for term in _with_forbidden(fields):
                self._collector.add(fields.get("concept", ""), place, term)

    def _applies(self, column: Column) -> bool:
        if column.language:
            return column.language in self._languages
        return len(self._languages) < 2 or column.field not in _OF_ONE_LANGUAGE

    def _check_header(self) -> None:
        place = Place(self._header.row, self._sheet)
        columns = list(self._columns.values())
        if not self._languages and Column("concept") not in columns:
            cause = "The column concept is missing: it says which terms mean the same."
            raise BadGlossaryError(Remark(cause, place))
        for field in ("concept", "language", "term"):
            if columns.count(Column(field)) > 1:
                raise BadGlossaryError(Remark(f"Several columns give the {field}.", place))
        for index, title in enumerate(self._header.titles):
            if title and index not in self._columns:
                self._collector.ignore(title)

    def _filled(self, rows: Iterable[Sequence[str]]) -> Iterator[Row]:
        titles = self._header.titles
        width = max(index for index, title in enumerate(titles, 1) if title)
        for number, row in enumerate(rows, 1):
            if number <= self._header.row or list(row) == titles:
                continue
            cells: dict[Column, str] = {}
            for index, written in enumerate(row):
                if written and (column := self._columns.get(index)) and (cell := tidy(written)):
                    cells[column] = f"{cells[column]}|{cell}" if column in cells else cell
            place = Place(number, self._sheet)
            if any(map(str.strip, row[width:])):
                cause = "The row has more cells than the header; is a separator unquoted?"
                self._collector.reject(self._id(cells), place, cause)
            elif cells:
                yield place, cells

    def _id(self, cells: dict[Column, str]) -> str:
        """Without an id, rows with the same first term and domain are one concept."""
        if given := cells.get(Column("concept")):
            return given
        if not self._languages:
            return ""
        first = next((cell for column, cell in cells.items() if column.field == "term"), "")
        return concept_id(first, cells.get(Column("domain"), ""))

    def _read_language_columns(self, rows: Iterable[Row]) -> None:
        by_concept: defaultdict[str, list[tuple[Place, dict[str, str]]]] = defaultdict(list)
        for place, cells in rows:
            if terms := list(self._terms_of(cells)):
                by_concept[self._id(cells)].extend((place, term) for term in terms)
            else:
                self._collector.reject("", place, "The row has no term.")
        for concept, found in by_concept.items():
            present = {fields["language"] for _, fields in found}
            if len(present) == 1 and len(self._languages) > 1:
                missing = " or ".join(name for name in self._languages if name not in present)
                self._collector.reject(concept, found[0][0], f"The term in {missing} is empty.")
            for place, fields in _without_repeated_sources(found):
                self._collector.add(concept, place, fields)

    def _terms_of(self, cells: dict[Column, str]) -> Iterator[dict[str, str]]:
        shared = {column.field: cell for column, cell in cells.items() if not column.language}
        for (field, language, legal_system), cell in cells.items():
            if field != "term":
                continue
            fields = shared | {c.field: text for c, text in cells.items() if c.language == language}
            fields["language"] = language or self._languages[0]
            if legal_system:
                fields["legal_system"] = legal_system
            for text in values(cell):
                yield from _with_forbidden(fields | {"term": text})


def _with_forbidden(fields: dict[str, str]) -> Iterator[dict[str, str]]:
    yield fields
    if "forbidden" in fields:
        kept = {name: fields[name] for name in ("language", "legal_system") if name in fields}
        for text in values(fields["forbidden"]):
            yield kept | {"term": text, "status": Status.DEPRECATED}


def _without_repeated_sources(
    found: list[tuple[Place, dict[str, str]]],
) -> list[tuple[Place, dict[str, str]]]:
    """Pairs repeat the term they share; one marked deprecated or proposed does not taint it."""
    if len(found) == len({fields["language"] for _, fields in found}):
        return found

    def is_doubted(fields: dict[str, str]) -> bool:
        return stated_status(fields.get("status", "")) in (Status.DEPRECATED, Status.PROPOSED)

    def identity(fields: dict[str, str]) -> tuple[str | None, ...]:
        return fields["language"], fields["term"], fields.get("legal_system")

    kept: dict[tuple[str | None, ...], tuple[Place, dict[str, str]]] = {}
    for place, fields in sorted(found, key=lambda row: is_doubted(row[1])):
        kept.setdefault(identity(fields), (place, fields))
    return list(kept.values())
