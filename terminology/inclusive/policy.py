"""What one request does about gender, sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from terminology.edits import Edit, EditedText
from terminology.inclusive import reports
from terminology.inclusive.comparison import Comparison, compare
from terminology.inclusive.demands import Reason
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.holders import Holder
from terminology.inclusive.lists import Form, HouseStyle, Sense, Style
from terminology.inclusive.mentions import Sentence
from terminology.inclusive.offers import Offers, PersonTerm
from terminology.inclusive.strangers import with_strangers
from terminology.inclusive.writer import Writer
from terminology.spans import Link, Span
from terminology.violations import Violation
from terminology.words import Words


@dataclass(frozen=True, slots=True)
class Reading:
    """A source sentence, and the edits that give the engine its plain masculine."""

    sentence: Sentence
    edits: list[Edit] = field(default_factory=list)
    pronouns_include: bool = False  # it has `lui/lei` or the like

    @property
    def may_show_gender(self) -> bool:
        return self.pronouns_include or any(
            mention.noun.sense is not Sense.NEUTRAL for mention in self.sentence.mentions
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    source: Grammar | None
    target: Grammar | None
    house: HouseStyle
    holders: tuple[Holder, ...] = ()
    offers: Offers | None = None
    # Each step of a request reads the same sentences again.
    _sentences: dict[tuple[str, str], Sentence] = field(default_factory=dict, compare=False)

    def read(self, sentence: str) -> Reading:
        if not self.source:
            return Reading(Sentence(sentence))
        read = self._parsed(self.source, sentence)
        # What cannot be expanded again must not be collapsed.
        if not read.words or not self.target:
            return Reading(read)
        pronouns_include = bool(self.source.inclusive_pronouns(read))
        return Reading(read, self.source.collapse(read), pronouns_include)

    def person_terms(self, reading: Reading, plain: EditedText, words: Words) -> list[PersonTerm]:
        """The person nouns to offer the engine, in `plain`, which has the reading's edits."""
        return self.offers.of(reading.sentence, plain, words) if self.offers else []

    def lost_pronoun(self, reading: Reading, draft: str) -> Span | None:
        """A `lui/lei` of the source, if the draft has no pronoun that could be paired for it."""
        if not (reading.pronouns_include and self.source and self.target):
            return None
        target = self.target
        if target.drops_pronouns or target.person_shape.search(draft):
            return None
        sentence = Sentence(draft, target.words(draft))
        if any(target.masculine_pronouns(sentence.words)) or target.inclusive_pronouns(sentence):
            return None
        word = self.source.inclusive_pronouns(reading.sentence)[0]
        return Span.of(reading.sentence.text, word.start, word.end)

    def rewrite(self, reading: Reading, target: str, links: Sequence[Link]) -> list[Edit]:
        """The edits that make a draft inclusive, or give a person their gender back."""
        if not self.target or not (comparison := self._compare(reading, target, links)):
            return []
        writer = Writer(self.target, self.house)
        edits = writer.edits(comparison, pronouns_include=reading.pronouns_include)
        return [edit for edit in edits if target[edit.start : edit.end] != edit.text]

    def check(
        self, reading: Reading | None, target: str, links: Sequence[Link] = ()
    ) -> list[Violation]:
        if not self.target or not (comparison := self._compare(reading, target, links)):
            return []
        writer = Writer(self.target, self.house)
        pronouns_include = bool(reading and reading.pronouns_include)
        return list(reports.violations(comparison, writer, pronouns_include=pronouns_include))

    def source_advice(self, readings: Iterable[tuple[Reading, int]]) -> list[Violation]:
        """One warning for a whole text. Each reading comes with its sentence's offset in it."""
        if self.house.style is Style.SOURCE or not self.target:
            return []
        fixes = [fix for reading, offset in readings for fix in self._fixes(reading, offset)]
        return [reports.masculine_source(fixes)] if fixes else []

    def plain(self, text: str, language: str) -> list[Edit]:
        """The edits that collapse the inclusive forms of a text in either language."""
        for grammar in (self.source, self.target):
            if grammar and grammar.language == language.partition("-")[0]:
                return grammar.collapse(self._parsed(grammar, text))
        return []

    def _parsed(self, grammar: Grammar, text: str) -> Sentence:
        key = grammar.language, text
        if key not in self._sentences:
            self._sentences[key] = grammar.read(text)
        return self._sentences[key]

    def _compare(
        self, reading: Reading | None, text: str, links: Sequence[Link]
    ) -> Comparison | None:
        assert self.target
        source = reading.sentence if reading and self.source else None
        target = self._parsed(self.target, text)
        if not target.words and reading and reading.may_show_gender:
            target = self.target.parse(text)
        if not target.words:
            return None
        shape = self.source.person_shape if self.source else None
        comparison = compare(source, target, links, self.holders, self.house.style, shape)
        if (fuller := with_strangers(comparison, links, self.target)) is not target:
            return compare(source, fuller, links, self.holders, self.house.style, shape)
        return comparison

    def _fixes(self, reading: Reading, offset: int) -> Iterator[tuple[Span, Edit]]:
        sentence = reading.sentence
        if not self.source or not sentence.mentions:
            return
        writer = Writer(self.source, self.house)
        for finding in compare(None, sentence, (), self.holders, self.house.style).findings:
            mention, demand = finding.mention, finding.demand
            is_generic = demand and demand.reason is Reason.GENERIC
            if is_generic and mention.form is Form.MASCULINE:
                edit = self.source.edit(
                    sentence, mention, writer.forms(mention, Form.INCLUSIVE)[0], self.house
                )
                old = sentence.text[edit.start : edit.end]
                yield Span(old, edit.start + offset, edit.end + offset), edit
