"""A table that sets two languages side by side, some of whose cells are still empty."""

from collections.abc import Iterator
from typing import NamedTuple

from terminology.grammar import primary
from translation.detection import detect_language, evidence
from translation.formats.base import same_language
from translation.formats.word.copies import Copier
from translation.formats.word.elements import has_letters, number, text_of
from translation.formats.word.parts import WordParts
from translation.formats.xml import Element, name_of

_SAMPLE = 5000  # characters enough to tell a column's language


class Row(NamedTuple):
    source: Element
    target: Element

    @property
    def is_full(self) -> bool:
        return not any(map(is_empty, self))

    @property
    def is_even(self) -> bool:
        """Unlike a row with a box to tick."""
        widths = [number(cell.find("{*}tcPr/{*}tcW"), "w") for cell in self]
        return 2 * min(widths) >= max(widths)


class BilingualTable:
    """All such rows of a document, in however many tables."""

    def __init__(self, body: Element, target: str) -> None:
        self._body, self._target = body, target
        pairs = list(_pairs(body))
        columns = (" ".join(text_of(pair[side]) for pair in pairs)[:_SAMPLE] for side in (0, 1))
        left, right = (detect_language(text) if text.strip() else None for text in columns)
        swapped = all(is_empty(pair[0]) for pair in pairs) or (
            self._is_target(left) and not all(is_empty(pair[1]) for pair in pairs)
        )
        self.rows = [Row(*(pair[::-1] if swapped else pair)) for pair in pairs]
        self.source_language, self._target_language = (right, left) if swapped else (left, right)

    def is_evident(self) -> bool:
        """Whether the document is plainly such a table, and not a form with blanks to fill in."""
        inside = sum(len(text_of(*row)) for row in self.rows)
        if 2 * inside <= len(text_of(self._body)) or self._is_target(self.source_language):
            return False
        if any(has_letters(row.target) for row in self.rows):
            return self._is_target(self._target_language)
        texts = [text_of(row.source).strip() for row in self.rows if row.is_even]
        return 2 * sum(len(text) for text in texts if text.endswith((".", ";"))) > inside

    def leaves_text_out(self) -> bool:
        """Whether something around the table stands in the source language alone."""
        inside = {paragraph for row in self.rows for cell in row for paragraph in cell.iter("{*}p")}
        outside = (text_of(one) for one in self._body.iter("{*}p") if one not in inside)
        votes = [evidence(text) for text in outside]
        has_source, has_target = (
            any(one.get(primary(language or ""), 0) >= 1 for one in votes)
            for language in (self.source_language, self._target)
        )
        return has_source and not has_target

    def pair_lists(self, copier: Copier) -> None:
        for row in self.rows:
            for one, other in zip(*(cell.iter("{*}p") for cell in row), strict=False):
                copier.numbering.pair(one, other)

    def _is_target(self, language: str | None) -> bool:
        return language is not None and same_language(language, self._target)


def is_empty(cell: Element) -> bool:
    pictures = cell.iter("{*}drawing", "{*}pict", "{*}object")
    return not text_of(cell).strip() and next(pictures, None) is None


def notes_of(cell: Element, parts: WordParts) -> list[Element]:
    """Endnotes, then footnotes, each in the order of their marks. Deleted ones do not count."""
    notes = (
        note
        for reference, note in parts.notes_in(cell)
        if next(reference.iterancestors("{*}del", "{*}moveFrom"), None) is None
    )
    return sorted(notes, key=name_of)


def fill(empty: Element, full: Element, copier: Copier, language: str | None) -> list[Element]:
    """Copies one cell into the other. Returns what is now to be translated."""
    copies = copier.copy((block for block in full if name_of(block) != "tcPr"), language)
    # A bookmark or a comment's end may have its other half elsewhere.
    marks = [one for one in empty.iter() if name_of(one).endswith(("Start", "End"))]
    empty[:] = [*empty.findall("{*}tcPr"), *marks, *copies]
    return copies + copier.take_belongings()


def _pairs(body: Element) -> Iterator[tuple[Element, Element]]:
    """Official templates often keep an empty third column between the two."""
    for row in body.iter("{*}tr"):
        cells = row.findall("{*}tc")
        two = len(cells) == 2 or (len(cells) == 3 and is_empty(cells[1]))
        if two and next(row.iterancestors("{*}tc", "{*}p"), None) is None:
            yield cells[0], cells[-1]
