"""Climbs an engine's rungs with the sentences that still fail. The checks decide after each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engines.base import Attempt, Draft, Engine, Hint, Task
from terminology.checks.completeness import missing
from terminology.grammar.base import Wordings
from terminology.spans import Span
from terminology.violations import Kind, Violation
from translation.people import lost_people
from translation.review import Review, misspelt, review_plain
from translation.source_sentence import SourceSentence
from translation.strays import stray_warnings

# What a draft's faults weigh: a term that can still be forced less than what nothing will mend.
_ERROR, _FORCIBLE_TERM, _LOST_PERSON, _WRONG_ENDING = 4, 3, 2, 1


@dataclass(frozen=True, slots=True)
class Candidate:
    draft: Draft
    review: Review
    repairs: Sequence[Wordings]
    mendings: Sequence[Wordings]
    hints: Sequence[Hint]  # that the engine gets only once it has failed without them
    cost: int

    @classmethod
    def of(cls, source: SourceSentence, draft: Draft) -> "Candidate":
        review, terms = review_plain(source, draft.text, draft.links)
        review = _with_engines_faults(review, source, draft)
        term_errors = sum(bool(error.concept) for error in review.errors)
        lasting = len(review.errors) - min(term_errors, len(terms.repairs))
        people = list(lost_people(source, draft))
        cost = (
            _ERROR * lasting
            + _FORCIBLE_TERM * len(terms.repairs)
            + _LOST_PERSON * len(people)
            + _WRONG_ENDING * len(terms.mendings)
        )
        repairs = [*terms.repairs, *terms.mendings, *(one.repair for one in people if one.repair)]
        review = review.adding([one.warning for one in people])
        hints = [one.hint for one in people if one.hint]
        return cls(draft, review, repairs, terms.mendings, hints, cost)

    def attempt(self, task: Task) -> Attempt:
        if self.hints:
            task = replace(task, hints=tuple(sorted([*task.hints, *self.hints])))
        return Attempt(task, self.draft, self.review.errors, self.repairs, self.mendings)


def climb(
    engine: Engine, sources: Sequence[SourceSentence], tasks: Sequence[Task]
) -> list[Candidate]:
    best = list(map(Candidate.of, sources, engine.draft(tasks)))
    for rung in engine.rungs:
        open_ = [index for index, one in enumerate(best) if one.cost]
        if not open_:
            break
        attempts = [best[index].attempt(tasks[index]) for index in open_]
        for index, drafts in zip(open_, rung(attempts), strict=True):
            best[index] = _best(sources[index], best[index], drafts)
    return list(map(partial(_with_strays, engine), sources, tasks, best))


def _with_strays(engine: Engine, source: SourceSentence, task: Task, best: Candidate) -> Candidate:
    """They start no further rung: a wider search mends a quarter, for two thirds more time."""
    draft, review = best.draft, best.review
    task = replace(task, text=source.words.text)  # with its capitals
    if not source.brief.dictionary:
        coined = misspelt(draft.text, source, engine.dictionary(task.target), review.violations)
        review = review.adding(coined)
    strays = stray_warnings(engine.strays(task, draft), review, draft.links)
    return replace(best, review=review.adding(list(strays)))


def _best(source: SourceSentence, best: Candidate, drafts: Iterable[Draft]) -> Candidate:
    for draft in drafts:
        if draft.text != best.draft.text:
            candidate = Candidate.of(source, draft)
            best = min(best, candidate, key=lambda one: (one.cost, -one.draft.score))
        if not best.cost:
            break
    return best


def _with_engines_faults(review: Review, source: SourceSentence, draft: Draft) -> Review:
    """What only the engine knows: that it dropped hidden text, or never reached the end."""
    if draft.lost:
        errors = review.errors
        told = [error.source for error in errors if error.source]
        kept = [one for one in review.violations if one in errors or one.source not in draft.lost]
        lost = [missing(span) for span in draft.lost if not any(map(span.overlaps, told))]
        review = replace(review, violations=kept + lost)
    if not draft.complete and all(error.kind is not Kind.OMISSION for error in review.errors):
        whole = Span(source.words.text, 0, len(source.words.text))
        message = "The engine could not write the whole sentence."
        review = review.adding([Violation(kind=Kind.OMISSION, source=whole, message=message)])
    return review
