"""Two engines in a row, for a pair of languages that no engine has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial

from engines.base import Attempt, Draft, Engine, Hint, Rung, Task
from engines.manifest import Pair
from terminology.spans import Link, Span, rendering


@dataclass(frozen=True, slots=True)
class _Halfway:
    """A sentence in the pivot language, as the second engine's task."""

    draft: Draft
    task: Task
    kept: dict[int, Span]  # the source's kept stretches, by where they start in the pivot language
    terms: dict[int, Hint]  # the pivot language's hints, by where they start in the source


@dataclass(frozen=True, slots=True, kw_only=True)
class _Relayed(Draft):
    halfway: _Halfway
    second: Draft


class PivotEngine(Engine):
    """Terms are enforced by the second engine, at the words that the first made of them.

    It is also given the terms of the pivot language's words, though no check can hold it to those.
    """

    def __init__(self, first: Engine, inward: Pair, second: Engine, outward: Pair) -> None:
        self._first, self._inward, self._second, self._outward = first, inward, second, outward
        self.name = f"{first.name}>{second.name}"
        self.version = f"{first.version}>{second.version}"
        self.pairs = [(inward[0], outward[1])]

    def draft(self, tasks: Sequence[Task]) -> list[Draft]:
        inward = [replace(one, target=self._inward[1], hints=(), examples=tuple) for one in tasks]
        halfway = list(map(self._halfway, tasks, self._first.draft(inward)))
        return list(map(_relayed, halfway, self._second.draft([one.task for one in halfway])))

    @property
    def rungs(self) -> Sequence[Rung]:
        return [partial(_climb, rung) for rung in self._second.rungs]

    def close(self) -> None:
        """The two engines belong to the registry."""

    def _halfway(self, task: Task, draft: Draft) -> _Halfway:
        kept: dict[int, Span] = {}
        taken: list[Span] = []
        for span in task.kept:
            if place := _place_of(span, draft, taken):
                kept[place.start] = span
                taken.append(place)
        hidden = sorted(taken, key=lambda span: span.start)
        terms = {}
        for hint in task.hints:
            place = _extent(draft.text, rendering(draft.links, hint.start, hint.end))
            if place and not any(map(place.overlaps, taken)):
                terms[hint.start] = hint._replace(start=place.start, end=place.end)
                taken.append(place)
        further = [
            hint
            for hint in task.hints_in(draft.text, self._outward[0])
            if not any(map(Span.of(draft.text, hint.start, hint.end).overlaps, taken))
        ]
        taken += [Span.of(draft.text, hint.start, hint.end) for hint in further]
        onward = Task(
            text=draft.text,
            source=self._outward[0],
            target=self._outward[1],
            systems=task.systems,
            domain=task.domain,
            hints=tuple(sorted([*terms.values(), *further])),
            kept=tuple(hidden),
            acronyms=tuple(filter(None, (_place_of(one, draft, taken) for one in task.acronyms))),
        )
        return _Halfway(draft, onward, kept, terms)


def _place_of(span: Span, draft: Draft, taken: list[Span]) -> Span | None:
    starts = [link.target_start for link in draft.kept if link.source_start == span.start]
    starts += [at for at in range(len(draft.text)) if draft.text.startswith(span.text, at)]
    places = (Span(span.text, start, start + len(span.text)) for start in starts)
    return next((place for place in places if not any(map(place.overlaps, taken))), None)


def _extent(text: str, links: Iterable[Link]) -> Span | None:
    """The longest run of neighbouring words; a stray link points elsewhere."""
    runs: list[Span] = []
    for start, end in sorted({link[2:] for link in links}):
        if runs and len(text[runs[-1].end : start].split()) <= 1:
            start = runs.pop().start
        if any(map(str.isalpha, text[start:end])):
            runs.append(Span.of(text, start, end))
    return max(runs, key=lambda run: len(run.text), default=None)


def _climb(rung: Rung, attempts: Sequence[Attempt]) -> list[list[Draft]]:
    relayed = [attempt.draft for attempt in attempts if isinstance(attempt.draft, _Relayed)]
    onward = list(map(_onward, attempts, relayed))
    return [
        [_relayed(before.halfway, draft) for draft in drafts]
        for before, drafts in zip(relayed, rung(onward), strict=True)
    ]


def _onward(attempt: Attempt, draft: _Relayed) -> Attempt:
    task, faults = draft.halfway.task, []
    for fault in attempt.faults:
        hint = draft.halfway.terms.get(fault.source.start) if fault.source else None
        faults.append(replace(fault, source=Span.of(task.text, *hint[:2]) if hint else None))
    return attempt._replace(task=task, draft=draft.second, faults=faults)


def _relayed(halfway: _Halfway, second: Draft) -> Draft:
    first = halfway.draft
    links = (
        Link(*one[:2], *other[2:])
        for other in second.links
        for one in first.links
        if one.target_start < other.source_end and other.source_start < one.target_end
    )
    kept = [
        Link(span.start, span.end, *link[2:])
        for link in second.kept
        if (span := halfway.kept.get(link.source_start))
    ]
    whole = replace(
        second,
        links=list(dict.fromkeys(links)),
        kept=kept,
        lost=first.lost,
        complete=first.complete and second.complete and not second.lost,
        unsure=first.unsure or second.unsure,
    )
    shared = {field.name: getattr(whole, field.name) for field in fields(Draft)}
    return _Relayed(**shared, halfway=halfway, second=second)
