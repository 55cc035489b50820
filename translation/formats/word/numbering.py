"""A second column needs lists of its own, or its items would go on counting from the first's."""

from copy import deepcopy

from lxml import etree

from translation.formats.word.elements import assign, child, get, next_id
from translation.formats.word.parts import WordParts
from translation.formats.xml import Element, sibling_tag

_BEFORE_NUMBERING = (
    "pStyle",
    "keepNext",
    "keepLines",
    "pageBreakBefore",
    "framePr",
    "widowControl",
)
_DEEPEST_STYLE = 20


class Numbering:
    def __init__(self, parts: WordParts) -> None:
        styles = (style for root in parts.related("styles") for style in root.iter("{*}style"))
        self._styles = {get(style, "styleId"): style for style in styles}
        roots = parts.related("numbering")
        self._lists = {get(one, "numId"): one for root in roots for one in root.iter("{*}num")}
        self._schemes = [one for root in roots for one in root.iter("{*}abstractNum")]
        self._twin_lists: dict[str, str] = {}
        self._twin_schemes: dict[Element, Element] = {}

    def pair(self, paragraph: Element, counterpart: Element) -> None:
        """Copies from the one's list will go on with the other's."""
        one, other = self._membership(paragraph)[0], self._membership(counterpart)[0]
        if one != other and one in self._lists and other in self._lists:
            self._twin_lists |= {one: other, other: one}

    def renumber(self, copy: Element) -> list[Element]:
        """Moves a copied paragraph to its list's twin. Returns the scheme made for it, if any."""
        list_id, level = self._membership(copy)
        if (scheme := self._scheme(list_id)) is None:
            return []
        made = []
        if list_id not in self._twin_lists:
            if scheme not in self._twin_schemes:
                made.append(self._add_twin_scheme(scheme))
            self._add_twin_list(list_id, self._twin_schemes[scheme])
        membership = child(child(copy, "pPr"), "numPr", after=_BEFORE_NUMBERING)
        assign(child(membership, "ilvl"), val=level or 0)
        assign(child(membership, "numId", after=["ilvl"]), val=self._twin_lists[list_id])
        return made

    def _membership(self, paragraph: Element) -> tuple[str, str]:
        """The list and the level, which a paragraph may have from its style or that one's."""
        holders, style = [paragraph], get(paragraph.find("{*}pPr/{*}pStyle"))
        while style in self._styles and len(holders) < _DEEPEST_STYLE:
            holders.append(self._styles[style])
            style = get(holders[-1].find("{*}basedOn"))

        def inherited(name: str) -> str:
            values = (get(holder.find(f"{{*}}pPr/{{*}}numPr/{{*}}{name}")) for holder in holders)
            return next(filter(None, values), "")

        return inherited("numId"), inherited("ilvl")

    def _scheme(self, list_id: str) -> Element | None:
        if list_id not in self._lists:
            return None
        wanted = get(self._lists[list_id].find("{*}abstractNumId"))
        scheme = next((s for s in self._schemes if get(s, "abstractNumId") == wanted), None)
        if scheme is not None and (style := get(scheme.find("{*}numStyleLink"))):
            return next((s for s in self._schemes if get(s.find("{*}styleLink")) == style), None)
        return scheme

    def _add_twin_scheme(self, scheme: Element) -> Element:
        twin = assign(deepcopy(scheme), abstractNumId=next_id(self._schemes, "abstractNumId"))
        identity = ("nsid", "tmpl", "name", "styleLink", "pStyle")
        etree.strip_elements(twin, *(sibling_tag(twin, name) for name in identity))
        self._schemes[-1].addnext(twin)
        self._schemes.append(twin)
        self._twin_schemes[scheme] = twin
        return twin

    def _add_twin_list(self, list_id: str, scheme: Element) -> None:
        lists = list(self._lists.values())
        twin = deepcopy(self._lists[list_id])
        twin.attrib.clear()
        self._twin_lists[list_id] = twin_id = str(next_id(lists, "numId"))
        assign(child(twin, "abstractNumId"), val=get(scheme, "abstractNumId"))
        lists[-1].addnext(assign(twin, numId=twin_id))
        self._lists[twin_id] = twin
