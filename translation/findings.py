"""What a result leaves in the violation log."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from storage.log import Action, Finding, LoggedRequest
from terminology.spans import Link, Span
from terminology.violations import Violation
from translation.request import Options
from translation.results import Result, Translation
from translation.review import moved


def log_entry(
    result: Result,
    sources: Sequence[str],
    options: Options,
    *,
    domain: str | None,
    action: Action,
    follows: str | None = None,
) -> LoggedRequest:
    translations = result.translations
    return LoggedRequest(
        id=result.id,
        action=action,
        caller=options.caller,
        reference=options.reference,
        source=result.source,
        target=result.target,
        legal_system=result.legal_system,
        domain=domain,
        engine=result.signature.engine,
        glossary=result.signature.glossary,
        sentences=sum(len(one.sentences) for one in translations),
        enforced=Counter(use.concept for one in translations for use in one.terms),
        findings=[
            finding
            for source, translation in zip(sources, translations, strict=True)
            for finding in findings_in(source, translation)
        ],
        follows=follows,
        retry_key=options.retry_key,
    )


def findings_in(source: str, translation: Translation) -> Iterator[Finding]:
    for violation in translation.violations:
        link = sentence_of(violation, translation.sentences)
        original = Span.of(source, link.source_start, link.source_end)
        rendered = Span.of(translation.text, link.target_start, link.target_end)
        yield Finding(
            moved(violation, original.inner, rendered.inner), original.text, rendered.text
        )


def sentence_of(violation: Violation, sentences: Sequence[Link]) -> Link:
    if not sentences:  # a fault of a file as a whole
        return Link(0, 0, 0, 0)
    in_source = violation.source is not None and bool(violation.source.text)
    span, side = (violation.source, 0) if in_source else (violation.target, 2)
    start = span.start if span else 0
    return sentences[max(0, bisect_right(sentences, start, key=lambda link: link[side]) - 1)]
