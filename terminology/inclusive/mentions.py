"""The places where a sentence speaks of people."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from terminology.inclusive.lists import Form, PersonNoun, Sense
from terminology.inclusive.words import Word
from terminology.spans import Span


class Scope(Enum):
    """Who is meant."""

    GENERIC = auto()  # a group, or anyone
    DEFINITE = auto()  # perhaps one known person, or a firm
    PARTICULAR = auto()  # someone named, or people of one sex
    FIXED = auto()  # part of a quotation or a formula


@dataclass(slots=True, kw_only=True)
class Mention:
    """A noun phrase about people. Both halves of a pair make one mention."""

    noun: PersonNoun
    form: Form
    plural: bool
    scope: Scope
    first: int  # these three count the sentence's words
    head: int
    last: int
    before: tuple[str, ...] = ()  # article and adjectives
    after: tuple[str, ...] = ()  # adjectives that show gender
    qualities: tuple[str, ...] = ()  # the adjectives in `before`, without their endings
    case: str = ""
    capitalised: bool = False  # `il Sindaco`
    determined: bool = False  # `before` opens with an article or the like
    doubtful: bool = False  # a person only if the other language says so
    before_name: bool = False
    may_be_name: bool = False  # `Anna Schneider`, `Frau Richter`
    guessed: bool = False  # in no list
    slipped: bool = False  # its words do not agree: `die Student`
    chosen: bool = False  # neutral on purpose: `Lehrperson`, but not `Kind`
    rewritable: bool = True
    paired: bool = False
    couple: bool = False  # two people: `il lavoratore e la lavoratrice`
    addressed: bool = False
    sex: Form | None = None  # as a name or a title tells it
    other_number: "Mention | None" = None  # `der Lehrer` is one teacher, or of several

    @property
    def is_doubled(self) -> bool:
        """`Lehrer und Lehrer`"""
        return self.paired and self.form is not Form.INCLUSIVE

    @property
    def is_epicene(self) -> bool:
        """`l'insegnante`, `Angestellte`: a noun that can show gender, but does not here."""
        return self.form is Form.NEUTRAL and self.noun.sense is not Sense.NEUTRAL

    def in_number(self, *, plural: bool) -> "Mention":
        """`der Versicherten` stays everyone, and is not made one woman."""
        other = self.other_number
        if not other or plural == self.plural:
            return self
        return self if self.form is Form.NEUTRAL and other.form is Form.FEMININE else other

    def readings(self) -> "tuple[Mention, ...]":
        return (self, self.other_number) if self.other_number else (self,)


@dataclass(frozen=True, slots=True)
class Sentence:
    """One that speaks of nobody has no words either: they are not worth the time."""

    text: str
    words: Sequence[Word] = ()
    mentions: Sequence[Mention] = ()
    names: list[Span] = field(default_factory=list)  # of the people meant: `sindaco Mario Rossi`

    def span(self, mention: Mention) -> Span:
        return Span.of(self.text, self.words[mention.first].start, self.words[mention.last].end)

    def written(self, index: int) -> str:
        return self.text[self.words[index].start : self.words[index].end]
