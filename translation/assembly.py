"""Puts a text's reviewed sentences together again, and adds what concerns the whole text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from terminology.checks.usage import check_consistency
from terminology.edits import Edit, EditedText
from terminology.spans import Link, Span
from terminology.violations import Violation
from translation.results import Translation
from translation.review import Review


@dataclass(frozen=True, slots=True)
class Placed:
    """A tidied sentence, and where it starts in its text."""

    tidied: EditedText
    offset: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.offset, self.offset + len(self.tidied.original)

    def stretch(self, start: int, end: int) -> tuple[int, int]:
        start, end = self.tidied.back(start, end)
        return self.offset + start, self.offset + end

    def span(self, whole: str, span: Span) -> Span:
        return Span.of(whole, *self.stretch(span.start, span.end))


def replace_sentences(
    source: str, originals: Sequence[Placed], reviews: Sequence[Review]
) -> tuple[str, list[Placed]]:
    """What lies between the sentences stays as it is."""
    edits = [Edit(*one.bounds, review.text) for one, review in zip(originals, reviews, strict=True)]
    placed, growth = [], 0
    for start, end, text in edits:
        placed.append(Placed(EditedText(text), start + growth))
        growth += len(text) - (end - start)
    return EditedText(source, edits).text, placed


def assemble(
    texts: tuple[str, str],
    sentences: Sequence[tuple[Placed, Placed, Review]],
    *,
    advice: Sequence[Violation] = (),
) -> Translation:
    source, target = texts
    reviews = [
        review.moved(partial(original.span, source), partial(rendered.span, target))
        if (original.offset, rendered.offset) != (0, 0)
        or original.tidied.changed
        or rendered.tidied.changed
        else review
        for original, rendered, review in sentences
    ]
    uses = [
        use for review in reviews for use in sorted(review.uses, key=lambda u: u[0].source.start)
    ]
    violations = [violation for review in reviews for violation in review.violations]
    return Translation(
        text=target,
        terms=tuple(use for use, _ in uses),
        violations=(*violations, *check_consistency(uses), *advice),
        sentences=tuple(Link(*one.bounds, *other.bounds) for one, other, _ in sentences),
        links=tuple(
            Link(*original.stretch(link[0], link[1]), *rendered.stretch(link[2], link[3]))
            for original, rendered, review in sentences
            for link in review.links
        ),
    )
