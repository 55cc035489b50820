"""Plain text."""

import re
from functools import partial

from glossaries.encodings import with_encoding
from translation.formats.base import BadFileError, Document, Order, Unit
from translation.request import Passage
from translation.results import Translation

_BLANK_LINES = re.compile(r"(\n(?:[ \t]*+\n)++)")


def decode(data: bytes, declared: str | None = None) -> tuple[str, str]:
    text, encoding = with_encoding(data, declared)
    if "\0" in text:
        raise BadFileError("The file is not text in UTF-8, UTF-16 or Windows-1252.")
    return text, encoding


class PlainText(Document):
    suffixes = (".txt",)
    media_type = "text/plain"

    def __init__(self, data: bytes, order: Order) -> None:
        text, _ = decode(data)
        # Programs that saved anything but bare UTF-8 need the mark to read UTF-8.
        self._encoding = "utf-8" if text.encode() == data else "utf-8-sig"
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._parts = _BLANK_LINES.split(text.replace("\r\n", "\n").replace("\r", "\n"))
        self.units = [
            Unit(passage=Passage(part), write=partial(self._write, index))
            for index, part in enumerate(self._parts)
            if any(map(str.isalpha, part))
        ]

    def save(self) -> bytes:
        return "".join(self._parts).replace("\n", self._line_end).encode(self._encoding)

    def _write(self, index: int, translation: Translation) -> None:
        self._parts[index] = translation.text
