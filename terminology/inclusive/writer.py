"""Putting a comparison right: the edits for a draft, and the same edits as suggestions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from terminology.edits import Edit
from terminology.inclusive.comparison import Comparison, Finding
from terminology.inclusive.counterparts import are_equivalent
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.lists import Form, HouseStyle, Sense, Style
from terminology.inclusive.mentions import Mention, Scope, Sentence


@dataclass(frozen=True, slots=True)
class Writer:
    grammar: Grammar
    house: HouseStyle

    def forms(self, mention: Mention, wanted: Form) -> Sequence[Form]:
        """The ways to meet a demand, the house's own first."""
        noun = mention.noun
        neutral = not mention.couple and noun.word(Form.NEUTRAL, plural=mention.plural)
        if wanted is not Form.INCLUSIVE or not neutral:
            return (wanted,)
        neutral_first = self.house.style is Style.NEUTRAL or not noun.singular
        return (Form.NEUTRAL, wanted) if neutral_first else (wanted, Form.NEUTRAL)

    def edits(self, comparison: Comparison, *, pronouns_include: bool) -> list[Edit]:
        target = comparison.target
        phrases: list[Edit] = []
        dependants: list[Edit] = []
        for finding in comparison.findings:
            mention = finding.mention
            if form := self._new_form(target, finding):
                phrases.append(self.grammar.edit(target, mention, form, self.house))
                if not mention.couple:
                    dependants += self.grammar.agreement(target, mention, form, self.house)
            else:
                dependants += self.disagreement(target, finding)
        if pronouns_include:
            dependants += self.paired_pronouns(target)
        return _without_overlaps([*phrases, *dependants])

    def disagreement(self, target: Sentence, finding: Finding) -> Iterator[Edit]:
        """Masculine words that hang on a phrase which is itself as it should be."""
        mention = finding.mention
        if mention.form is Form.INCLUSIVE and not (mention.couple or mention.scope is Scope.FIXED):
            yield from self.grammar.agreement(target, mention, mention.form, self.house)

    def paired_pronouns(self, target: Sentence) -> Iterator[Edit]:
        """For a source that has `lui/lei`, unless the translation has its own pair already."""
        grammar = self.grammar
        if not grammar.inclusive_pronouns(target):
            for word, feminine in grammar.masculine_pronouns(target.words):
                yield grammar.pronoun_edit(word, feminine, Form.INCLUSIVE, self.house)

    def _new_form(self, target: Sentence, finding: Finding) -> Form | None:
        mention, demand = finding.mention, finding.demand
        if demand and demand.is_left_to_reader:
            demand = None
        slip = _slip_meant(finding)
        if demand and (slip or not demand.is_met_by(mention)):
            form = self.forms(mention, demand.form)[0]
        elif mention.form is Form.INCLUSIVE and mention.scope is not Scope.FIXED:
            form = self.forms(mention, Form.INCLUSIVE)[0]
            if form is Form.INCLUSIVE and not self._breaks_style(target, mention):
                return None
        elif slip:
            form = slip
        else:
            return None
        return form if self.grammar.can_become(target, mention, form) else None

    def _breaks_style(self, target: Sentence, mention: Mention) -> bool:
        text = target.span(mention).text
        if "/" in text:
            return self.grammar.language not in self.house.slash_languages
        # An engine's own pair is written afresh too, as its halves often disagree.
        if mention.noun.sense is Sense.BOUND and mention.paired:
            return False
        return mention.paired or target.words[mention.head].inclusive


def _slip_meant(finding: Finding) -> Form | None:
    """The gender of a phrase whose words disagree, if the source leaves no doubt of it."""
    mention, original = finding.mention, finding.original
    if not (mention.slipped and original and are_equivalent(original, mention)):
        return None
    if original.doubtful or original.plural != mention.plural or not mention.noun.feminine:
        return None
    return Form.FEMININE if original.form is Form.FEMININE else Form.MASCULINE


def _without_overlaps(edits: Sequence[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in edits:
        if not any(edit.start < other.end and other.start < edit.end for other in kept):
            kept.append(edit)
    return sorted(kept)
