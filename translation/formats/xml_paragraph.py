"""An XML element that holds one paragraph, which can be rebuilt around a translation."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from translation.formats.base import Unit
from translation.formats.inline import Action, Paragraph
from translation.formats.projection import project, to_project
from translation.formats.xml import Element, append_text, name_of
from translation.results import Translation

WHITE_SPACE = re.compile(r"[ \t\r\n]+")


@dataclass(slots=True)
class Nodes:
    """An inline's markup. The elements are moved, never copied, so what they hold stays live."""

    before: Sequence[Element] = ()  # all of an object
    inside: Element | None = None  # the element, within `before`, that takes a range's content
    after: Sequence[Element] = ()
    style: Element | None = None  # of the text directly in a range, where text carries its own


class XmlParagraph(ABC):
    def __init__(self, element: Element) -> None:
        self.element = element
        self.content: Paragraph[Nodes] = Paragraph()
        self._frame = Nodes(inside=element)
        self._read(element, self._frame)

    def units(self) -> list[Unit]:
        if not self.content.has_words():
            return []
        return [Unit(passage=to_project(self.content), write=self.write)]

    def write(self, translation: Translation) -> None:
        if (target := project(self.content, translation)) is self.content:
            return
        self._empty(self.element)
        enclosing = [(self.element, self._frame.style)]
        for action, start, end, inline in target.steps():
            parent, style = enclosing[-1]
            if inline is None:
                self._write_text(parent, target.text[start:end], style)
            elif action is Action.CLOSE:
                enclosing.pop()
                _move(inline.markup.after, enclosing[-1][0])
            else:
                _move(inline.markup.before, parent)
                if action is Action.OPEN:
                    if (inside := inline.markup.inside) is not None:
                        self._empty(inside)
                    enclosing.append((parent if inside is None else inside, inline.markup.style))

    @abstractmethod
    def _read(self, container: Element, frame: Nodes) -> None:
        """Adds what the container holds to `content`. `frame` is the range that stands for it."""

    def _read_range(self, element: Element, inside: Element | None = None) -> None:
        frame = Nodes([element], inside := element if inside is None else inside)
        with self.content.wrapped_in(frame, clickable=name_of(element) in ("a", "hyperlink")):
            self._read(inside, frame)

    def _empty(self, container: Element) -> None:
        container.text = None
        del container[:]

    def _write_text(self, parent: Element, text: str, style: Element | None) -> None:
        append_text(parent, text)


def _move(elements: Sequence[Element], parent: Element) -> None:
    for element in elements:
        element.tail = None
        parent.append(element)
