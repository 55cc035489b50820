"""A comparison's faults as violations."""

from collections.abc import Iterator, Sequence

from terminology.edits import Edit
from terminology.inclusive.comparison import Comparison, Finding
from terminology.inclusive.counterparts import likely_places
from terminology.inclusive.demands import Demand, Reason
from terminology.inclusive.lists import Form
from terminology.inclusive.mentions import Mention
from terminology.inclusive.words import shared_opening
from terminology.inclusive.writer import Writer
from terminology.spans import Span
from terminology.violations import Kind, Severity, Violation

_FIXES_NAMED = 5


def violations(
    comparison: Comparison, writer: Writer, *, pronouns_include: bool
) -> Iterator[Violation]:
    target, grammar = comparison.target, writer.grammar
    pronouns = set(writer.paired_pronouns(target) if pronouns_include else ())
    for finding in comparison.findings:
        demand = finding.demand
        if not demand or demand.reason is Reason.CLOSER_TO_SOURCE:
            continue
        if not demand.is_met_by(finding.mention):
            yield _wrong_form(comparison, finding, demand, writer)
        else:
            pronouns.update(writer.disagreement(target, finding))
    severity = Severity.ERROR if pronouns_include else Severity.WARNING
    # Whose `sein` is cannot be told well enough from a text alone.
    personal = {
        word.start
        for word, _ in grammar.masculine_pronouns(target.words if pronouns else ())
        if comparison.source or grammar.is_personal_pronoun(word)
    }
    for edit in sorted(pronouns):
        span = Span.of(target.text, edit.start, edit.end)
        if edit.start in personal:
            yield Violation(
                kind=Kind.GENDER_EXCLUSIVE,
                severity=severity,
                target=span,
                expected=(edit.text,),
                message=f"“{span.text}” is masculine only, but seems to stand for anyone.",
            )
    yield from _lost_forms(comparison, writer)


def _wrong_form(
    comparison: Comparison, finding: Finding, demand: Demand, writer: Writer
) -> Violation:
    source, target, mention = comparison.source, comparison.target, finding.mention
    whole = target.span(mention)
    wordings = [
        writer.grammar.wording(target, mention, form, writer.house)
        for form in writer.forms(mention, demand.form)
    ]
    kept = shared_opening(whole.text, *wordings)
    span = Span.of(target.text, whole.start + kept, whole.end)
    return Violation(
        kind=Kind.GENDER_EXCLUSIVE if demand.form is Form.INCLUSIVE else Kind.GENDER_CHANGED,
        severity=Severity.ERROR if demand.certain else Severity.WARNING,
        source=source.span(finding.original) if source and finding.original else None,
        target=span,
        expected=tuple(wording[kept:] for wording in wordings),
        message=f"“{span.text}” {demand.reason.value}.",
    )


def _lost_forms(comparison: Comparison, writer: Writer) -> Iterator[Violation]:
    """The source includes everyone, and no word list knows what the translation made of it."""
    source = comparison.source
    if source is None:
        return
    for mention in comparison.unrendered():
        if mention.form is Form.INCLUSIVE and not _is_impersonal(comparison, mention, writer):
            span = source.span(mention)
            yield Violation(
                kind=Kind.GENDER_EXCLUSIVE,
                severity=Severity.WARNING,
                source=span,
                message=f"No inclusive wording for “{span.text}” was found in the translation.",
            )


def _is_impersonal(comparison: Comparison, original: Mention, writer: Writer) -> bool:
    """Whether a wording without a person noun stands for it. Another's noun does not count."""
    source, target, links = comparison.source, comparison.target, comparison.links
    assert source
    others = [one.mention for one in comparison.findings if one.original]
    places = likely_places(source, original, target, links) if links else range(len(target.words))
    return any(
        writer.grammar.impersonal.search(target.written(index))
        for index in places
        if not any(other.first <= index <= other.last for other in others)
    )


def masculine_source(fixes: Sequence[tuple[Span, Edit]]) -> Violation:
    """`fixes` holds each masculine of the source with the edit that makes it inclusive."""
    changes = list(dict.fromkeys(f"“{span.text}” → “{edit.text}”" for span, edit in fixes))
    named = ", ".join(changes[:_FIXES_NAMED])
    if len(changes) > _FIXES_NAMED:
        named += f" and {len(changes) - _FIXES_NAMED} more"
    return Violation(
        kind=Kind.GENDER_EXCLUSIVE,
        severity=Severity.WARNING,
        source=fixes[0][0],
        expected=tuple(dict.fromkeys(edit.text for _, edit in fixes)),
        message=f"The source is masculine only, and both versions must agree: {named}.",
    )
