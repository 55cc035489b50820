"""Reading XML from strangers, and the few edits that lxml does not offer."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from translation.formats.base import BadFileError

Element = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

# Without `huge_tree`, libxml2 also refuses nesting deeper than 256 and texts longer than 10 MB.
_NOTHING_FETCHED: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse(data: bytes, name: str = "The file") -> Element:
    with _well_formed(name):
        root: Element = etree.fromstring(data, etree.XMLParser(**_NOTHING_FETCHED))
    _refuse_entities(root, name)
    return root


def stream(data: bytes, root: str, wanted: str) -> Iterator[Element]:
    """The wanted elements of a file of any size; each is emptied when the next is asked for."""
    events = etree.iterparse(io.BytesIO(data), tag=f"{{*}}{wanted}", **_NOTHING_FETCHED)
    with _well_formed("The file"):
        for _, element in events:
            _refuse_entities(element, "The file")
            yield element
            element.clear()
    if events.root is None or name_of(events.root) != root:
        raise BadFileError(f"The file is XML, but not {root.upper()}.")


@contextmanager
def _well_formed(name: str) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
            cause = "is nested more than 256 deep, or has a single text of more than 10 MB"
            raise BadFileError(f"{name} {cause}.") from error
        raise BadFileError(f"{name} is not well-formed XML: {error.msg}") from error


def _refuse_entities(element: Element, name: str) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    declared = declarations is not None and bool(declarations.entities())
    if declared or next(element.iter(etree.Entity), None) is not None:
        raise BadFileError(f"{name} uses XML entities of its own, which are not accepted.")


def serialise(root: Element) -> bytes:
    tree = root.getroottree()
    standalone = tree.docinfo.standalone or None
    return etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=standalone)


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for a comment or an instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def sibling_tag(element: Element, name: str) -> str:
    """`name` in the element's namespace."""
    return str(element.tag).removesuffix(name_of(element)) + name


def storable(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def append_text(parent: Element, text: str) -> None:
    if (last := next(reversed(parent), None)) is None:
        parent.text = (parent.text or "") + storable(text)
    else:
        last.tail = (last.tail or "") + storable(text)


def remove(element: Element) -> None:
    """Unlike lxml's own, this leaves the text that follows the element."""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return
    if previous is None:
        parent.text = (parent.text or "") + (element.tail or "") or None
    else:
        previous.tail = (previous.tail or "") + (element.tail or "") or None
    parent.remove(element)
