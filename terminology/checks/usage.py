"""Checks of a text's terms that need no source."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from terminology.checks.slots import suggest
from terminology.concepts import PartOfSpeech, Term, Use
from terminology.grammar.base import Slot
from terminology.matching import Scope
from terminology.senses import Sense, sense_of
from terminology.spellings import Match, Role
from terminology.termbase import is_monolingual
from terminology.violations import Kind, Severity, TermUse, Violation
from terminology.words import Words, fold

_SHORT_FORMS = (PartOfSpeech.ABBREVIATION, PartOfSpeech.PLACE)


def check_usage(words: Words, scope: Scope, *, monolingual_only: bool) -> Iterator[Violation]:
    """Words that the legal system does not use for any concept."""
    if monolingual_only and not any(termbase.has_monolingual for termbase in scope.termbases):
        return
    found = [
        (sense_of(concept, termbase.name, scope.target, scope.systems), match)
        for termbase in scope.termbases
        for concept, match in termbase.find(words, scope.target)
        if match.role is Role.WHOLE
        and not scope.target_grammar.has_another_reading(match.term, words, match.first, match.last)
    ]
    # The longest term decides, then the higher glossary, then the benefit of the doubt.
    ranks = {termbase.name: rank for rank, termbase in enumerate(scope.termbases)}
    found.sort(key=lambda f: (f[1].first - f[1].last, ranks[f[0].glossary], _fault(*f) is not None))
    judged: set[int] = set()
    for sense, match in found:
        indexes = set(range(match.first, match.last + 1))
        if not indexes & judged and (kind := _fault(sense, match)):
            monolingual = is_monolingual(sense.concept)
            if monolingual or not (monolingual_only or _has_other_senses(match.term, scope)):
                yield _violation(kind, sense, match, words, scope)
        judged |= indexes


def _fault(sense: Sense, match: Match) -> Kind | None:
    if match.term in sense.deprecated:
        return Kind.DEPRECATED_TERM
    return Kind.FOREIGN_TERM if match.term in sense.foreign and sense.accepted else None


def _has_other_senses(term: Term, scope: Scope) -> bool:
    return term.use is not None or fold(term.text) in scope.target_grammar.lists.many_senses


def _violation(kind: Kind, sense: Sense, match: Match, words: Words, scope: Scope) -> Violation:
    grammar = scope.target_grammar
    target, expected = match.span, tuple[str, ...]()
    if sense.accepted:
        plural = grammar.is_plural(match.term, words, match.first, match.last)
        slot = Slot(words, match.first, match.last, plural, match.term)
        target, expected = suggest(sense.best, slot, grammar)
    where = ", ".join(match.term.legal_systems) or match.term.language
    cause = (
        "is outdated or forbidden" if kind is Kind.DEPRECATED_TERM else f"is the term of {where}"
    )
    # Without a source, the text may really be speaking of the other legal system.
    plain = is_monolingual(sense.concept) and match.term.use is not Use.SUGGEST
    sure = kind is Kind.DEPRECATED_TERM or plain
    return Violation(
        kind=kind,
        severity=Severity.ERROR if sure else Severity.WARNING,
        target=target,
        expected=expected,
        concept=sense.concept.id,
        glossary=sense.glossary,
        term_status=match.term.status,
        message=f"“{match.span.text}” {cause}.",
    )


def check_consistency(variants: Iterable[tuple[TermUse, Term]]) -> Iterator[Violation]:
    """One concept rendered by several of its accepted terms in one text."""
    by_concept = defaultdict(list)
    for use, term in variants:
        if term.pos not in _SHORT_FORMS:
            by_concept[use.glossary, use.concept].append((use, term))
    for (_, first), *later in by_concept.values():
        for use, term in later:
            # `Landtag` after `Südtiroler Landtag` is a short form, not a variant.
            one, other = sorted((fold(first.text), fold(term.text)), key=len)
            if one not in other:
                yield Violation(
                    kind=Kind.INCONSISTENT_TERM,
                    severity=Severity.WARNING,
                    source=use.source,
                    target=use.target,
                    expected=(first.text,),
                    concept=use.concept,
                    glossary=use.glossary,
                    term_status=term.status,
                    message=f"Earlier in this text the same concept is “{first.text}”.",
                )
