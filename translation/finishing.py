"""From an engine's best draft to the sentence that is handed over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.base import Draft
from terminology.edits import Edit, EditedText, sparing
from terminology.spans import Link, Span, rendering
from terminology.verbatim import find_addresses
from terminology.violations import Kind, Severity, Violation
from terminology.words import WORD
from translation.ladder import Candidate
from translation.review import Review, moved
from translation.source_sentence import SourceSentence


def finish(source: SourceSentence, candidate: Candidate, engine: str) -> Review:
    """Inclusive forms, house typography, capitals. Spans then count in `source.text`."""
    draft, policy = candidate.draft, source.brief.policy
    text, kept, lost = _with_all_protected(source, draft)
    links = [*(link for link in draft.links if link not in kept), *kept]
    if source.plain.changed:
        links = [Link(*source.plain.back(*link[:2]), *link[2:]) for link in links]
    edits = policy.rewrite(source.reading, text, links)
    inclusive = EditedText(text, sparing(edits, [link[2:] for link in kept]))
    links = _carried(links, inclusive)
    gender = policy.check(source.reading, inclusive.text, links)

    untouchable = [inclusive.forward(*link[2:]) for link in kept]
    untouchable += [(span.start, span.end) for span in find_addresses(inclusive.text)]
    edits = [
        *_capitals(source, inclusive.text, links),
        *source.brief.typography.edits(inclusive.text),
    ]
    final = EditedText(inclusive.text, sparing(edits, untouchable))

    reported = {one.source for one in candidate.review.errors}
    review = candidate.review.adding([one for one in lost if one.source not in reported])
    if source.plain.changed or inclusive.changed or final.changed:
        review = review.moved(
            source.plain.span_back, lambda span: final.span_forward(inclusive.span_forward(span))
        )
    unnamed = [one.source for one in gender if one.source and not one.target]
    violations = [
        *(one for one in review.violations if not _repeats(one, unnamed)),
        *(moved(one, lambda s: s, final.span_forward) for one in gender),
    ]
    if draft.unsure:
        violations.append(_unsure(source.text, final.text))
    links = sorted(_carried(links, final), key=lambda link: link.target_start)
    people = source.reading if source.reading.sentence.mentions else None
    return replace(
        review, text=final.text, violations=violations, links=links, engine=engine, people=people
    )


def _with_all_protected(
    source: SourceSentence, draft: Draft
) -> tuple[str, list[Link], list[Violation]]:
    """Markup depends on every protected stretch, so one that the engine lost goes at the end."""
    text, kept, lost = draft.text, list(draft.kept), []
    placed = {link.source_start for link in kept}
    for span in source.protected:
        if span.start in placed:
            continue
        start = text.find(span.text)
        while start >= 0 and any(k.target_start <= start < k.target_end for k in kept):
            start = text.find(span.text, start + 1)
        if start < 0:
            text = f"{text} {span.text}"
            start = len(text) - len(span.text)
            message = "The engine lost this; it was put at the end of the sentence."
            lost.append(Violation(kind=Kind.OMISSION, source=span, message=message))
        kept.append(Link(span.start, span.end, start, start + len(span.text)))
    return text, kept, lost


def _repeats(violation: Violation, unnamed: Sequence[Span]) -> bool:
    """A lost person is reported once, by the check that says what is missing."""
    is_loss = violation.kind is Kind.OMISSION and violation.severity is Severity.WARNING
    return bool(is_loss and violation.source and any(map(violation.source.overlaps, unnamed)))


def _carried(links: list[Link], edited: EditedText) -> list[Link]:
    return list(map(edited.link_forward, links)) if edited.changed else links


def _capitals(source: SourceSentence, text: str, links: Sequence[Link]) -> Iterator[Edit]:
    """Where the source is set in capitals, or starts with one, so does what renders it."""
    if not source.shouted:
        if source.text[0].isupper() and text[:2].islower() and text[0].isalpha():
            yield Edit(0, 1, text[0].upper())
        return
    shouted = map(source.plain.span_back, source.shouted)
    rendered = [link for span in shouted for link in rendering(links, span.start, span.end)]
    quiet = [link for link in links if source.text[link[0] : link[1]].islower()]
    everything = not quiet and sum(map(str.islower, source.text)) <= len(source.text) / 5
    for word in WORD.finditer(text):
        inside = (link.target_start <= word.start() < link.target_end for link in rendered)
        if everything or any(inside):
            yield Edit(*word.span(), word[0].upper())


def _unsure(source: str, target: str) -> Violation:
    return Violation(
        kind=Kind.LOW_CONFIDENCE,
        severity=Severity.WARNING,
        source=Span(source, 0, len(source)),
        target=Span(target, 0, len(target)),
        message="The engine was unsure of this sentence. Compare it with the source.",
    )
