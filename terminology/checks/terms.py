"""Has each term of the source an accepted equivalent, and is no wrong one used instead?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA

from terminology.checks.compounds import as_a_word
from terminology.checks.pair import Pair
from terminology.checks.slots import aligned_slot, suggest
from terminology.concepts import Term
from terminology.grammar.base import Slot, Wordings
from terminology.matching import REQUEST, Occurrence
from terminology.senses import Sense
from terminology.spans import Span, rendering
from terminology.spellings import Match, Role, find_term
from terminology.violations import Kind, Severity, TermUse, Violation
from terminology.words import folded_words

_LETTERS_PER_SLIP = 7


@dataclass(slots=True)
class TermReport:
    uses: list[TermUse] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)
    # For each term that an engine should be made to write: where, and in which forms.
    repairs: list[Wordings] = field(default_factory=list)
    mendings: list[Wordings] = field(default_factory=list)  # for those in a wrong form
    variants: list[tuple[TermUse, Term]] = field(default_factory=list)


def check_terms(pair: Pair) -> TermReport:
    return _TermCheck(pair).run()


class _TermCheck:
    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._words = pair.target
        self._grammar = pair.scope.target_grammar
        self._claimed: list[tuple[int, int]] = []
        self._report = TermReport()

    def run(self) -> TermReport:
        # The longest first, so that `Kollektivvertrag` is not spent on `contratto`.
        occurrences = sorted(
            self._pair.occurrences, key=lambda o: (not o.enforced, -len(o.senses[0].best.text))
        )
        unmet = [occurrence for occurrence in occurrences if not self._accept(occurrence)]
        for occurrence in unmet:
            self._explain(occurrence)
        for occurrence in occurrences:
            self._report_forbidden(occurrence)
        self._report.uses.sort(key=lambda use: use.source.start)
        return self._report

    def _find(self, terms: Iterable[Term], *, compounds: bool) -> list[Match]:
        return [
            match
            for term in terms
            for match in find_term(term, self._words, self._grammar, compounds=compounds)
            if not any(a < match.extent[1] and match.extent[0] < b for a, b in self._claimed)
        ]

    def _accept(self, occurrence: Occurrence) -> bool:
        for compounds in (False, True):
            found = [
                (sense, match)
                for sense in occurrence.senses
                for match in self._find(sense.accepted, compounds=compounds)
                if match.role is not Role.MODIFIER or _may_modify(occurrence)
                if not self._inside_rival(match, sense) and self._is_nearest(occurrence, match)
            ]
            if found:
                if len(found) > 1:
                    found.sort(key=lambda one: self._fit(occurrence, one[1]))
                self._record(occurrence, *found[0])
                return True
        return False

    def _inside_rival(self, match: Match, sense: Sense) -> bool:
        start, end = match.extent
        rivals = [t for t in sense.foreign + sense.deprecated if len(t.text) > len(match.term.text)]
        found = self._find(rivals, compounds=False)
        around = (rival.span for rival in found if rival.extent != match.extent)
        return any(span.start <= start and end <= span.end for span in around)

    def _is_nearest(self, occurrence: Occurrence, match: Match) -> bool:
        """Whether no later occurrence of the same concept has a better claim to the match."""
        concept = occurrence.senses[0].concept
        twins = [o for o in self._pair.occurrences if o.senses[0].concept is concept]
        waiting = [twin for twin in twins if twin.span.start >= occurrence.span.start]
        if len(waiting) == 1:
            return True
        terms = occurrence.senses[0].accepted
        found = self._find(terms, compounds=False) + self._find(terms, compounds=True)
        supply = len({one.first for one in found})
        waiting.sort(key=lambda twin: self._offset(twin, match.span))
        return supply >= len(waiting) or waiting[0] is occurrence

    def _fit(self, occurrence: Occurrence, match: Match) -> tuple[int, float]:
        return match.first - match.last, self._offset(occurrence, match.span)

    def _offset(self, occurrence: Occurrence, span: Span) -> float:
        """How far a stretch of the translation is from where the term is expected."""
        source = occurrence.span
        if links := rendering(self._pair.links, source.start, source.end):
            return min(abs(link.target_start - span.start) for link in links)
        scale = len(self._words.text) / len(self._pair.source.text)
        return abs(source.start * scale - span.start)

    def _record(self, occurrence: Occurrence, sense: Sense, match: Match) -> None:
        self._claimed.append(match.extent)
        if not occurrence.settled and len(occurrence.senses) > 1:
            self._ambiguous(occurrence, match.span)
            return
        use = TermUse(
            concept=sense.concept.id,
            source=occurrence.span,
            target=match.span,
            glossary=sense.glossary,
            term_status=match.term.status,
        )
        self._report.uses.append(use)
        self._report.variants.append((use, match.term))
        if self._pair.links and (mendings := self._mendings(occurrence, sense, match)):
            self._report.mendings.append(mendings)

    def _mendings(self, occurrence: Occurrence, sense: Sense, match: Match) -> Wordings | None:
        """A caller's own term stays a word of its own where the source has it as one."""
        apart = sense.glossary == REQUEST and self._pair.scope.source_grammar.has_open_compounds
        if apart and (wordings := as_a_word(self._pair, occurrence, match)):
            return wordings
        if match.role is not Role.WHOLE:
            return None
        slot = Slot(self._words, match.first, match.last, occurrence.plural, match.term)
        return self._grammar.mendings(match.term, slot)

    def _explain(self, occurrence: Occurrence) -> None:
        if not occurrence.settled:
            if occurrence.match.role is Role.WHOLE:
                self._ambiguous(occurrence, None)
            return
        best, system = occurrence.senses[0].best.text, self._pair.scope.systems[0]
        for kind, terms, fault in _rivals(occurrence):
            found = self._find(terms, compounds=False) or [
                match for match in self._find(terms, compounds=True) if match.role is Role.HEAD
            ]
            if found:
                match = min(found, key=lambda one: self._fit(occurrence, one))
                where = ", ".join(match.term.legal_systems) or match.term.language
                cause = fault.format(where=where)
                message = f"“{match.span.text}” {cause}; in {system} write “{best}”."
                self._fault(occurrence, kind, message, self._slot_of(match, occurrence))
                return
        if slot := self._misspelling(occurrence):
            message = (
                f"“{self._words.span(slot.first, slot.last).text}” looks like “{best}” misspelt."
            )
            self._fault(occurrence, Kind.MISSPELT_TERM, message, slot)
            return
        message = f"“{occurrence.span.text}” should be rendered as “{best}”."
        slot = aligned_slot(
            self._words,
            self._pair.links,
            occurrence.span,
            self._grammar,
            plural=occurrence.plural,
            free=self._free,
        )
        self._fault(occurrence, Kind.MISSING_TERM, message, slot)

    def _report_forbidden(self, occurrence: Occurrence) -> None:
        """A forbidden word is wrong even beside the right one."""
        for match in self._find(occurrence.senses[0].deprecated, compounds=False):
            if occurrence.enforced and match.term.use is None:
                message = f"“{match.span.text}” is outdated or forbidden here."
                slot = self._slot_of(match, occurrence)
                self._fault(occurrence, Kind.DEPRECATED_TERM, message, slot)

    def _slot_of(self, match: Match, occurrence: Occurrence) -> Slot:
        plural = self._grammar.is_plural(match.term, self._words, match.first, match.last)
        plural = occurrence.plural if plural is None else plural
        return Slot(self._words, match.first, match.last, plural, match.term)

    def _free(self, index: int) -> bool:
        start, end = self._words.bounds[index]
        return not any(a < end and start < b for a, b in self._claimed)

    def _misspelling(self, occurrence: Occurrence) -> Slot | None:
        for term in occurrence.senses[0].accepted:
            keys = folded_words(term.text)
            wanted = " ".join(map(self._grammar.stem, keys))
            slips = min(2, len(term.text) // _LETTERS_PER_SLIP)
            for first in range(len(self._words) - len(keys) + 1 if slips else 0):
                last = first + len(keys) - 1
                near = min(
                    OSA.distance(" ".join(self._words.keys[first : last + 1]), " ".join(keys)),
                    OSA.distance(" ".join(self._words.stems[first : last + 1]), wanted) + 1,
                )
                if near <= slips and self._free(first):
                    return Slot(self._words, first, last, occurrence.plural)
        return None

    def _fault(self, occurrence: Occurrence, kind: Kind, message: str, slot: Slot | None) -> None:
        sense = occurrence.senses[0]
        target, expected = None, tuple[str, ...]([sense.best.text])
        if slot:
            span = self._words.span(slot.first, slot.last)
            self._claimed.append((span.start, span.end))
        if slot and occurrence.enforced:
            target, expected = suggest(sense.best, slot, self._grammar)
            self._report.repairs.append(self._grammar.wordings(sense.best, slot))
        # A compound, or a longer term that no glossary lists, may have a name of its own.
        sure = kind is not Kind.MISSING_TERM or (occurrence.enforced and not occurrence.loose)
        self._report.violations.append(
            Violation(
                kind=kind,
                severity=Severity.ERROR if sure else Severity.WARNING,
                source=occurrence.span,
                target=target,
                expected=expected,
                concept=sense.concept.id,
                glossary=sense.glossary,
                term_status=sense.best.status,
                message=message,
            )
        )

    def _ambiguous(self, occurrence: Occurrence, target: Span | None) -> None:
        options = [
            f"“{sense.best.text}”" + "".join(f" ({name})" for name in sense.concept.domains[:1])
            for sense in occurrence.senses
        ]
        sense = occurrence.senses[0]
        self._report.violations.append(
            Violation(
                kind=Kind.AMBIGUOUS_TERM,
                severity=Severity.WARNING,
                source=occurrence.span,
                target=target,
                expected=tuple(dict.fromkeys(sense.best.text for sense in occurrence.senses)),
                concept=sense.concept.id,
                glossary=sense.glossary,
                term_status=sense.best.status,
                message=f"“{occurrence.span.text}” may mean {' or '.join(options)}, "
                "or something else here. Nothing was enforced.",
            )
        )


def _may_modify(occurrence: Occurrence) -> bool:
    """`Antragstellung` renders `presentazione della domanda`, but not `la domanda`."""
    return occurrence.complement or not occurrence.enforced


def _rivals(occurrence: Occurrence) -> Iterator[tuple[Kind, tuple[Term, ...], str]]:
    sense = occurrence.senses[0]
    yield Kind.DEPRECATED_TERM, sense.deprecated, "is outdated or forbidden"
    yield Kind.FOREIGN_TERM, sense.foreign, "is the term of {where}"
    for other in occurrence.other_senses:
        domain = ", ".join(other.concept.domains).replace("{", "{{").replace("}", "}}")
        yield Kind.WRONG_HOMONYM, other.accepted, f"is the sense in {domain or 'another domain'}"
