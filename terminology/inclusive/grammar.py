"""What a language must provide, and the reading and writing that all languages share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from terminology.edits import Edit
from terminology.inclusive.lists import Form, HouseStyle, PersonNoun, WordLists
from terminology.inclusive.mentions import Mention, Sentence
from terminology.inclusive.pairs import join_pairs
from terminology.inclusive.particulars import Cues, Particulars
from terminology.inclusive.words import Word, at, capitalise, cased_like, replacement


class Grammar(ABC):
    language: ClassVar[str]
    cues: ClassVar[Cues]
    either: ClassVar[str]
    together: ClassVar[str]
    drops_pronouns: ClassVar[bool] = False
    # Finds a way to speak of anyone that needs no noun, such as `chi` or `wer`.
    impersonal: ClassVar[re.Pattern[str]]
    # Matches the neutral nouns that a writer takes in order to include everyone.
    chosen_nouns: ClassVar[re.Pattern[str]]
    # Finds a word that is a person noun by its shape, in any list or none.
    person_shape: ClassVar[re.Pattern[str]]

    def __init__(self, lists: WordLists) -> None:
        self._particulars = Particulars(self.cues, lists, self.looks_like_surname)

    @abstractmethod
    def noun(self, word: str) -> PersonNoun | None:
        """The person noun of which `word` is a form."""

    @abstractmethod
    def concerns_people(self, text: str) -> bool:
        """A quick test that spares most sentences the rest."""

    @abstractmethod
    def words(self, text: str) -> list[Word]: ...

    @abstractmethod
    def possible_heads(self, words: Sequence[Word]) -> list[int]:
        """A quick test that spares most words the rest."""

    @abstractmethod
    def phrase(self, words: Sequence[Word], head: int, earlier: Mention | None) -> Mention | None:
        """The phrase whose noun is at `head`, if it is about people."""

    @abstractmethod
    def guess(self, words: Sequence[Word], head: int) -> Mention | None:
        """Like `phrase`, for an unlisted word that ends as masculine person nouns do."""

    @abstractmethod
    def looks_like_surname(self, words: Sequence[Word], index: int) -> bool: ...

    @abstractmethod
    def inflect(self, mention: Mention, form: Form) -> str:
        """The phrase in the masculine, in the feminine or with its neutral noun."""

    @abstractmethod
    def pair(self, mention: Mention, house: HouseStyle) -> str: ...

    @abstractmethod
    def agreement(
        self, sentence: Sentence, mention: Mention, form: Form, house: HouseStyle
    ) -> Iterator[Edit]:
        """Changes to the words outside the phrase that must agree with it in `form`."""

    def can_become(self, sentence: Sentence, mention: Mention, form: Form) -> bool:
        """Whether `agreement` finds all that would have to change."""
        return mention.rewritable

    @abstractmethod
    def masculine_pronouns(self, words: Sequence[Word]) -> Iterator[tuple[Word, str]]:
        """Each with its feminine."""

    @abstractmethod
    def is_personal_pronoun(self, word: Word) -> bool:
        """Whether the word is, or ends in, a masculine singular pronoun."""

    def inclusive_pronouns(self, sentence: Sentence) -> list[Word]:
        """`lui/lei` and the like; `lo/la` only where it is no article."""
        return [
            word
            for index, word in enumerate(sentence.words)
            if word.inclusive and self.is_personal_pronoun(word)
            if not any(one.first <= index <= one.last for one in sentence.mentions)
        ]

    def read(self, text: str) -> Sentence:
        return self.parse(text) if self.concerns_people(text) else Sentence(text)

    def parse(self, text: str) -> Sentence:
        words = self.words(text)
        phrases: list[Mention] = []
        for head in self.possible_heads(words):
            if phrase := self.phrase(words, head, phrases[-1] if phrases else None):
                phrases.append(phrase)
        sentence = Sentence(text, words, join_pairs(words, phrases, self.cues))
        self._particulars.mark(sentence)
        for mention in sentence.mentions:
            for reading in mention.readings():
                if reading.form is Form.NEUTRAL:
                    reading.chosen = bool(self.chosen_nouns.fullmatch(reading.noun.singular))
        return sentence

    def wording(self, sentence: Sentence, mention: Mention, form: Form, house: HouseStyle) -> str:
        """What can stand in the mention's place."""
        new = self.pair(mention, house) if form is Form.INCLUSIVE else self.inflect(mention, form)
        old = sentence.span(mention).text
        if "’" in sentence.text:
            new = new.replace("'", "’")
        if old.isupper():
            return new.upper()
        opening = mention.before[0] if mention.before else old
        opens = not at(sentence.words, mention.first - 1).text[:1].isalpha()
        return capitalise(new) if opening[0].isupper() or (opens and old[0].isupper()) else new

    def edit(self, sentence: Sentence, mention: Mention, form: Form, house: HouseStyle) -> Edit:
        span = sentence.span(mention)
        wording = self.wording(sentence, mention, form, house)
        return replacement(sentence.text, span.start, span.end, wording)

    def collapse(self, sentence: Sentence) -> list[Edit]:
        """Edits that turn every inclusive form into a plain masculine."""
        phrases = [
            mention
            for mention in sentence.mentions
            if mention.form is Form.INCLUSIVE and mention.rewritable and not mention.couple
        ]
        edits = [self.edit(sentence, mention, Form.MASCULINE, HouseStyle()) for mention in phrases]
        edits += [
            Edit(word.start, word.end, word.text)
            for index, word in enumerate(sentence.words)
            if word.inclusive and not any(m.first <= index <= m.last for m in phrases)
        ]
        return sorted(edits)

    def joiner(self, mention: Mention) -> str:
        return self.together if mention.plural or mention.couple else self.either

    def both(self, masculine: str, feminine: str, house: HouseStyle, joiner: str = "") -> str:
        first, second = (feminine, masculine) if house.feminine_first else (masculine, feminine)
        return first if first == second else f"{first} {joiner or self.either} {second}"

    def pronoun_edit(self, word: Word, feminine: str, form: Form, house: HouseStyle) -> Edit:
        new = self.both(word.lower, feminine, house) if form is Form.INCLUSIVE else feminine
        return Edit(word.start, word.end, cased_like(word.text, new))
