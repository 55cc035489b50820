"""What the pipeline answers."""

from dataclasses import dataclass

from terminology.spans import Link
from terminology.violations import TermUse, Verdict, Violation, verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Translation:
    text: str
    terms: tuple[TermUse, ...] = ()
    violations: tuple[Violation, ...] = ()
    sentences: tuple[Link, ...] = ()
    links: tuple[Link, ...] = ()  # word by word, in the translation's order; may be sparse

    @property
    def status(self) -> Verdict:
        return verdict(self.violations)


@dataclass(frozen=True, slots=True)
class Signature:
    engine: str | None
    glossary: str
    termbound: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    id: str
    source: str | None
    target: str
    legal_system: str
    translations: list[Translation]
    unused_terms: list[str]
    signature: Signature

    def as_json(self) -> dict[str, object]:
        """The reply's shape, for orjson to write."""
        return {
            "id": self.id,
            "source": self.source,
            "target": self.target,
            "legal_system": self.legal_system,
            "translations": [
                {"text": t.text, "status": t.status, "terms": t.terms, "violations": t.violations}
                for t in self.translations
            ],
            "unused_terms": self.unused_terms,
            "signature": self.signature,
        }
