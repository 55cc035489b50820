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
    on_retry: bool = False  # to be offered only once a draft has lost the person


class _Offer(NamedTuple):
    span: Span
    translation: str
    on_retry: bool = False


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
        offer = _Offer(*title) if title else self._offer(mention, written, words.span(index, index))
        if not (offer and (noun := self._noun_in(offer.translation))):
            return None
        is_woman = mention.form is Form.FEMININE or (
            mention.couple and words.keys[index] == fold(written.feminine) != written.singular
        )
        lemma = wording = offer.translation
        if " " not in lemma:
            form = Form.FEMININE if is_woman and noun.feminine else Form.MASCULINE
            lemma, wording = noun.singular, noun.word(form, plural=mention.plural)
        return PersonTerm(
            offer.span, lemma, noun, wording, mention.plural, mention.form, offer.on_retry
        )

    def _offer(self, mention: Mention, noun: PersonNoun, word: Span) -> _Offer | None:
        """A noun with several translations is left to the engine, unless its form is at stake."""
        is_split, rewrites = mention.form is Form.INCLUSIVE, self.style is not Style.SOURCE
        if mention.doubtful or not (is_split or rewrites or noun.translation):
            return None
        if head := noun.head:
            # `Angehörige` are relatives, but `Staatsangehörige` are not.
            if head.plural == head.feminine_plural or head.sense is not Sense.PERSON:
                return None
            # Given a compound's head from the start, an engine often drops the rest of the word.
            modifier = len(noun.singular) - len(head.singular.removeprefix("-"))
            part = Span(word.text[modifier:], word.start + modifier, word.end)
            return _Offer(part, head.translation or head.likeliest, on_retry=True)
        if noun.translation or is_split:
            return _Offer(word, noun.translation or noun.likeliest)
        if noun.sense is Sense.PERSON and (mention.form is Form.FEMININE or mention.chosen):
            return _Offer(word, noun.likeliest)
        is_generic = mention.form is Form.MASCULINE and mention.scope is Scope.GENERIC
        is_person = noun.sense in (Sense.PERSON, Sense.ADJECTIVE)
        return _Offer(word, noun.likeliest, on_retry=True) if is_generic and is_person else None

    def _noun_in(self, translation: str) -> PersonNoun | None:
        return next(filter(None, map(self.target.noun, translation.split())), None)
