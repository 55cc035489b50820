"""The person nouns of a source sentence, each with a translation to offer the engine.

An engine that drops or garbles such a noun leaves nothing that could be made inclusive.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from terminology.edits import EditedText
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.lists import Form, PersonNoun, Sense, Style
from terminology.inclusive.mentions import Mention, Scope, Sentence
from terminology.inclusive.titles import Titles
from terminology.spans import Span
from terminology.words import Words, fold


class PersonTerm(NamedTuple):
    span: Span
    translation: str  # in its dictionary form
    noun: PersonNoun  # the one in `translation`
    wording: str  # `translation` in the source's number and gender
    plural: bool
    form: Form  # as the source wrote it
    # A compound's head. Given it from the start, an engine often drops the rest of the word.
    is_part: bool = False


@dataclass(frozen=True, slots=True)
class Offers:
    source: Grammar
    target: Grammar
    titles: Titles
    style: Style

    def of(self, sentence: Sentence, plain: EditedText, words: Words) -> list[PersonTerm]:
        """`plain` is the sentence with its inclusive forms collapsed, and `words` are its words."""
        terms = [] if self.titles.collectives.isdisjoint(words.keys) else [*self._groups(words)]
        for mention in sentence.mentions:
            is_fixed = mention.scope is Scope.FIXED and mention.form is not Form.INCLUSIVE
            if mention.may_be_name or is_fixed:
                continue
            whole = sentence.span(mention)
            for index in words.within(*plain.forward(whole.start, whole.end)):
                term = self._term(mention, words, index)
                if term and not any(term.span.overlaps(other.span) for other in terms):
                    terms.append(term)
        return terms

    def _groups(self, words: Words) -> Iterator[PersonTerm]:
        for index, key in enumerate(words.keys):
            title = key in self.titles.collectives and self.titles.around(words, index, key)
            if title and (noun := self._noun_in(title[1])) and noun.sense is Sense.NEUTRAL:
                yield PersonTerm(*title, noun, title[1], plural=False, form=Form.NEUTRAL)

    def _term(self, mention: Mention, words: Words, index: int) -> PersonTerm | None:
        written = self.source.noun(words.written(index))
        if not written or not mention.noun.singular.endswith(written.singular):
            return None
        title = self.titles.around(words, index, fold(written.singular))
        span, translation = title or self._single(mention, written, words.span(index, index))
        if not (noun := self._noun_in(translation)):
            return None
        is_woman = mention.form is Form.FEMININE or (
            mention.couple and words.keys[index] == fold(written.feminine) != written.singular
        )
        form = Form.FEMININE if is_woman and noun.feminine else Form.MASCULINE
        wording = translation if " " in translation else noun.word(form, plural=mention.plural)
        is_part = not title and written.is_compound
        lemma = translation if " " in translation else noun.singular
        return PersonTerm(span, lemma, noun, wording, mention.plural, mention.form, is_part)

    def _single(self, mention: Mention, noun: PersonNoun, word: Span) -> tuple[Span, str]:
        """Of a compound only the head is offered, and the rest is left to the engine."""
        if (head := noun.head) is None:
            return word, self._translation(mention, noun)
        modifier = len(noun.singular) - len(head.singular.removeprefix("-"))
        # `Angehörige` are relatives, but `Staatsangehörige` are not.
        is_literal = head.plural != head.feminine_plural and head.sense is Sense.PERSON
        is_wanted = mention.form is Form.INCLUSIVE or self.style is not Style.SOURCE
        span = Span(word.text[modifier:], word.start + modifier, word.end)
        return span, self._translation(mention, head) if is_literal and is_wanted else ""

    def _translation(self, mention: Mention, noun: PersonNoun) -> str:
        """A noun with several is left to the engine, unless its gender marking is at stake."""
        if mention.doubtful:
            return ""
        is_at_stake = mention.form is Form.INCLUSIVE or (
            (mention.form is Form.FEMININE or mention.chosen)
            and noun.sense is Sense.PERSON
            and self.style is not Style.SOURCE
        )
        return noun.translation or (noun.likeliest if is_at_stake else "")

    def _noun_in(self, translation: str) -> PersonNoun | None:
        return next(filter(None, map(self.target.noun, translation.split())), None)
