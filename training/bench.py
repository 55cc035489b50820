"""The pipeline for measuring: with the glossaries, but nothing is remembered or logged."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engines.registry import Registry
from settings import Settings
from storage.database import Database
from storage.memory import Memory
from terminology.inclusive.lists import Form
from terminology.violations import Kind, Severity, Verdict
from translation.brief import Briefs
from translation.drafting import Drafter
from translation.request import Options, Passage
from translation.results import Translation
from translation.service import Service
from translation.translator import Translator

_CORRECT = "correct"
_TERM_FAULTS = (
    Kind.MISSING_TERM,
    Kind.FOREIGN_TERM,
    Kind.DEPRECATED_TERM,
    Kind.WRONG_HOMONYM,
    Kind.MISSPELT_TERM,
)


@dataclass(frozen=True, kw_only=True)
class Compliance:
    """What the checks make of a system's translations. A rate is None if nothing was counted."""

    term_accuracy: float | None
    terms: dict[str, int]  # how many were correct, and how many had each kind of fault
    verdicts: dict[str, dict[str, float | None]]  # each with its lines and their term accuracy
    inclusive_rate: float | None


class Bench:
    def __init__(self, service: Service, settings: Settings, empty: Memory) -> None:
        self._service = service
        self._briefs = Briefs(service.glossaries, home=settings.home)
        self._drafter = Drafter(empty, cache_sentences=0, groups_at_once=settings.cores + 1)
        self.registry = service.registry

    def translate(
        self, lines: Sequence[str], options: Options, registry: Registry | None = None
    ) -> tuple[str, list[str]]:
        """The engine's signature, and its translations."""
        result = self._translator(registry).translate(_passages(lines), options, action=None)
        return result.signature.engine or "", [one.text for one in result.translations]

    def compliance(
        self, lines: Sequence[str], texts: Sequence[str], options: Options
    ) -> Compliance:
        checked = self._translator().check(_passages(lines), texts, options, action=None)
        translations = checked.translations
        by_verdict = {v: [one for one in translations if one.status is v] for v in Verdict}
        outcomes = _outcomes(translations)
        return Compliance(
            term_accuracy=_accuracy(outcomes),
            terms={name: outcomes[name] for name in (_CORRECT, *map(str, _TERM_FAULTS))},
            verdicts={
                str(verdict): {"lines": len(own), "term_accuracy": _accuracy(_outcomes(own))}
                for verdict, own in by_verdict.items()
            },
            inclusive_rate=self._inclusive_rate(translations, options),
        )

    def _translator(self, registry: Registry | None = None) -> Translator:
        return Translator(self._briefs, registry or self.registry, self._drafter, self._service.log)

    def _inclusive_rate(
        self, translations: Sequence[Translation], options: Options
    ) -> float | None:
        if not (grammar := self._briefs.of(options, None, ()).policy.target):
            return None
        mentions = (m for one in translations for m in grammar.parse(one.text).mentions)
        inclusive = sum(mention.form in (Form.INCLUSIVE, Form.NEUTRAL) for mention in mentions)
        exclusive = sum(
            violation.kind is Kind.GENDER_EXCLUSIVE and violation.severity is Severity.ERROR
            for translation in translations
            for violation in translation.violations
        )
        return _percent(inclusive, inclusive + exclusive)


@contextmanager
def open_bench(settings: Settings) -> Iterator[Bench]:
    """The real memory may hold the very references that an engine is measured against."""
    with (
        closing(Service(settings)) as service,
        tempfile.TemporaryDirectory() as folder,
        closing(Database(Path(folder))) as empty,
    ):
        yield Bench(service, settings, Memory(empty))


@contextmanager
def bare_home(name: str, engine: Path | None) -> Iterator[Settings]:
    """With this engine's folder under `name`, and none of the operator's glossaries or memory."""
    with tempfile.TemporaryDirectory() as home:
        if engine:
            (engines := Path(home, "engines")).mkdir()
            (engines / f"{name}@1").symlink_to(engine.resolve())
        yield Settings(home=Path(home))


def _passages(lines: Sequence[str]) -> list[Passage]:
    return [Passage(line) for line in lines]


def _outcomes(translations: Sequence[Translation]) -> Counter[str]:
    outcomes = Counter(
        str(violation.kind)
        for translation in translations
        for violation in translation.violations
        if violation.kind in _TERM_FAULTS
        and violation.source
        and violation.severity is Severity.ERROR
    )
    outcomes[_CORRECT] = sum(len(translation.terms) for translation in translations)
    return outcomes


def _accuracy(outcomes: Counter[str]) -> float | None:
    return _percent(outcomes[_CORRECT], outcomes.total())


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
