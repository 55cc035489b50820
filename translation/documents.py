"""Translating a whole file, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from terminology.violations import Kind, Verdict, Violation, verdict
from translation.formats.base import BadFileError, Document, Layout, Order, Unit, same_language
from translation.formats.docx import Docx
from translation.formats.html import Html
from translation.formats.odt import Odt
from translation.formats.plain import PlainText
from translation.formats.xliff import Xliff
from translation.request import Options, RequestError, RequestTerm
from translation.results import Result, Signature, Translation
from translation.translator import Translator

MAX_CHARACTERS = 3_000_000  # about a thousand pages

FORMATS: dict[str, type[Document]] = {
    suffix: kind for kind in (Docx, Odt, Xliff, Html, PlainText) for suffix in kind.suffixes
}

Progress = Callable[[float], None]


@dataclass(frozen=True, slots=True)
class FaultyPassage:
    """The violations' spans refer to these two texts. Both are empty for the file as a whole."""

    source: str
    target: str
    violations: tuple[Violation, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    verdict: Verdict
    source: str | None
    layout: Layout
    translated: int  # passages
    checked: int
    passages: list[FaultyPassage]
    unused_terms: list[str]
    signature: Signature | None


@dataclass(frozen=True, slots=True)
class TranslatedFile:
    data: bytes
    report: Report


def format_of(filename: str) -> type[Document]:
    if (kind := FORMATS.get(PurePath(filename).suffix.lower())) is None:
        raise BadFileError(f"The file's name must end in one of {', '.join(FORMATS)}.")
    return kind


def translated_name(filename: str, target: str) -> str:
    return f"{PurePath(filename).stem}.{target}{PurePath(filename).suffix}"


def open_document(
    data: bytes, filename: str, options: Options, layout: Layout | None, comments: bool
) -> Document:
    kind = format_of(filename)
    if layout and layout not in kind.layouts:
        raise RequestError("layout", f"The layout {layout} needs a DOCX file.")
    if not data:
        raise BadFileError("The file is empty.")
    order = Order(source=options.source, target=options.target, layout=layout, comments=comments)
    try:
        document = kind(data, order)
    except RequestError as error:
        raise BadFileError(str(error)) from error
    if characters(document.units) > MAX_CHARACTERS:
        raise BadFileError(f"The file holds more than {MAX_CHARACTERS:,} characters of text.")
    return document


def characters(units: Sequence[Unit]) -> int:
    return sum(len(unit.passage.text) for unit in units if not unit.repeat)


def translate_document(
    translator: Translator,
    data: bytes,
    filename: str,
    options: Options,
    *,
    layout: Layout | None = None,
    comments: bool = False,
    progress: Progress = lambda share: None,
) -> TranslatedFile:
    document = open_document(data, filename, options, layout, comments)
    if not options.source and document.language:
        options = replace(options, source=document.language)
    work = _Work(translator, document.units, progress)
    work.do(options)
    answered = [(unit, work.answers[unit]) for unit in document.units if unit in work.answers]
    for unit, translation in answered:
        unit.write(translation)
    report = _report(document, [pair for pair in answered if not pair[0].repeat], work.results)
    return TranslatedFile(document.save(), report)


class _Work:
    """One call to the pipeline for each thing that is asked of it."""

    def __init__(self, translator: Translator, units: list[Unit], progress: Progress) -> None:
        self._translator, self._units, self._progress = translator, units, progress
        self.answers: dict[Unit, Translation] = {}
        self.results: list[Result] = []

    def do(self, options: Options) -> None:
        originals = {unit.passage for unit in self._units if not unit.repeat}
        units = [unit for unit in self._units if not (unit.repeat and unit.passage in originals)]
        self._translate([u for u in units if u.existing is None and not u.reverse], options)
        self._check([unit for unit in units if unit.existing is not None], options)
        if backward := [unit for unit in units if unit.reverse]:
            self._translate(backward, self._reversed(options))
        by_passage = {unit.passage: answer for unit, answer in self.answers.items()}
        self.answers |= {unit: by_passage[unit.passage] for unit in self._units if unit.repeat}

    def _translate(self, units: list[Unit], options: Options) -> None:
        before, own = characters(list(self.answers)), characters(units)
        total = max(characters(self._units), 1)

        def progress(share: float) -> None:
            self._progress((before + own * share) / total)

        if passages := [unit.passage for unit in units]:
            self._keep(units, self._translator.translate(passages, options, progress=progress))

    def _check(self, units: list[Unit], options: Options) -> None:
        if sources := [unit.passage for unit in units]:
            targets = [unit.existing or "" for unit in units]
            self._keep(units, self._translator.check(sources, targets, options))

    def _keep(self, units: list[Unit], result: Result) -> None:
        self.results.append(result)
        self.answers.update(zip(units, result.translations, strict=True))

    def _reversed(self, options: Options) -> Options:
        source = options.source or next((result.source for result in self.results), None)
        if source is None or same_language(source, options.target):
            raise RequestError("source", "Name the language of the table's other column.")
        terms = tuple(RequestTerm(term.target, term.source) for term in options.terms)
        return replace(options, source=options.target, target=source, terms=terms, engine=None)


def _report(
    document: Document, answered: list[tuple[Unit, Translation]], results: list[Result]
) -> Report:
    passages = [
        FaultyPassage(unit.passage.text, answer.text, answer.violations)
        for unit, answer in answered
        if answer.violations
    ]
    checked = sum(unit.existing is not None for unit, _ in answered)
    faults = [f"The file holds {part}, which was not translated." for part in document.skipped]
    if not checked and all(unit.passage.text == answer.text for unit, answer in answered):
        cause = "nothing in it was translated" if answered else "no text was found in it"
        faults.append(f"The file is unchanged: {cause}.")
    if faults:
        violations = tuple(Violation(kind=Kind.UNTRANSLATED, message=fault) for fault in faults)
        passages.insert(0, FaultyPassage("", "", violations))
    first = next(iter(results), None)
    return Report(
        verdict=verdict(violation for passage in passages for violation in passage.violations),
        source=first.source if first else None,
        layout=document.layout,
        translated=len(answered) - checked,
        checked=checked,
        passages=passages,
        unused_terms=first.unused_terms if first else [],
        signature=first.signature if first else None,
    )
