"""What a caller asks of the pipeline."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from terminology.spans import Span
from terminology.violations import Violation
from translation.results import Translation

DEFAULT_LEGAL_SYSTEM = "IT-BZ"


class RequestError(ValueError):
    """The request cannot be served as it is; `field` names the part at fault."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


@dataclass(frozen=True, slots=True)
class Passage:
    """Plain text. The `protected` stretches come back as they are, each exactly once."""

    text: str
    protected: tuple[Span, ...] = ()
    # What only its format can see, asked before the translation is logged.
    check: Callable[[Translation], Iterable[Violation]] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class RequestTerm:
    source: str
    target: str
    forbidden: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    target: str
    source: str | None = None  # detected if not given
    legal_system: str = DEFAULT_LEGAL_SYSTEM
    domain: str | None = None
    gender: str | None = None  # pair, neutral or source; the legal system's own if not given
    people: tuple[tuple[str, str], ...] = ()  # (an office or "addressee", woman | man | anyone)
    terms: tuple[RequestTerm, ...] = ()
    engine: str | None = None
    reference: str | None = None
    caller: str = "local"
    mark_errors: bool = False  # write them into the text, for a client that shows nothing else
    private_glossary: str | None = None  # its name; the API has made sure of the owner
    retry_key: str | None = None  # the same for a request and its retries, which are logged once
