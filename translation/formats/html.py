"""HTML files."""

import codecs
from functools import partial

from bs4.dammit import EncodingDetector

from translation.formats.base import BadFileError, Document, Order, Unit
from translation.formats.page import Dialect, Page
from translation.formats.page_writer import PageWriter
from translation.formats.plain import decode
from translation.formats.projection import project
from translation.request import RequestError
from translation.results import Translation


class Html(Document):
    suffixes = (".html", ".htm", ".xhtml")
    media_type = "text/html"

    def __init__(self, data: bytes, order: Order) -> None:
        declared = EncodingDetector.find_declared_encoding(data, is_html=True)
        text, self._encoding = decode(data, declared or "windows-1252")
        if data.isascii() and declared not in (None, "utf-8"):
            self._encoding = "ascii"  # right under whatever the page declares
        self._marked = self._encoding.startswith("utf-16") or data.startswith(codecs.BOM_UTF8)
        try:
            self._page = Page(text, Dialect())
        except RequestError as error:
            raise BadFileError(str(error)) from error
        self._language = order.target
        self._paragraphs = [block.paragraph for block in self._page.blocks]
        self.units = [
            Unit(passage=paragraph.passage(), write=partial(self._write, index))
            for index, paragraph in enumerate(self._paragraphs)
        ]

    def save(self) -> bytes:
        text = PageWriter(self._page, self._paragraphs, self._language).text
        return ("\ufeff" * self._marked + text).encode(self._encoding, "xmlcharrefreplace")

    def _write(self, index: int, translation: Translation) -> None:
        self._paragraphs[index] = project(self._paragraphs[index], translation)
