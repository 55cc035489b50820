"""Word's elements. Each takes its namespace from a neighbour, so Strict files work as well."""

from collections.abc import Collection

from lxml import etree

from translation.formats.xml import XML_SPACE, Element, name_of, sibling_tag, storable


def get(element: Element | None, attribute: str = "val") -> str:
    return "" if element is None else element.get(sibling_tag(element, attribute), "")


def number(element: Element | None, attribute: str = "val", default: int = 0) -> int:
    text = get(element, attribute)
    return int(text) if text.isdecimal() and len(text) < 12 else default


def assign(element: Element, **attributes: object) -> Element:
    for name, value in attributes.items():
        element.set(sibling_tag(element, name), str(value))
    return element


def make(neighbour: Element, name: str, *children: Element, **attributes: object) -> Element:
    element = etree.Element(sibling_tag(neighbour, name))
    element.extend(children)
    return assign(element, **attributes)


def child(parent: Element, name: str, *, after: Collection[str] = ()) -> Element:
    """The child of that name, made if need be. Word refuses children in the wrong order."""
    if (found := parent.find(sibling_tag(parent, name))) is None:
        earlier = [index for index, other in enumerate(parent) if name_of(other) in after]
        parent.insert(max(earlier, default=-1) + 1, found := make(parent, name))
    return found


def text_element(neighbour: Element, text: str) -> Element:
    element = make(neighbour, "t")
    element.text = storable(text)
    if "wordprocessingml" in str(element.tag):
        element.set(XML_SPACE, "preserve")
    return element


def text_of(*elements: Element) -> str:
    return "".join(text.text or "" for element in elements for text in element.iter("{*}t"))


def has_letters(*elements: Element) -> bool:
    return any(map(str.isalpha, text_of(*elements)))


def field_mark(run: Element) -> str:
    """`begin`, `separate` or `end` for the runs that frame a field."""
    return get(run.find("{*}fldChar"), "fldCharType")


def next_id(elements: list[Element], attribute: str = "id") -> int:
    return max((number(element, attribute) for element in elements), default=0) + 1
