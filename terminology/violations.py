"""What the checks report."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from terminology.concepts import Status
from terminology.spans import Span


class Kind(StrEnum):
    MISSING_TERM = auto()
    FOREIGN_TERM = auto()
    DEPRECATED_TERM = auto()
    WRONG_HOMONYM = auto()
    MISSPELT_TERM = auto()
    INCONSISTENT_TERM = auto()
    AMBIGUOUS_TERM = auto()
    GENDER_EXCLUSIVE = auto()
    GENDER_CHANGED = auto()
    NUMBER_MISMATCH = auto()
    NEGATION_MISMATCH = auto()
    OMISSION = auto()
    UNTRANSLATED = auto()
    LOW_CONFIDENCE = auto()
    UNKNOWN_WORD = auto()


class Severity(StrEnum):
    ERROR = auto()
    WARNING = auto()


class Verdict(StrEnum):
    CLEAN = auto()
    REVIEW = auto()
    FLAGGED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Violation:
    kind: Kind
    severity: Severity = Severity.ERROR
    source: Span | None = None
    target: Span | None = None
    # Each can replace `target` as it stands; without a target span, they are what is lacking.
    expected: tuple[str, ...] = ()
    concept: str | None = None
    glossary: str | None = None
    term_status: Status | None = None
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class TermUse:
    """A term of the source, and its accepted equivalent in the translation."""

    concept: str
    source: Span
    target: Span
    glossary: str
    term_status: Status


def verdict(violations: Iterable[Violation]) -> Verdict:
    severities = {violation.severity for violation in violations}
    if Severity.ERROR in severities:
        return Verdict.FLAGGED
    return Verdict.REVIEW if severities else Verdict.CLEAN
