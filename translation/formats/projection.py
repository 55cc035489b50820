"""Carrying inline markup over to a translation.

Whatever the links say, each piece of markup comes back exactly once and well nested.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, takewhile
from typing import Generic

from terminology.spans import Link, Span
from terminology.violations import Kind, Violation
from translation.formats.alignment import TOKEN, WORD, Alignment, Stretch, trimmed
from translation.formats.inline import Inline, Markup, Paragraph, Role
from translation.request import Passage
from translation.results import Translation

_SPACE = re.compile(r"[ \n]")
_LONGEST_WORD = 80


def project(source: Paragraph[Markup], translation: Translation) -> Paragraph[Markup]:
    if translation.text == source.text:
        return source
    if not source.inlines:
        return Paragraph(translation.text)
    target = Paragraph(translation.text, _Projection(source, translation).inlines())
    halves = (inline.markup for inline in source.descendants() if inline.ordered)
    for inline in target.descendants():
        if inline.ordered:
            inline.markup = next(halves)
    return target


def to_project(source: Paragraph[Markup]) -> Passage:
    """The passage whose translation `project` will be given."""
    if not any(inline.clickable for inline in source.descendants()):
        return source.passage()
    return replace(source.passage(), check=partial(_emptied_links, source))


def _emptied_links(source: Paragraph[Markup], translation: Translation) -> Iterator[Violation]:
    """Two links cannot share the one compound that renders them both."""
    placed = project(source, translation).descendants()
    empty = {id(inline.markup) for inline in placed if inline.start == inline.end}
    for inline in source.descendants():
        words = Span.of(source.text, inline.start, inline.end)
        if inline.clickable and id(inline.markup) in empty and WORD.search(words.text):
            message = f"The link on “{words.text}” has no words in the translation."
            yield Violation(kind=Kind.OMISSION, source=words, message=message)


class _Projection(Generic[Markup]):
    def __init__(self, source: Paragraph[Markup], translation: Translation) -> None:
        self.source = source
        self.order = {inline: number for number, inline in enumerate(source.descendants())}
        objects = _find_objects(source, translation)
        self.alignment = Alignment(source.text, translation, list(objects.values()))
        self.places: dict[Inline[Markup], Stretch] = {one: at[2:] for one, at in objects.items()}
        # The innermost range that has claimed each token so far.
        self.owners: list[Inline[Markup] | None] = [None] * len(self.alignment.tokens)

    def inlines(self) -> list[Inline[Markup]]:
        self._share_out(None, self.source.inlines, (0, self.source.length))
        for inline in self.order:
            if inline not in self.places and (place := self._place_between_words(inline)):
                self.places[inline] = place
        members = [*self._bound(self.source.inlines), *filter(self._floats, self.places)]
        return self._arrange(members, 0, len(self.alignment.target))

    def _share_out(
        self, parent: Inline[Markup] | None, children: list[Inline[Markup]], extent: Stretch
    ) -> None:
        """Gives each range among the children a run of its parent's tokens."""
        weights = {}
        for child in children:
            start, end = trimmed(self.source.text, child.start, child.end)
            if child.role is Role.RANGE and start < end:
                weights[child] = self.alignment.weights(start, end)

        def turn(child: Inline[Markup]) -> tuple[bool, int]:
            # A long range would swallow a short one; one without evidence takes what is left.
            return max(weights[child].values(), default=0) <= 0, child.end - child.start

        runs = {}
        for child in sorted(weights, key=turn):
            free = {
                at: weight for at, weight in weights[child].items() if self.owners[at] is parent
            }
            if run := _best_run(free):
                runs[child] = run
                self.owners[run.start : run.stop] = [child] * len(run)
        wholly_wrapped = not self._has_bare_words(children, extent)
        for child, run in runs.items():
            self._settle(child, self._widen(child, run, parent) if wholly_wrapped else run)
            self._share_out(child, child.children, (child.start, child.end))

    def _has_bare_words(self, children: list[Inline[Markup]], extent: Stretch) -> bool:
        edges = [extent[0], *(at for one in children for at in (one.start, one.end)), extent[1]]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return any(WORD.search(self.source.text, *gap) for gap in gaps)

    def _widen(self, child: Inline[Markup], run: range, parent: Inline[Markup] | None) -> range:
        """Where every word was wrapped, as in a font, no word of the translation is left bare."""
        tokens = self.alignment.tokens

        def spare(index: int) -> bool:
            return 0 <= index < len(tokens) and self.owners[index] is parent

        def farthest(edge: int, step: int) -> int:
            beyond = takewhile(spare, count(edge + step, step))
            return [edge, *(index for index in beyond if tokens[index].is_free_word)][-1]

        start, stop = farthest(run[0], -1), farthest(run[-1], 1) + 1
        self.owners[start:stop] = [child] * (stop - start)
        return range(start, stop)

    def _settle(self, child: Inline[Markup], run: range) -> None:
        start, end = self.alignment.tokens[run[0]].start, self.alignment.tokens[run[-1]].end
        target = self.alignment.target
        # White space just inside the range stays inside, if it is between sentences.
        before, after = self.alignment.exactly(child.start), self.alignment.exactly(child.end)
        if before is not None and target[before:start].isspace():
            start = before
        if after is not None and target[end:after].isspace():
            end = after
        self.places[child] = start, end

    def _place_between_words(self, inline: Inline[Markup]) -> Stretch | None:
        start, end = self.alignment.exactly(inline.start), self.alignment.exactly(inline.end)
        if start is not None and end is not None and not self.alignment.target[start:end].strip():
            return start, end
        if inline.role is Role.PADDING:
            return None
        if inline.role is Role.BREAK:
            return self._nearest_space(inline.start)
        position = self._beside_word(inline.start) if start is None else start
        return position, position

    def _nearest_space(self, position: int) -> Stretch:
        piece, wanted = self.alignment.piece_at(position), self.alignment.roughly(position)
        low = max(piece.target_start, wanted - _LONGEST_WORD)
        high = min(piece.target_end, wanted + _LONGEST_WORD)
        spaces = [match.span() for match in _SPACE.finditer(self.alignment.target, low, high)]
        last = piece.target_end, piece.target_end
        return min(spaces, key=lambda space: abs(space[0] - wanted), default=last)

    def _beside_word(self, position: int) -> int:
        """After the rendering of the word that ends here, or else before that of the next."""
        text = self.source.text
        follows = not text[position - 1].isspace()
        if follows:
            word = [*TOKEN.finditer(text, max(0, position - _LONGEST_WORD), position)][-1:]
        else:
            word = [*TOKEN.finditer(text, position, position + _LONGEST_WORD)][:1]
        if not word or not (run := _best_run(self.alignment.weights(*word[0].span()))):
            return self.alignment.piece_at(position).target_end
        tokens = self.alignment.tokens
        return tokens[run[-1]].end if follows else tokens[run[0]].start

    def _floats(self, inline: Inline[Markup]) -> bool:
        """What replaces text must go where that text is, even if that is outside its range."""
        return inline.role is not Role.RANGE and self._takes_room(inline)

    def _takes_room(self, inline: Inline[Markup]) -> bool:
        start, end = self.places[inline]
        return start < end

    def _bound(self, children: list[Inline[Markup]]) -> list[Inline[Markup]]:
        return [child for child in children if child in self.places and not self._floats(child)]

    def _arrange(self, members: list[Inline[Markup]], low: int, high: int) -> list[Inline[Markup]]:
        """The members in their new order, kept within `low:high` and out of each other's way."""
        members.sort(key=lambda member: (self.places[member], self.order[member]))
        ranges = [one for one in members if one.role is Role.RANGE and self._takes_room(one)]
        guests: dict[Inline[Markup] | None, list[Inline[Markup]]] = defaultdict(list)
        for member in members:
            guests[self._host(member, ranges) if self._floats(member) else None].append(member)
        arranged = []
        for member in guests[None]:
            start, end = (min(max(edge, low), high) for edge in self.places[member])
            children = self._arrange(self._bound(member.children) + guests[member], start, end)
            arranged.append(replace(member, start=start, end=end, children=children))
            low = end
        return arranged

    def _host(self, guest: Inline[Markup], ranges: list[Inline[Markup]]) -> Inline[Markup] | None:
        start, end = self.places[guest]
        index = bisect_right(ranges, start, key=lambda one: self.places[one][0])
        return ranges[index - 1] if index and end <= self.places[ranges[index - 1]][1] else None


def _best_run(weights: dict[int, float]) -> range:
    """The consecutive indexes with the greatest sum; at least one, if there is any."""
    best, best_sum = range(0), float("-inf")
    start, previous, total = 0, -2, 0.0
    for index, weight in weights.items():
        if total <= 0 or index != previous + 1:
            start, total = index, 0.0
        previous, total = index, total + weight
        if total > best_sum:
            best, best_sum = range(start, index + 1), total
    return best


def _find_objects(
    source: Paragraph[Markup], translation: Translation
) -> dict[Inline[Markup], Link]:
    links = {link[:2]: link for link in translation.links}
    objects = (inline for inline in source.descendants() if inline.role is Role.OBJECT)
    found, searched = {}, Counter[str]()
    for inline in objects:
        text = source.text[inline.start : inline.end]
        link = links.get((inline.start, inline.end))
        if link and translation.text[link.target_start : link.target_end] == text:
            found[inline] = link
        elif (at := translation.text.find(text, searched[text])) >= 0:
            searched[text] = at + len(text)
            found[inline] = Link(inline.start, inline.end, at, searched[text])
    return found
