"""Answers for a format to write, so that it is tested apart from any model's wording."""

import re

from terminology.spans import Link
from translation.formats.base import Order
from translation.results import Translation

TO_GERMAN = Order(source="it", target="de")


def answer(passage, text, links=None, **more):
    """`links` says which words of the passage became which words of `text`."""
    found = [
        Link(at := passage.text.index(one), at + len(one), to := text.index(other), to + len(other))
        for one, other in (links or {}).items()
    ]
    return Translation(text=text, links=tuple(sorted(found, key=lambda link: link[2:])), **more)


def write(document, *answers):
    """Saves the document with an answer for each unit: a text, or a text and its links."""
    for unit, given in zip(document.units, answers, strict=True):
        unit.write(answer(unit.passage, *([given] if isinstance(given, str) else given)))
    return document.save()


def texts(document):
    return [unit.passage.text for unit in document.units]


def scrambled(passage, random):
    """What the worst of engines might answer: words moved, lost and added, and links at random."""
    words, position = [], 0
    for span in [*passage.protected, None]:
        free = re.compile(r"\S+").finditer(passage.text, position, span.start if span else 10**9)
        words += [(word[0][::-1], word.span()) for word in free if random.random() < 0.9]
        if span:
            words.append((span.text, (span.start, span.end)))
            position = span.end
    words += [(extra, None) for extra in random.sample(["a<b", "&amp;", '"neu"', "]]>", "ü"], 2)]
    random.shuffle(words)
    text, links = "", []
    for word, origin in words:
        text += " " * bool(text)
        if origin and (
            origin in {(s.start, s.end) for s in passage.protected} or random.random() < 0.8
        ):
            links.append(Link(*origin, len(text), len(text) + len(word)))
        text += word
    return Translation(text=text, links=tuple(links))


def scramble(document, random):
    """Returns the file and the answers that went into it."""
    answers = [scrambled(unit.passage, random) for unit in document.units]
    for unit, translation in zip(document.units, answers, strict=True):
        unit.write(translation)
    return document.save(), answers


def unspaced(text):
    return "".join(text.replace("\ufffc", "").split())
