"""A person whom an engine garbled or dropped cannot be named inclusively, so it must try again."""

from collections.abc import Iterator
from typing import NamedTuple

from engines.base import Draft
from terminology.checks.slots import aligned_slot
from terminology.concepts import Gender, Term
from terminology.grammar.base import Wordings
from terminology.spans import Span
from terminology.violations import Kind, Severity, Violation
from translation.source_sentence import SourceSentence


class LostPerson(NamedTuple):
    warning: Violation
    repair: Wordings | None


def lost_people(source: SourceSentence, draft: Draft) -> Iterator[LostPerson]:
    scope, nouns = source.brief.scope, source.brief.policy.target
    if not (source.people and draft.links and nouns):
        return
    words = scope.target_grammar.words(draft.text)
    for span, noun, plural in source.people:
        slot = aligned_slot(words, draft.links, span, scope.target_grammar, plural=plural)
        there = range(slot.first, slot.last + 1) if slot else ()
        if noun[:-1].lower() in draft.text.lower() or any(
            nouns.noun(words.written(i)) for i in there
        ):
            continue
        entry = nouns.noun(noun)
        masculine = entry is not None and entry.singular == noun and bool(entry.feminine)
        term = Term(
            language=scope.target,
            text=noun,
            gender=Gender.MASCULINE if masculine else None,
            plural=entry.plural if entry and entry.singular == noun else "",
        )
        repair = scope.target_grammar.wordings(term, slot) if slot else None
        yield LostPerson(_warning(span, noun), repair)


def _warning(span: Span, noun: str) -> Violation:
    message = f"The translation does not seem to name the people meant by “{span.text}”."
    return Violation(
        kind=Kind.OMISSION,
        severity=Severity.WARNING,
        source=span,
        expected=(noun,),
        message=message,
    )
