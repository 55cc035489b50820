"""Translating and checking HTML or XML. Every offset in a result refers to the markup."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice

from terminology.edits import EditedText
from terminology.spans import Link, Span
from terminology.violations import TermUse, Violation
from translation.formats.inline import HARD_BREAK, joined
from translation.formats.page import Block, Dialect, Page
from translation.formats.page_writer import PageWriter, Placement, escape
from translation.formats.projection import project, to_project
from translation.request import Options
from translation.results import Result, Translation
from translation.translator import Translator

_TAG = re.compile(r"<[^<>]*>")


def translate_markup(
    translator: Translator,
    texts: Sequence[str],
    options: Options,
    *,
    xml: bool = False,
    ignore_tags: Collection[str] = (),
    splitting_tags: Collection[str] = (),
    non_splitting_tags: Collection[str] = (),
) -> Result:
    dialect = Dialect(
        xml=xml,
        ignore_tags=ignore_tags,
        splitting_tags=splitting_tags,
        non_splitting_tags=non_splitting_tags,
    )
    pages = [Page(text, dialect) for text in texts]
    passages = [to_project(block.paragraph) for page in pages for block in page.blocks]
    result = translator.translate(passages, options)
    remaining = iter(result.translations)
    translations = [
        rewrite(page, list(islice(remaining, len(page.blocks))), result.target) for page in pages
    ]
    return replace(result, translations=translations)


def rewrite(page: Page, translations: Sequence[Translation], language: str) -> Translation:
    """The page with a translation in the place of each of its blocks."""
    pairs = list(zip(page.blocks, translations, strict=True))
    written = PageWriter(page, [project(block.paragraph, one) for block, one in pairs], language)
    parts = [
        _relocate(one, _Map.of(page, [block]), _Map(written.text, [placement]))
        for (block, one), placement in zip(pairs, written.placements, strict=True)
    ]
    return _merge(written.text, parts)


def check_markup(
    translator: Translator, sources: Sequence[str] | None, targets: Sequence[str], options: Options
) -> Result:
    target_pages = [Page(text, Dialect()) for text in targets]
    source_pages = target_pages if sources is None else [Page(text, Dialect()) for text in sources]
    pages = list(zip(source_pages, target_pages, strict=True))
    pairings = [_pair_blocks(source, target) for source, target in pages]
    pairs = [pair for pairing in pairings for pair in pairing]
    result = translator.check(
        None if sources is None else [joined(b.paragraph for b in left) for left, _ in pairs],
        [joined(block.paragraph for block in right).text for _, right in pairs],
        options,
    )
    remaining = iter(result.translations)
    translations = []
    for (source, target), pairing in zip(pages, pairings, strict=True):
        maps = [(_Map.of(source, left), _Map.of(target, right)) for left, right in pairing]
        translations.append(_merge(target.source, [_relocate(next(remaining), *m) for m in maps]))
    return replace(result, translations=translations)


def _pair_blocks(source: Page, target: Page) -> list[tuple[list[Block], list[Block]]]:
    """One by one if the pages are built alike; else whole, for the pipeline to align."""
    if [bool(b.attribute) for b in source.blocks] != [bool(b.attribute) for b in target.blocks]:
        return [(source.blocks, target.blocks)]
    return [([left], [right]) for left, right in zip(source.blocks, target.blocks, strict=True)]


class _Map:
    """From offsets in some paragraphs' joined text to offsets in the markup that holds them."""

    def __init__(self, markup: str, placements: Sequence[Placement]) -> None:
        self._markup = markup
        placements = placements or [Placement("", [], 0)]
        self._paragraphs = [(EditedText(text, edits), start) for text, edits, start in placements]
        lengths = (len(placement.text) + len(HARD_BREAK) for placement in placements[:-1])
        self._starts = list(accumulate(lengths, initial=0))

    @classmethod
    def of(cls, page: Page, blocks: Iterable[Block]) -> "_Map":
        return cls(page.source, [Placement.of(block) for block in blocks])

    def stretch(self, start: int, end: int) -> tuple[int, int]:
        """One that runs on into the next paragraph ends with the first."""
        index = bisect_right(self._starts, start) - 1
        edited, base = self._paragraphs[index]
        start, end = (min(at - self._starts[index], len(edited.original)) for at in (start, end))
        start, end = edited.forward(start, end)
        return base + start, base + end

    def span(self, span: Span) -> Span:
        return Span.of(self._markup, *self.stretch(span.start, span.end))


def _relocate(translation: Translation, source: _Map, target: _Map) -> Translation:
    def link(old: Link) -> Link:
        return Link(*source.stretch(*old[:2]), *target.stretch(*old[2:]))

    def term(use: TermUse) -> TermUse:
        return replace(use, source=source.span(use.source), target=target.span(use.target))

    def violation(old: Violation) -> Violation:
        span = old.target and target.span(old.target)
        # A suggestion keeps the tags of what it replaces, so that the markup stays whole.
        tags = "".join(_TAG.findall(span.text)) if span else ""
        expected = tuple(escape(suggestion) + tags for suggestion in old.expected)
        origin = old.source and source.span(old.source)
        return replace(old, source=origin, target=span, expected=expected)

    return replace(
        translation,
        terms=tuple(map(term, translation.terms)),
        violations=tuple(map(violation, translation.violations)),
        sentences=tuple(map(link, translation.sentences)),
        links=tuple(map(link, translation.links)),
    )


def _merge(text: str, parts: Sequence[Translation]) -> Translation:
    return Translation(
        text=text,
        terms=tuple(use for part in parts for use in part.terms),
        violations=tuple(violation for part in parts for violation in part.violations),
        sentences=tuple(link for part in parts for link in part.sentences),
        links=tuple(link for part in parts for link in part.links),
    )
