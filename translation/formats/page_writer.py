"""A page's source with its paragraphs replaced, and where each of them now stands."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from terminology.edits import Edit
from translation.formats.inline import Action, Paragraph
from translation.formats.page import Block, Page, Tags

_ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "'": "&#39;",
    "\xa0": "&nbsp;",
    "]]>": "]]]]><![CDATA[>",
}
_IN_HTML, _IN_XML, _IN_CDATA = re.compile("[&<>\xa0]"), re.compile("[&<>]"), re.compile(r"\]\]>")
_IN_QUOTES = {quote: re.compile(f"[&<>\xa0{quote}]") for quote in "\"'"}


class Placement(NamedTuple):
    """A paragraph's text, the edits that turn it into markup, and where that markup starts."""

    text: str
    spelling: list[Edit]
    start: int

    @classmethod
    def of(cls, block: Block) -> "Placement":
        return cls(block.paragraph.text, block.spelling, block.place.start)


class PageWriter:
    def __init__(self, page: Page, paragraphs: Sequence[Paragraph[Tags]], language: str) -> None:
        """`paragraphs` has one for each of the page's blocks."""
        self._page, self._paragraphs = page, paragraphs
        self._parts: list[str] = []
        self._length = 0
        self._placements: dict[int, Placement] = {}
        position = 0
        for declaration in page.language_declarations():
            self._copy(position, declaration.start, attributes_only=False)
            self._write(_escape(_IN_QUOTES['"'], language))
            position = declaration.end
        self._copy(position, len(page.source), attributes_only=False)
        self.text = "".join(self._parts)
        self.placements = [self._placements[index] for index in range(len(paragraphs))]

    def _copy(self, start: int, end: int, *, attributes_only: bool) -> None:
        blocks = self._page.blocks
        first = bisect_left(blocks, start, key=lambda block: block.place.start)
        last = bisect_left(blocks, end, key=lambda block: block.place.start)
        for index in range(first, last):
            block = blocks[index]
            if block.place.start >= start and (block.attribute or not attributes_only):
                self._write(self._page.source[start : block.place.start])
                self._write_block(block, index)
                start = block.place.end
        self._write(self._page.source[start:end])

    def _write_block(self, block: Block, index: int) -> None:
        paragraph = self._paragraphs[index]
        quote = '"' if block.attribute and not block.attribute.quoted else ""
        self._write(quote)
        start, spelling = self._length, []
        special = self._special(block)
        for action, left, right, inline in paragraph.steps():
            if inline is None:
                found = special.finditer(paragraph.text, left, right)
                spelling += [Edit(*match.span(), _ESCAPES[match[0]]) for match in found]
                self._write(_escape(special, paragraph.text[left:right]))
                continue
            written = len(self._parts)
            place = inline.markup.closing if action is Action.CLOSE else inline.markup.opening
            if block.attribute:
                self._write(self._page.source[slice(*place)])
            else:
                self._copy(*place, attributes_only=True)
            spelling.append(Edit(left, right, "".join(self._parts[written:])))
        self._placements[index] = Placement(paragraph.text, spelling, start)
        self._write(quote)

    def _special(self, block: Block) -> re.Pattern[str]:
        if block.attribute:
            single = block.attribute.quoted and self._page.source[block.place.end] == "'"
            return _IN_QUOTES["'" if single else '"']
        return _IN_CDATA if block.literal else _IN_XML if self._page.dialect.xml else _IN_HTML

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)


def escape(text: str) -> str:
    return _escape(_IN_XML, text)


def _escape(special: re.Pattern[str], text: str) -> str:
    return special.sub(lambda match: _ESCAPES[match[0]], text)
