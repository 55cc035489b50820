"""What every file format offers the pipeline."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from babel.core import get_global

from terminology.violations import Violation
from translation.request import Passage, RequestError
from translation.results import Translation

AUTHOR = "Termbound"


class BadFileError(RequestError):
    """The file is damaged, of another kind than its name says, or past a limit."""

    def __init__(self, cause: str) -> None:
        super().__init__("file", cause)


class Layout(StrEnum):
    SAME = auto()  # the translation in the original's place
    COLUMNS = auto()  # both, side by side
    FILL = auto()  # a two-language table: its empty cells filled, its full rows checked


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    """What is to become of a file."""

    source: str | None
    target: str
    layout: Layout | None = None  # chosen by what the file holds if not given
    comments: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Unit:
    """A passage of a file, and how to put the pipeline's answer into the file."""

    passage: Passage
    write: Callable[[Translation], None]
    existing: str | None = None  # a translation that is there already, and is only checked
    reverse: bool = False  # in the target language, to be translated into the source language
    repeat: bool = False  # a hidden second copy of another unit


class Document(ABC):
    suffixes: ClassVar[tuple[str, ...]]
    media_type: ClassVar[str]
    layouts: ClassVar[tuple[Layout, ...]] = (Layout.SAME,)

    units: list[Unit]
    layout = Layout.SAME
    language: str | None = None  # the source language, where the file settles it
    skipped: Sequence[str] = ()  # what holds text that cannot be reached: "an embedded file"

    @abstractmethod
    def __init__(self, data: bytes, order: Order) -> None:
        """Finds the units, or raises `RequestError`."""

    @abstractmethod
    def save(self) -> bytes:
        """The file, once each unit has been written."""


def proofing_language(tag: str) -> str:
    """Office programs choose a dictionary by language and region; `de` alone finds none."""
    language = tag.partition("-")[0]
    written = tag if "-" in tag else get_global("likely_subtags").get(language, tag)
    regions = [part for part in re.split("[-_]", written)[1:] if len(part) == 2]
    return "-".join([language, *regions[:1]])


def same_language(one: str, other: str) -> bool:
    return re.split("[-_]", one.lower())[0] == re.split("[-_]", other.lower())[0]


def remark(violation: Violation) -> str:
    """A violation as the text of a comment or a note."""
    suggestions = f" → {' / '.join(violation.expected)}" if violation.expected else ""
    return f"{violation.kind} ({violation.severity}): {violation.message}{suggestions}"
