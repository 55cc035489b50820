"""TMX, the format in which translation memories are exchanged."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from typing import NamedTuple

from lxml import etree

from glossaries.languages import language_tag
from glossaries.vocabulary import legal_system_name
from storage.database import timestamp
from storage.memory import Memory, MemoryUnit
from translation.formats import xml
from translation.formats.base import AUTHOR
from translation.formats.xml import XML_LANG, Element, name_of
from translation.source_sentence import tidy

_LEGAL_SYSTEM = "x-legal-system"
_NATIVE_CODES = ("bpt", "ept", "it", "ph", "ut")


class Imported(NamedTuple):
    read: int
    added: int
    known: int
    skipped: int  # for having text in fewer than two languages


def import_tmx(memory: Memory, data: bytes, legal_system: str) -> Imported:
    """A file that turns out to be damaged, even at its very end, changes nothing."""
    read = sum(1 for _ in xml.stream(data, "tmx", "tu"))
    skipped = 0

    def usable() -> Iterator[MemoryUnit]:
        nonlocal skipped
        for unit in read_tmx(data, legal_system):
            if len(unit.texts) > 1:
                yield unit
            else:
                skipped += 1

    added = memory.add(usable())
    return Imported(read, added, read - added - skipped, skipped)


def read_tmx(data: bytes, legal_system: str) -> Iterator[MemoryUnit]:
    """Each unit as plain text, even one left with fewer than two languages.

    `legal_system` is for the units that do not name their own.
    """
    for element in xml.stream(data, "tmx", "tu"):
        variants = ((_language(variant), _text(variant)) for variant in element.iterfind("{*}tuv"))
        own_system = element.findtext(f"{{*}}prop[@type='{_LEGAL_SYSTEM}']", "").strip()
        yield MemoryUnit(
            texts={language: text for language, text in variants if language and text},
            legal_system=legal_system_name(own_system or legal_system),
            author=element.get("changeid") or element.get("creationid", ""),
            created=_moment(element.get("changedate") or element.get("creationdate", "")),
        )


def write_tmx(units: Iterable[MemoryUnit]) -> Iterator[bytes]:
    """TMX 1.4, piece by piece."""
    header = {"creationtool": AUTHOR, "creationtoolversion": version("termbound"), "o-tmf": AUTHOR}
    header |= {
        "segtype": "sentence",
        "datatype": "plaintext",
        "adminlang": "en",
        "srclang": "*all*",
    }
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
    yield etree.tostring(etree.Element("header", header)) + b"\n<body>\n"
    for unit in units:
        yield etree.tostring(_element(unit), encoding="UTF-8", pretty_print=True)
    yield b"</body>\n</tmx>\n"


def _element(unit: MemoryUnit) -> Element:
    element = etree.Element("tu")
    if unit.created:
        element.set("creationdate", f"{datetime.fromisoformat(unit.created):%Y%m%dT%H%M%SZ}")
    if unit.author:
        element.set("creationid", xml.storable(unit.author))
    etree.SubElement(element, "prop", type=_LEGAL_SYSTEM).text = xml.storable(unit.legal_system)
    for language, text in unit.texts.items():
        variant = etree.SubElement(element, "tuv", {XML_LANG: language})
        etree.SubElement(variant, "seg").text = xml.storable(text)
    return element


def _language(variant: Element) -> str | None:
    return language_tag(variant.get(XML_LANG) or variant.get("lang", ""))  # `lang` before TMX 1.3


def _text(variant: Element) -> str:
    return tidy("".join(map(_wording, variant.iterfind("{*}seg"))).strip()).text


def _wording(element: Element) -> str:
    if element.get("type") == "lb":
        return " "
    if name_of(element) in ("", *_NATIVE_CODES):
        return ""
    return (element.text or "") + "".join(_wording(one) + (one.tail or "") for one in element)


def _moment(written: str) -> str | None:
    with suppress(ValueError, OverflowError):
        return timestamp(datetime.fromisoformat(written))
    return None
