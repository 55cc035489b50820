"""Word documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from textwrap import shorten

from lxml import etree

from terminology.spans import Span
from translation.formats.base import BadFileError, Document, Layout, Order, Unit, proofing_language
from translation.formats.inline import joined
from translation.formats.word import bilingual
from translation.formats.word.columns import set_side_by_side
from translation.formats.word.comments import Comments
from translation.formats.word.copies import Copier
from translation.formats.word.elements import assign, get
from translation.formats.word.paragraph import WordParagraph
from translation.formats.word.parts import WordParts
from translation.formats.xml import Element, name_of, sibling_tag, storable
from translation.request import Passage
from translation.results import Translation

_WORDED_PARTS = (
    *("header", "footer", "footnotes", "endnotes", "numbering"),
    *("chart", "diagramData", "diagramDrawing"),
)
# By element, the attributes that hold wording; `w:` ones are in the element's own namespace.
_WORDED_ATTRIBUTES = {
    "docPr": ("descr", "title"),
    "shape": ("alt",),
    "textpath": ("string",),  # a watermark
    "hyperlink": ("w:tooltip",),
    "tblCaption": ("w:val",),
    "tblDescription": ("w:val",),
    "lvlText": ("w:val",),  # a list's label, such as "Articolo %1"
    "listItem": ("w:displayText",),
}
_QUOTED = 60  # characters enough to find a row by
_EMBEDDED_TEXT = ("Word.", "Excel.", "PowerPoint.", "Visio.", "opendocument.", "LibreOffice.")


class Docx(Document):
    suffixes = (".docx",)
    media_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    layouts = tuple(Layout)

    def __init__(self, data: bytes, order: Order) -> None:
        self._parts, self._order = WordParts(data), order
        self._comments = Comments(self._parts)
        self.skipped = ["an embedded document"] if _embeds_text(self._parts.body) else []
        if order.layout is Layout.COLUMNS:
            self.layout = Layout.COLUMNS
            self.units = self._units(set_side_by_side(self._parts, order.target))
        elif table := self._bilingual_table():
            self.layout, self.language = Layout.FILL, table.source_language
            if table.leaves_text_out():
                self.skipped = [*self.skipped, "text outside its two-language table"]
            self.units = list(self._fill(table))
        else:
            roots = [self._parts.main, *self._parts.related(*_WORDED_PARTS)]
            self.units = self._units(roots)
            for root in [*roots, *self._parts.related("styles")]:
                _adapt(root, proofing_language(order.target))

    def save(self) -> bytes:
        return self._parts.package.save()

    def _bilingual_table(self) -> bilingual.BilingualTable | None:
        if self._order.layout is Layout.SAME:
            return None
        table = bilingual.BilingualTable(self._parts.body, self._order.target)
        if self._order.layout is Layout.FILL and not table.rows:
            raise BadFileError("The file has no table of two columns to fill.")
        return table if self._order.layout is Layout.FILL or table.is_evident() else None

    def _fill(self, table: bilingual.BilingualTable) -> Iterator[Unit]:
        copier, source = Copier(self._parts), self._order.source or table.source_language
        table.pair_lists(copier)
        for row in table.rows:
            if row.is_full:
                yield from self._check(row)
            elif not bilingual.is_empty(row.source):
                copies = bilingual.fill(row.target, row.source, copier, self._order.target)
                yield from self._units(copies)
            elif not bilingual.is_empty(row.target):
                copies = bilingual.fill(row.source, row.target, copier, source)
                yield from (replace(unit, reverse=True) for unit in self._units(copies))

    def _check(self, row: bilingual.Row) -> Iterator[Unit]:
        cells = self._pair([row.source], [row.target], row)
        if cells.passage.text and cells.existing:
            yield cells
        sources, targets = (bilingual.notes_of(cell, self._parts) for cell in row)
        if len(sources) == len(targets):
            notes = [self._pair([a], [b], row) for a, b in zip(sources, targets, strict=True)]
        else:  # the pipeline then aligns their sentences
            notes = [self._pair(sources, targets, row)]
            start = shorten(cells.passage.text, _QUOTED, placeholder="…")
            self.skipped = [*self.skipped, f"a note in only one language of the row “{start}”"]
        yield from (unit for unit in notes if unit.passage.text or unit.existing)

    def _pair(self, sources: list[Element], targets: list[Element], row: bilingual.Row) -> Unit:
        """Cells or notes. Comments on a note that is not there go to the row."""
        paragraphs = [p for block in targets or [row.target] for p in block.findall("{*}p")]
        write = partial(self._annotate, paragraphs)
        return Unit(passage=_wording(sources), existing=_wording(targets).text, write=write)

    def _units(self, roots: Sequence[Element]) -> list[Unit]:
        units = []
        wanted = [f"{{*}}{name}" for name in ("p", "strCache", "strLit", *_WORDED_ATTRIBUTES)]
        for element in [element for root in roots for element in root.iter(*wanted)]:
            # Word keeps each text box twice, the second time for programs that predate it.
            repeat = next(element.iterancestors("{*}Fallback"), None) is not None
            if name_of(element) == "p":
                paragraph = WordParagraph(element)
                write = paragraph.write if repeat else partial(self._write, paragraph)
                units += [replace(unit, write=write, repeat=repeat) for unit in paragraph.units()]
            elif name_of(element) not in _WORDED_ATTRIBUTES:
                units += _chart_labels(element)
            else:
                units += [replace(unit, repeat=repeat) for unit in _attribute_units(element)]
        return units

    def _write(self, paragraph: WordParagraph, translation: Translation) -> None:
        paragraph.write(translation)
        self._annotate([paragraph.element], translation)

    def _annotate(self, paragraphs: Sequence[Element], translation: Translation) -> None:
        for violation in translation.violations if self._order.comments and paragraphs else ():
            self._comments.add(paragraphs, violation)


def _wording(blocks: Sequence[Element]) -> Passage:
    contents = (WordParagraph(p).content for block in blocks for p in list(block.iter("{*}p")))
    return joined(content for content in contents if content.text.strip())


def _attribute_units(element: Element) -> Iterator[Unit]:
    for name in _WORDED_ATTRIBUTES[name_of(element)]:
        name = sibling_tag(element, name[2:]) if name.startswith("w:") else name
        if re.search(r"[^\W\d]{3}", value := element.get(name, "")):
            counters = tuple(Span.of(value, *match.span()) for match in re.finditer(r"%\d", value))
            yield Unit(passage=Passage(value, counters), write=partial(_set, element, name))


def _chart_labels(labels: Element) -> Iterator[Unit]:
    for label in labels.iter("{*}v"):
        if label.text and any(map(str.isalpha, label.text)):
            yield Unit(passage=Passage(label.text), write=partial(_set_text, label))


def _set_text(element: Element, translation: Translation) -> None:
    element.text = storable(translation.text)


def _embeds_text(body: Element) -> bool:
    programs = (embedded.get("ProgID", "") for embedded in body.iter("{*}OLEObject"))
    is_document = any(program.startswith(_EMBEDDED_TEXT) for program in programs)
    return is_document or body.find(".//{*}altChunk") is not None


def _set(element: Element, attribute: str, translation: Translation) -> None:
    element.set(attribute, storable(translation.text))


def _adapt(root: Element, language: str) -> None:
    """Else Word would underline every word, and refill bound controls in the source language."""
    for setting in root.iter(sibling_tag(root, "lang")):
        if get(setting):
            assign(setting, val=language)
    etree.strip_elements(root, "{*}dataBinding")
