"""All checks of one sentence pair. Engines' drafts and anyone's translations get the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from terminology.checks.completeness import check_completeness
from terminology.checks.negation import check_negation
from terminology.checks.numbers import check_numbers
from terminology.checks.pair import Pair
from terminology.checks.spelling import Dictionary, check_spelling
from terminology.checks.terms import TermReport, check_terms
from terminology.checks.usage import check_usage
from terminology.concepts import Term
from terminology.edits import EditedText
from terminology.inclusive import Reading
from terminology.matching import REQUEST
from terminology.spans import Link, Span
from terminology.violations import Severity, TermUse, Violation
from translation.brief import Brief
from translation.source_sentence import SourceSentence

Move = Callable[[Span], Span]


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    text: str
    uses: Sequence[tuple[TermUse, Term]] = ()  # each with the variant that was used
    violations: Sequence[Violation] = ()
    links: Sequence[Link] = ()
    found: frozenset[str] = frozenset()  # the request's own terms that the source holds
    engine: str | None = None
    people: Reading | None = None  # the source, if an engine translated it and it speaks of any

    @property
    def errors(self) -> list[Violation]:
        return [one for one in self.violations if one.severity is Severity.ERROR]

    def moved(self, source: Move, target: Move) -> "Review":
        """With the spans of its terms and violations carried into other texts."""
        return replace(
            self,
            uses=[
                (replace(use, source=source(use.source), target=target(use.target)), term)
                for use, term in self.uses
            ],
            violations=[moved(violation, source, target) for violation in self.violations],
        )

    def adding(self, violations: Sequence[Violation]) -> "Review":
        return replace(self, violations=[*self.violations, *violations]) if violations else self


def moved(violation: Violation, source: Move, target: Move) -> Violation:
    return replace(
        violation,
        source=violation.source and source(violation.source),
        target=violation.target and target(violation.target),
    )


def review_plain(
    source: SourceSentence, target: str, links: Sequence[Link] = ()
) -> tuple[Review, TermReport]:
    """Everything but gender, on texts without inclusive forms; and how to repair its terms."""
    scope = source.brief.scope
    pair = Pair(
        scope=scope,
        source=source.words,
        target=scope.target_grammar.words(target),
        occurrences=source.occurrences,
        verbatim=source.verbatim,
        acronyms=source.acronyms,
        links=links,
    )
    terms = check_terms(pair)
    # A word that a glossary bans outright is wrong whatever the others say, but not a request.
    judged = [use.target for use in terms.uses if use.glossary == REQUEST]
    judged += [violation.target for violation in terms.violations if violation.target]
    usage = check_usage(pair.target, scope, monolingual_only=True)
    violations = [
        *terms.violations,
        *(one for one in usage if one.target and not any(map(one.target.overlaps, judged))),
        *check_numbers(pair),
        *check_negation(pair),
        *check_completeness(pair),
    ]
    violations += misspelt(target, source, source.brief.dictionary, violations)
    review = Review(
        text=target, uses=terms.variants, violations=violations, found=source.request_terms
    )
    return review, terms


def review_translation(source: SourceSentence, target: str) -> Review:
    """Of a finished sentence, as a person wrote it."""
    policy = source.brief.policy
    plain = EditedText(target, policy.plain(target, source.brief.scope.target))
    review, _ = review_plain(source, plain.text)
    if source.plain.changed or plain.changed:
        review = replace(review.moved(source.plain.span_back, plain.span_back), text=target)
    return review.adding(policy.check(source.reading, target))


def review_alone(target: str, brief: Brief) -> Review:
    """The checks that need no source."""
    words = brief.scope.target_grammar.words(target)
    usage = check_usage(words, brief.scope, monolingual_only=False)
    violations = [*usage, *brief.policy.check(None, target)]
    violations += check_spelling(
        target, brief.scope, brief.dictionary, brief.typography, reported=violations
    )
    return Review(text=target, violations=violations)


def misspelt(
    target: str, source: SourceSentence, dictionary: Dictionary | None, others: Sequence[Violation]
) -> list[Violation]:
    scope, typography = source.brief.scope, source.brief.typography
    return check_spelling(
        target, scope, dictionary, typography, source=source.text, reported=others
    )
