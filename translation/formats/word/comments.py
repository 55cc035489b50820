"""Violations as Word comments on the words at fault."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import count

from terminology.spans import Span
from terminology.violations import Violation
from translation.formats.base import AUTHOR, remark
from translation.formats.word import runs
from translation.formats.word.elements import make, next_id, text_of
from translation.formats.word.parts import WordParts
from translation.formats.xml import Element, name_of

_TAKES_COMMENTS = ("document", "footnotes", "endnotes")


class Comments:
    def __init__(self, parts: WordParts) -> None:
        self._parts = parts

    def add(self, paragraphs: Sequence[Element], violation: Violation) -> None:
        """`paragraphs` hold the text that the violation's target span refers to."""
        text, span = remark(violation), violation.target
        hosts = [self._host(paragraph) for paragraph in paragraphs]
        if hosts != list(paragraphs):
            text, span = f"“{text_of(*paragraphs)}”: {text}", None
        number, body = next(self._numbers), self._parts.body
        start, end = (make(body, f"commentRange{edge}", id=number) for edge in ("Start", "End"))
        if covered := _cover([run for host in hosts for run in _text_runs(host)], span):
            covered[0].addprevious(start)
            covered[-1].addnext(end)
        else:
            hosts[0].extend([start, end])
        end.addnext(make(body, "r", make(body, "commentReference", id=number)))
        content = make(body, "p", runs.text_run(body, text, None))
        date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._part.append(make(body, "comment", content, id=number, author=AUTHOR, date=date))

    @cached_property
    def _part(self) -> Element:
        return self._parts.provide("comments")

    @cached_property
    def _numbers(self) -> "count[int]":
        return count(next_id(self._part.findall("{*}comment")))

    def _host(self, paragraph: Element) -> Element:
        """Word allows no comments in text boxes, headers and charts; theirs go close by."""
        if name_of(paragraph.getroottree().getroot()) not in _TAKES_COMMENTS:
            return next(self._parts.body.iter("{*}p"), paragraph)
        return [paragraph, *paragraph.iterancestors("{*}p")][-1]


def _text_runs(paragraph: Element) -> list[Element]:
    own = (run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph)
    return [run for run in own if len(run) and name_of(run[-1]) == "t"]


def _cover(text_runs: list[Element], span: Span | None) -> list[Element]:
    """The runs that hold the span, cut to fit; all of them if it is not to be found."""
    # Tabs and breaks are not in the runs' text, so the span is near its offset, not at it.
    pattern = r"\s*".join(map(re.escape, span.text.split())) if span else ""
    matches = list(re.finditer(pattern, text_of(*text_runs))) if pattern else []
    if not span or not matches:
        return text_runs
    start, end = min(matches, key=lambda match: abs(match.start() - span.start)).span()
    covered, offset = [], 0
    for run in text_runs:
        length = len(text_of(run))
        if offset < end and start < offset + length:
            if end < offset + length:
                runs.split(run, end - offset)
            covered.append(runs.split(run, start - offset) if offset < start else run)
        offset += length
    return covered
