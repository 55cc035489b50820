"""TBX: version 2 (ISO 30042:2008), and version 3 (2019) in its styles DCA and DCT."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

from lxml.etree import _Element as Element

from glossaries.formats.base import ExportFormat
from glossaries.formats.xml_termbase import XmlTermbase
from terminology.concepts import Concept, PartOfSpeech, Status, Term

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_XML_ID = re.compile(r"[A-Za-z][\w.-]*", re.ASCII)

_HEADER = "<fileDesc><sourceDesc><p>Exported from Termbound</p></sourceDesc></fileDesc>"
_OPENING_2 = f'<martif type="TBX" xml:lang="en">\n<martifHeader>{_HEADER}</martifHeader>'
_OPENING_3 = (
    '<tbx type="TBX-Termbound" style="{style}" xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2"'
    f"{{modules}}>\n<tbxHeader>{_HEADER}</tbxHeader>"
)
_MODULES = (
    ' xmlns:min="http://www.tbxinfo.net/ns/min" xmlns:basic="http://www.tbxinfo.net/ns/basic"'
    ' xmlns:termbound="urn:termbound:tbx"'
)
_MODULE_OF = {
    **dict.fromkeys(("subjectField", "partOfSpeech", "administrativeStatus"), "min"),
    **dict.fromkeys(("definition", "termType", "grammaticalGender", "geographicalUsage"), "basic"),
}

# TBX-Basic's nearest value comes first, for tools that know no others.
_STATUSES = {
    Status.STANDARDISED: ("preferredTerm-admn-sts", "standardizedTerm", ""),
    Status.PREFERRED: ("preferredTerm-admn-sts", "", ""),
    Status.ADMITTED: ("admittedTerm-admn-sts", "", ""),
    Status.PROPOSED: ("admittedTerm-admn-sts", "", "proposedTerm"),
    Status.DEPRECATED: ("deprecatedTerm-admn-sts", "", ""),
}
_STATUS_FIELDS = ("administrativeStatus", "normativeAuthorization", "languagePlanningQualifier")
_PARTS_OF_SPEECH = {
    PartOfSpeech.NAME: ("properNoun", ""),
    PartOfSpeech.PLACE: ("properNoun", "placeName"),
    PartOfSpeech.ABBREVIATION: ("noun", "abbreviation"),
    PartOfSpeech.PHRASE: ("other", "phrase"),
}


class Tbx(XmlTermbase, ExportFormat):
    """Reads every version and style; writes the one it was made for."""

    extension = "tbx"
    media_type = "application/x-tbx+xml"
    roots = ("tbx", "martif", "TBX")
    entries = ("conceptEntry", "termEntry")
    language_sections = ("langSec", "langSet")
    term_sections = ("termSec", "tig", "ntig")

    def __init__(self, *, version: int, style: str = "dca") -> None:
        self._style = style
        which = 0 if version == 3 else 1
        self._root, self._entry = self.roots[which], self.entries[which]
        self._language, self._term = self.language_sections[which], self.term_sections[which]
        modules = _MODULES if style == "dct" else ""
        self._opening = _OPENING_2 if which else _OPENING_3.format(style=style, modules=modules)

    def language_of(self, section: Element) -> str:
        return section.get(_XML_LANG) or section.get("lang", "")

    def write(self, concepts: Sequence[Concept]) -> bytes:
        lines = ['<?xml version="1.0" encoding="UTF-8"?>', self._opening, "<text><body>"]
        for number, concept in enumerate(concepts, 1):
            lines.extend(self._entry_lines(concept, number))
        return "\n".join([*lines, "</body></text>", f"</{self._root}>", ""]).encode()

    def _entry_lines(self, concept: Concept, number: int) -> Iterator[str]:
        if _XML_ID.fullmatch(concept.id):
            yield f'<{self._entry} id="{concept.id}">'
        else:
            yield f'<{self._entry} id="_{number}">'
            yield "  " + self._field("admin", "conceptIdentifier", concept.id)
        yield from ("  " + self._field("descrip", "subjectField", one) for one in concept.domains)
        if concept.definition:
            yield "  " + self._field("descrip", "definition", concept.definition)
        for language, terms in groupby(concept.terms, key=lambda term: term.language):
            yield f'  <{self._language} xml:lang="{language}">'
            for term in terms:
                yield f"    <{self._term}>"
                yield from (f"      {line}" for line in self._term_lines(term))
                yield f"    </{self._term}>"
            yield f"  </{self._language}>"
        yield f"</{self._entry}>"

    def _term_lines(self, term: Term) -> Iterator[str]:
        yield f"<term>{escape(term.text)}</term>"
        yield from (self._field("termNote", name, text) for name, text in _notes(term) if text)
        if term.note:
            yield f"<note>{escape(term.note)}</note>"

    def _field(self, kind: str, name: str, text: str) -> str:
        if self._style == "dca":
            return f'<{kind} type="{name}">{escape(text)}</{kind}>'
        tag = f"{_MODULE_OF.get(name, 'termbound')}:{name}"
        return f"<{tag}>{escape(text)}</{tag}>"


def _notes(term: Term) -> Iterator[tuple[str, str]]:
    pos = _PARTS_OF_SPEECH.get(term.pos, (term.pos.value, ""))
    yield from zip(("partOfSpeech", "termType"), pos, strict=True)
    yield from zip(_STATUS_FIELDS, _STATUSES[term.status], strict=True)
    yield "grammaticalGender", term.gender.name.lower() if term.gender else ""
    yield from (("geographicalUsage", system) for system in term.legal_systems)
    yield "x-use", term.use or ""
    yield "x-plural", term.plural
    yield from (("x-form", form) for form in term.forms)


TBX_3 = Tbx(version=3)
TBX_3_DCT = Tbx(version=3, style="dct")
TBX_2 = Tbx(version=2)
