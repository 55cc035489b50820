"""TMX, the format in which translation memories are exchanged."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version

from lxml import etree

from glossaries.languages import language_tag
from storage.database import timestamp
from storage.memory import MemoryUnit
from translation.formats import xml
from translation.formats.base import AUTHOR
from translation.formats.xml import XML_LANG, Element, name_of

_LEGAL_SYSTEM = "x-legal-system"
_NATIVE_CODES = ("bpt", "ept", "it", "ph", "ut")


def read_tmx(data: bytes, legal_system: str = "IT-BZ") -> Iterator[MemoryUnit]:
    """Each unit as plain text, even one left with fewer than two languages.

    `legal_system` is for the units that do not name their own.
    """
    for element in xml.stream(data, "tmx", "tu"):
        variants = ((_language(variant), _text(variant)) for variant in element.iterfind("{*}tuv"))
        own_system = element.findtext(f"{{*}}prop[@type='{_LEGAL_SYSTEM}']", "").strip()
        yield MemoryUnit(
            texts={language: text for language, text in variants if language and text},
            legal_system=own_system or legal_system,
            author=element.get("changeid") or element.get("creationid", ""),
            created=_moment(element.get("changedate") or element.get("creationdate", "")),
        )


def write_tmx(units: Iterable[MemoryUnit]) -> Iterator[bytes]:
    """TMX 1.4, piece by piece."""
    header = {"creationtool": AUTHOR, "creationtoolversion": version("termbound"), "o-tmf": AUTHOR}
    header |= {"segtype": "sentence", "datatype": "plaintext", "adminlang": "en", "srclang": "*all*"}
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
    return "".join(_wording(segment) for segment in variant.iterfind("{*}seg")).strip()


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
