"""A legal system's way of setting quotes, apostrophes and `ß`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from terminology.edits import Edit

_PLAIN = re.compile("[\"'ß]")


@dataclass(frozen=True, kw_only=True)
class Typography:
    quotes: str = '""'
    apostrophe: str = "'"
    sharp_s: str = "ß"

    def edits(self, text: str) -> Iterator[Edit]:
        for match in _PLAIN.finditer(text):
            start, end = match.span()
            if match[0] == '"':
                opening = start == 0 or text[start - 1] in " \n([/'"
                wanted = self.quotes[0 if opening else 1]
            else:
                wanted = self.sharp_s if match[0] == "ß" else self.apostrophe
            if wanted != match[0]:
                yield Edit(start, end, wanted)
