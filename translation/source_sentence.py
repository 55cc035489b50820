"""A source sentence, read once for the engine and for all checks."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from engines.base import Hint, Task
from terminology.edits import Edit, EditedText, sparing
from terminology.inclusive import Form, PersonTerm, Style
from terminology.matching import REQUEST, Occurrence, find_occurrences
from terminology.spans import Span
from terminology.verbatim import find_addresses, find_capitals, find_names
from translation.brief import Brief

_UNTIDY = re.compile(
    r"(?P<split>(?<=[a-zäöüßàèéìòù])[-\u00ad][ ]*\r?\n\s*(?=[a-zäöüß])(?!und\b|oder\b|bzw|sowie))"
    r"|(?P<invisible>[\u00ad\u200b\ufeff]+)"
    r"|(?P<space>\s\s+|(?<!\d)[^\S ]|[^\S ](?!\d{3})|[\n\r])"
    r"|\w[\u0300-\u036f]+|[ﬀ-ﬆ]"
)
_WORDY = re.compile(r"\b[^\W\d_]{2,}\b")
_MAY_BE_UNTIDY = re.compile(r"[^\S ]|  |[\u00ad\u200b\ufeff\u0300-\u036fﬀ-ﬆ]")


def tidy(text: str, protected: Sequence[Span] = ()) -> EditedText:
    """On one line, with accents composed, and the words that a page's edge split whole again."""
    if not _MAY_BE_UNTIDY.search(text):
        return EditedText(text)
    return _edited(text, map(_tidied, _UNTIDY.finditer(text)), protected)


def _tidied(match: re.Match[str]) -> Edit:
    composed = unicodedata.normalize("NFKC", match[0])
    return Edit(*match.span(), {"space": " ", None: composed}.get(match.lastgroup, ""))


def _edited(text: str, edits: Iterable[Edit], protected: Sequence[Span]) -> EditedText:
    return EditedText(text, sparing(edits, [(span.start, span.end) for span in protected]))


class SourceSentence:
    """Its spans count in `plain.text`: the sentence with its inclusive forms collapsed."""

    def __init__(self, text: str, protected: Sequence[Span], brief: Brief) -> None:
        self.text = text
        self.brief = brief
        self.reading = brief.policy.read(text)
        self.plain = _edited(text, self.reading.edits, protected)
        self.protected = [self.plain.span_forward(span) for span in protected]
        self.words = brief.scope.source_grammar.words(self.plain.text)

    @cached_property
    def verbatim(self) -> list[Span]:
        """Protected text, addresses and names, none overlapping another."""
        names = find_names(self.words, self.brief.scope.source_grammar.lists)
        holders = map(self.plain.span_forward, self.reading.sentence.names)
        spans = list(self.protected)
        for span in (*find_addresses(self.words.text), *names, *holders):
            if not any(map(span.overlaps, spans)):
                spans.append(span)
        return spans

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        return find_occurrences(self.words, self.brief.scope, names=self.verbatim)

    @property
    def request_terms(self) -> frozenset[str]:
        senses = (sense for occurrence in self.occurrences for sense in occurrence.senses)
        return frozenset(sense.concept.id for sense in senses if sense.glossary == REQUEST)

    @cached_property
    def _capitals(self) -> tuple[list[Span], list[Span]]:
        return find_capitals(self.words, self.brief.scope.source_grammar.lists)

    @cached_property
    def acronyms(self) -> list[Span]:
        """Those that no glossary has a counterpart for."""
        taken = [*self.verbatim, *(one.span for one in self.occurrences if one.settled)]
        return [span for span in self._capitals[0] if not any(map(span.overlaps, taken))]

    @cached_property
    def shouted(self) -> list[Span]:
        """Ordinary words that are set in capitals."""
        return [span for span in self._capitals[1] if not any(map(span.overlaps, self.verbatim))]

    @property
    def needs_engine(self) -> bool:
        """Figures, codes and addresses alone come back as they are."""
        blanks = (Edit(span.start, span.end, " ") for span in self.verbatim + self.acronyms)
        return bool(_WORDY.search(EditedText(self.words.text, blanks).text))

    def task(
        self, pair: tuple[str, str], examples: Callable[[], Sequence[tuple[str, str]]]
    ) -> Task:
        return Task(
            text=EditedText(self.words.text, self._lowered()).text,
            source=pair[0],
            target=pair[1],
            systems=self.brief.scope.systems,
            domain=self.brief.scope.domain,
            hints=tuple(sorted(self._hints())),
            kept=tuple(sorted(self.verbatim, key=lambda span: span.start)),
            acronyms=tuple(self.acronyms),
            inclusive=tuple((text, self.text[a:b]) for a, b, text in self.reading.edits if text),
            examples=examples,
            hints_in=self._hints_in,
        )

    def _hints_in(self, text: str, language: str) -> list[Hint]:
        grammar = self.brief.grammars[language]
        scope = replace(self.brief.scope, source=language, source_grammar=grammar)
        return [_hint(one) for one in find_occurrences(grammar.words(text), scope) if one.enforced]

    def _hints(self) -> Iterator[Hint]:
        """The enforced terms; and person nouns, since a lost one cannot be made inclusive."""
        yield from (_hint(one) for one in self.occurrences if one.enforced)
        for one in self._person_nouns:
            # A masculine that may stay is better left to the engine, which sees the context.
            if not one.on_retry and (one.form is not Form.MASCULINE or one in self.people):
                yield person_hint(one)

    @cached_property
    def _person_nouns(self) -> list[PersonTerm]:
        if not (found := self.brief.policy.person_terms(self.reading, self.plain, self.words)):
            return []
        taken = [*self.verbatim, *(one.span for one in self.occurrences if one.settled)]
        return [person for person in found if not any(map(person.span.overlaps, taken))]

    @cached_property
    def people(self) -> list[PersonTerm]:
        """The person nouns that must reach the translation as nouns, for their gender to show."""
        grammar = self.brief.scope.source_grammar
        every = self.brief.policy.house.style is not Style.SOURCE

        def stands_alone(span: Span) -> bool:
            return not grammar.is_complement(self.words, self.words.within(span.start, span.end)[0])

        return [
            person
            for person in self._person_nouns
            if person.form is Form.INCLUSIVE
            or ((every or person.form is not Form.MASCULINE) and stands_alone(person.span))
        ]

    def _lowered(self) -> Iterator[Edit]:
        """Engines garble capitals; they are put back afterwards."""
        lists = self.brief.scope.source_grammar.lists
        for span in self.shouted:
            word = span.text.lower()
            noun = lists.capital_nouns and word not in lists.function_words
            if len(word) == len(span.text):
                yield Edit(span.start, span.end, word.title() if noun or not span.start else word)


def person_hint(person: PersonTerm) -> Hint:
    return Hint(person.span.start, person.span.end, person.wording)


def _hint(occurrence: Occurrence) -> Hint:
    sense = occurrence.senses[0]
    rivals = tuple(term.text for term in sense.deprecated + sense.foreign)
    return Hint(occurrence.span.start, occurrence.span.end, sense.best.text, rivals)
