"""Translating or checking a whole file, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from translation.formats.base import BadFileError, Document, Layout, Order, Unit, same_language
from translation.formats.docx import Docx
from translation.formats.html import Html
from translation.formats.inline import joined_passages
from translation.formats.odt import Odt
from translation.formats.plain import PlainText
from translation.formats.xliff import Xliff
from translation.reports import Report, report
from translation.request import Options, Passage, RequestError, RequestTerm
from translation.results import Result, Translation
from translation.translator import Translator

MAX_CHARACTERS = 3_000_000  # about a thousand pages

FORMATS: dict[str, type[Document]] = {
    suffix: kind for kind in (Docx, Odt, Xliff, Html, PlainText) for suffix in kind.suffixes
}

Progress = Callable[[float], None]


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


def examine(
    translator: Translator, data: bytes, filename: str, options: Options, layout: Layout | None
) -> int:
    """How many characters there are to work on. Raises whatever can be known without decoding."""
    document, options = _open(data, filename, options, layout)
    if texts := [u.passage.text for u in document.units if u.existing is None and not u.reverse]:
        translator.source_of(texts, options)
    return _characters(document.units)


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
    document, options = _open(data, filename, options, layout, comments=comments)
    work = _Work(translator, document.units, progress)
    work.do(options)
    for unit in document.units:
        unit.write(work.answers[unit])
    seen = [unit for unit in document.units if not unit.repeat]
    findings = report(
        [(unit.passage.text, work.answers[unit]) for unit in seen],
        work.results,
        checked=sum(unit.existing is not None for unit in seen),
        layout=document.layout,
        skipped=document.skipped,
    )
    if faults := findings.file_faults:
        translator.record_faults(faults, replace(options, source=findings.source))
    return TranslatedFile(document.save(), findings)


def check_document(
    translator: Translator,
    translation: tuple[bytes, str],
    original: tuple[bytes, str] | None,
    options: Options,
) -> Report:
    """Each is a file's content and name. One with both languages needs no original."""
    sources: list[Passage] | None = None
    if original:
        sources, passages = (
            _passages(_open(*file, options, Layout.SAME)[0]) for file in (original, translation)
        )
        if len(sources) != len(passages):  # the pipeline then aligns the sentences
            sources, passages = [joined_passages(sources)], [joined_passages(passages)]
        targets = [passage.text for passage in passages]
    else:
        document, options = _open(*translation, options, None)
        targets = [passage.text for passage in _passages(document)]
        if document.language or document.layout is Layout.FILL:
            pairs = [unit for unit in document.units if not (unit.repeat or unit.reverse)]
            sources, targets = [u.passage for u in pairs], [u.existing or "" for u in pairs]
    result = translator.check(sources, targets, options)
    texts = [passage.text for passage in sources] if sources else [""] * len(targets)
    answers = list(zip(texts, result.translations, strict=True))
    return report(answers, [result], checked=len(answers))


def _open(
    data: bytes, filename: str, options: Options, layout: Layout | None, *, comments: bool = False
) -> tuple[Document, Options]:
    """The options gain the source language, where the file settles it."""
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
    if _characters(document.units) > MAX_CHARACTERS:
        raise BadFileError(f"The file holds more than {MAX_CHARACTERS:,} characters of text.")
    return document, replace(options, source=options.source or document.language)


def _passages(document: Document) -> list[Passage]:
    return [unit.passage for unit in document.units if not unit.repeat]


def _characters(units: Sequence[Unit]) -> int:
    return sum(len(unit.passage.text) for unit in units if not unit.repeat)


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
        before, own = _characters(list(self.answers)), _characters(units)
        total = max(_characters(self._units), 1)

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
