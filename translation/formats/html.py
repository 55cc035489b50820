"""HTML, as a file or as the text of another format's element."""

import codecs
from functools import partial

from bs4.dammit import EncodingDetector

from translation.formats.base import Document, Order, Unit
from translation.formats.page import Dialect, Page
from translation.formats.page_writer import PageWriter
from translation.formats.plain import decode
from translation.formats.projection import project, to_project
from translation.results import Translation


class HtmlText:
    def __init__(self, markup: str) -> None:
        self._page = Page(markup, Dialect())
        self.paragraphs = [block.paragraph for block in self._page.blocks]

    def units(self) -> list[Unit]:
        return [
            Unit(passage=to_project(paragraph), write=partial(self._write, index))
            for index, paragraph in enumerate(self.paragraphs)
        ]

    def markup(self, language: str) -> str:
        return PageWriter(self._page, self.paragraphs, language).text

    def _write(self, index: int, translation: Translation) -> None:
        self.paragraphs[index] = project(self.paragraphs[index], translation)


class Html(Document):
    suffixes = (".html", ".htm", ".xhtml")
    media_type = "text/html"

    def __init__(self, data: bytes, order: Order) -> None:
        declared = EncodingDetector.find_declared_encoding(data, is_html=True)
        text, self._encoding = decode(data, declared)
        if data.isascii() and declared not in (None, "utf-8"):
            self._encoding = "ascii"  # right under whatever the page declares
        self._marked = self._encoding.startswith("utf-16") or data.startswith(codecs.BOM_UTF8)
        self._text, self._language = HtmlText(text), order.target
        self.units = self._text.units()

    def save(self) -> bytes:
        text = "\ufeff" * self._marked + self._text.markup(self._language)
        return text.encode(self._encoding, "xmlcharrefreplace")
