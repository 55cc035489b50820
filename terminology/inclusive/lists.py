"""The editable data: person nouns, first names, fixed formulas and house styles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto


class Form(StrEnum):
    """How a wording shows gender."""

    MASCULINE = auto()
    FEMININE = auto()
    INCLUSIVE = auto()  # names both: a pair, a slash, a star, a schwa
    NEUTRAL = auto()  # names neither


class Style(StrEnum):
    PAIR = auto()
    NEUTRAL = auto()
    SOURCE = auto()


class Sense(StrEnum):
    """What a listed noun can stand for."""

    PERSON = auto()
    PARTY = auto()  # as often a firm or a body: Arbeitgeber, committente
    FIRM = auto()  # mostly a firm or a body: Hersteller, fornitore
    AMBIGUOUS = auto()  # also a thing: Leiter, conduttore
    ADJECTIVE = auto()  # also an adjective or a participle: Südtiroler, interessato
    NEUTRAL = auto()  # anyone, whatever its grammatical gender: Person, membro
    BOUND = auto()  # one sex only, so never paired: Vater, signora
    THING = auto()  # only ends like a person noun: Datenträger

    @property
    def may_be_firm(self) -> bool:
        return self in (Sense.PARTY, Sense.FIRM)

    @property
    def is_doubtful(self) -> bool:
        return self in (Sense.FIRM, Sense.AMBIGUOUS)


@dataclass(frozen=True, slots=True, kw_only=True)
class PersonNoun:
    singular: str
    plural: str
    feminine: str = ""
    feminine_plural: str = ""
    neutral: str = ""  # grammatically feminine, as `Person` and `persona` are
    neutral_plural: str = ""
    sense: Sense = Sense.PERSON
    equivalents: frozenset[str] = frozenset()  # in lower case, in any language
    translation: str = ""  # the usual one, if there is one
    likeliest: str = ""  # of the equivalents
    head: "PersonNoun | None" = None  # of a compound that is known by it alone

    @property
    def is_compound(self) -> bool:
        return self.head is not None

    @property
    def names(self) -> frozenset[str]:
        """Two nouns that share one of these translate each other."""
        return self.equivalents | {self.singular.lower()}

    def word(self, form: Form, *, plural: bool) -> str:
        if form is Form.FEMININE:
            return self.feminine_plural if plural else self.feminine
        if form is Form.NEUTRAL:
            return self.neutral_plural if plural else self.neutral
        return self.plural if plural else self.singular


@dataclass(frozen=True, slots=True, kw_only=True)
class WordLists:
    """One language's lists."""

    nouns: Sequence[PersonNoun] = ()
    titles: Sequence[tuple[str, str]] = ()  # each with its translation
    formulas: Sequence[str] = ()
    first_names: Mapping[str, Form] = field(default_factory=dict)  # in lower case


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseStyle:
    style: Style = Style.SOURCE
    feminine_first: bool = True
    slash_languages: frozenset[str] = frozenset()  # where `alunno/a` may stand in a translation
