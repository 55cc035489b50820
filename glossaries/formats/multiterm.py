"""MultiTerm XML, as Trados and South Tyrol's termbase bistro export it."""

from lxml.etree import _Element as Element

from glossaries.formats.xml_termbase import XmlTermbase
from glossaries.languages import language_tag


class MultiTerm(XmlTermbase):
    roots = ("mtf",)
    entries = ("conceptGrp",)
    language_sections = ("languageGrp",)
    term_sections = ("termGrp",)

    def language_of(self, section: Element) -> str:
        language = section.find("{*}language")
        if language is None:
            return ""
        code = language.get("lang", "")
        return language_tag(code) or language.get("type", code)


MULTITERM = MultiTerm()
