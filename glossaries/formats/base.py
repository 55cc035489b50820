"""What every termbase format provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from glossaries.reading import Collector
from terminology.concepts import Concept


class Format(ABC):
    @abstractmethod
    def recognises(self, data: bytes) -> bool:
        """Judged by content, since file names are often wrong or missing."""

    @abstractmethod
    def read(self, data: bytes, collector: Collector) -> None:
        """Raises `BadGlossaryError` if the file as a whole cannot be read."""


class ExportFormat(Format):
    extension: str
    media_type: str

    @abstractmethod
    def write(self, concepts: Sequence[Concept]) -> bytes:
        """Reading the result gives the same concepts."""


def is_xml(data: bytes) -> bool:
    return data[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<")
