"""Climbs an engine's rungs with the sentences that still fail. The checks decide after each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engines.base import Attempt, Draft, Engine, Task
from terminology.checks.completeness import missing
from terminology.grammar.base import Wordings
from terminology.spans import Span
from terminology.violations import Kind, Violation
from translation.review import Review, review_plain
from translation.source_sentence import SourceSentence


@dataclass(frozen=True, slots=True)
class Candidate:
    draft: Draft
    review: Review
    repairs: Sequence[Wordings]

    @classmethod
    def of(cls, source: SourceSentence, draft: Draft) -> "Candidate":
        review, repairs = review_plain(source, draft.text, draft.links)
        if draft.lost:
            told = [one.source for one in review.errors if one.source]
            others = [
                one
                for one in review.violations
                if one.source not in draft.lost or one in review.errors
            ]
            lost = [missing(span) for span in draft.lost if not any(map(span.overlaps, told))]
            review = replace(review, violations=others + lost)
        if not draft.complete and all(one.kind is not Kind.OMISSION for one in review.errors):
            whole = Span(source.words.text, 0, len(source.words.text))
            message = "The engine did not reach the end of the sentence."
            review = review.adding([Violation(kind=Kind.OMISSION, source=whole, message=message)])
        return cls(draft, review, repairs)

    @property
    def cost(self) -> tuple[int, float]:
        """A term that can still be forced weighs less than a fault that nothing will mend."""
        others = [one for one in self.review.errors if not one.concept]
        terms = max(len(self.repairs), len(self.review.errors) - len(others))
        return 2 * (len(others) + terms) - len(self.repairs), -self.draft.score


def climb(
    engine: Engine, sources: Sequence[SourceSentence], tasks: Sequence[Task]
) -> list[Candidate]:
    best = list(map(Candidate.of, sources, engine.draft(tasks)))
    for rung in engine.rungs:
        open_ = [index for index, one in enumerate(best) if one.cost[0] or one.draft.improvable]
        if not open_:
            break
        attempts = [
            Attempt(tasks[i], best[i].draft, best[i].review.errors, best[i].repairs) for i in open_
        ]
        for index, drafts in zip(open_, rung(attempts), strict=True):
            best[index] = _best(sources[index], best[index], drafts)
    return best


def _best(source: SourceSentence, best: Candidate, drafts: Iterable[Draft]) -> Candidate:
    for draft in drafts:
        if not best.cost[0] and draft.score <= best.draft.score:
            break
        best = min(best, Candidate.of(source, draft), key=lambda candidate: candidate.cost)
    return best
