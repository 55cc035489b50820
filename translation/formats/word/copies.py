"""Copying paragraphs and tables for the other language, without two things sharing one id."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import count

from lxml import etree

from translation.formats.base import proofing_language
from translation.formats.word.elements import assign, child, get, next_id
from translation.formats.word.numbering import Numbering
from translation.formats.word.parts import WordParts
from translation.formats.xml import Element, name_of, sibling_tag

_ONLY_ONCE = (
    *(
        f"{kind}{edge}"
        for kind in ("bookmark", "commentRange", "perm")
        for edge in ("Start", "End")
    ),
    *(f"move{way}Range{edge}" for way in ("From", "To") for edge in ("Start", "End")),
    "commentReference",
    "sectPr",
    "id",
    "dataBinding",
)
_CHANGES = ("{*}ins", "{*}del", "{*}moveFrom", "{*}moveTo", "{*}rPrChange", "{*}pPrChange")
_AFTER_LANGUAGE = ("eastAsianLayout", "specVanish", "oMath", "rPrChange")
_FRESH_IDS = 1_000_000  # far above those that Word gives to pictures and changes


class Copier:
    def __init__(self, parts: WordParts) -> None:
        self._parts, self.numbering = parts, Numbering(parts)
        self._note_ids, self._ids = count(next_id([*parts.notes.values()])), count(_FRESH_IDS)
        # What the copies need in other parts, and is to be translated with them.
        self._belongings: list[Element] = []

    def copy(self, blocks: Iterable[Element], language: str | None) -> list[Element]:
        originals = (block for block in blocks if name_of(block) not in _ONLY_ONCE)
        return [self._copy(block, language) for block in originals]

    def take_belongings(self) -> list[Element]:
        taken, self._belongings = self._belongings, []
        return taken

    def _copy(self, original: Element, language: str | None) -> Element:
        copy = deepcopy(original)
        etree.strip_elements(copy, *(sibling_tag(copy, name) for name in _ONLY_ONCE))
        etree.strip_attributes(copy, "{*}paraId", "{*}textId", "{*}anchorId")
        for picture in copy.iter("{*}docPr"):
            picture.set("id", str(next(self._ids)))
        for change in copy.iter(*_CHANGES):
            assign(change, id=next(self._ids))
        for paragraph in list(copy.iter(sibling_tag(copy, "p"))):
            self._belongings += self.numbering.renumber(paragraph)
        if name_of(copy) not in ("footnote", "endnote"):
            self._copy_notes(copy, language)
        if language:
            _set_language(copy, proofing_language(language))
        return copy

    def _copy_notes(self, block: Element, language: str | None) -> None:
        for reference, note in self._parts.notes_in(block):
            note.addnext(twin := assign(self._copy(note, language), id=next(self._note_ids)))
            assign(reference, id=get(twin, "id"))
            self._belongings.append(twin)


def _set_language(block: Element, language: str) -> None:
    for run in list(block.iter(sibling_tag(block, "r"))):
        style = child(run, "rPr")
        own = (one for one in style if one.tag == sibling_tag(style, name_of(one)))
        earlier = {name_of(one) for one in own}.difference(_AFTER_LANGUAGE)
        assign(child(style, "lang", after=earlier), val=language)
