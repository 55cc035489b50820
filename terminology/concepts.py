"""A concept is one meaning, with its terms in every language and legal system."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Status(StrEnum):
    """From the most binding to the least."""

    STANDARDISED = auto()
    PREFERRED = auto()
    ADMITTED = auto()
    PROPOSED = auto()
    DEPRECATED = auto()


class Use(StrEnum):
    """What finding the term in a source text does."""

    ENFORCE = auto()
    SUGGEST = auto()  # enforced only when the request names the concept's domain
    OFF = auto()


class PartOfSpeech(StrEnum):
    NOUN = auto()
    NAME = auto()
    PLACE = auto()
    ABBREVIATION = auto()
    PHRASE = auto()  # never inflected
    ADJECTIVE = auto()
    VERB = auto()


class Gender(StrEnum):
    MASCULINE = "m"
    FEMININE = "f"
    NEUTER = "n"


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    language: str
    text: str
    legal_systems: tuple[str, ...] = ()  # none: every system
    status: Status = Status.PREFERRED
    use: Use | None = None  # unset: enforced, unless the word is known to have many senses
    pos: PartOfSpeech = PartOfSpeech.NOUN
    gender: Gender | None = None
    plural: str = ""  # of the whole term; `-` if it has none, the term itself if it has no singular
    forms: tuple[str, ...] = ()  # other spellings, and forms that no rule gives
    note: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Concept:
    id: str
    terms: tuple[Term, ...]
    domains: tuple[str, ...] = ()
    definition: str = ""
