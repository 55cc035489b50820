"""A person whom an engine garbled or dropped cannot be named inclusively, so it must try again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engines.base import Draft, Hint
from terminology.checks.slots import aligned_slot
from terminology.concepts import Gender, Term
from terminology.grammar.base import Wordings
from terminology.inclusive import PersonTerm
from terminology.spans import Span
from terminology.violations import Kind, Severity, Violation
from translation.source_sentence import SourceSentence, person_hint


class LostPerson(NamedTuple):
    warning: Violation
    repair: Wordings | None = None
    hint: Hint | None = None  # to add to the task


def lost_people(source: SourceSentence, draft: Draft) -> Iterator[LostPerson]:
    policy, scope = source.brief.policy, source.brief.scope
    if not (source.reading.sentence.words or source.people) or not (draft.links and policy.target):
        return
    if pronoun := policy.lost_pronoun(source.reading, draft.text):
        yield LostPerson(_warning(source.plain.span_forward(pronoun), ()))
    nouns, grammar = policy.target, scope.target_grammar

    def is_noun(word: str) -> bool:
        return bool(nouns.noun(word)) and not (grammar.lists.capital_nouns and word.islower())

    for person in source.people:
        if any(is_noun(word) or is_near for word, is_near in _words_like(person, draft.text)):
            continue
        words = grammar.words(draft.text)
        slot = aligned_slot(words, draft.links, person.span, grammar, plural=person.plural)
        there = [words.written(i) for i in range(slot.first, slot.last + 1)] if slot else []
        if any(map(is_noun, there)):
            continue
        if person.on_retry:
            if any(map(nouns.person_shape.search, there)):
                continue
            whole = source.words.within(person.span.start, person.span.end)[0]
            start = source.words.bounds[whole][0]
            span = Span.of(source.words.text, start, person.span.end)
            yield LostPerson(_warning(span, ()), hint=person_hint(person))
            continue
        noun = person.noun
        term = Term(
            language=scope.target,
            text=person.translation,
            gender=Gender.MASCULINE if noun.feminine else None,
            plural=noun.plural if person.translation == noun.singular else "",
        )
        repair = grammar.wordings(term, slot) if slot else None
        yield LostPerson(_warning(person.span, (person.translation,)), repair)


def _words_like(person: PersonTerm, text: str) -> Iterator[tuple[str, bool]]:
    """The words that hold the noun's stem, and whether each is the noun but for its ending."""
    noun = person.noun
    stems = {form[:-1].lower() for form in (noun.singular, noun.plural, noun.feminine) if form}
    for word in re.findall(r"[\w-]+", text):
        lower = word.lower()
        if any(stem in lower for stem in stems):
            yield word, noun.singular in (word[:-1], word[:-2])


def _warning(span: Span, expected: tuple[str, ...]) -> Violation:
    message = f"The translation does not seem to name the people meant by “{span.text}”."
    return Violation(
        kind=Kind.OMISSION,
        severity=Severity.WARNING,
        source=span,
        expected=expected,
        message=message,
    )
