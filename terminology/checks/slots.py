"""Where in a translation a term belongs, and how to write it there."""

from collections.abc import Callable, Sequence

from terminology.concepts import Term
from terminology.grammar.base import Grammar, Slot
from terminology.spans import Link, Span, rendering
from terminology.words import Words


def aligned_slot(
    words: Words,
    links: Sequence[Link],
    source: Span,
    grammar: Grammar,
    *,
    plural: bool | None,
    free: Callable[[int], bool] = lambda index: True,
) -> Slot | None:
    """The words that an engine wrote for a stretch of the source."""
    rendered = rendering(links, source.start, source.end)
    linked = {i for link in rendered for i in words.within(link.target_start, link.target_end)}
    content = sorted(
        i for i in linked if words.keys[i] not in grammar.lists.function_words and free(i)
    )
    if not content:
        return None
    # The longest run of neighbours; stray links point elsewhere.
    runs = [[content[0]]]
    for index in content[1:]:
        if index - runs[-1][-1] > 3:
            runs.append([])
        runs[-1].append(index)
    run = max(runs, key=lambda run: sum(len(words.keys[index]) for index in run))
    return Slot(words, run[0], run[-1], plural)


def suggest(term: Term, slot: Slot, grammar: Grammar) -> tuple[Span, tuple[str, ...]]:
    """The stretch to replace and what with. The article is part of both if it must change."""
    wordings = grammar.wordings(term, slot)
    span = slot.words.span(slot.first, slot.last)
    lead = slot.words.text[wordings.start : span.start]
    best = wordings.texts[0]
    if best.startswith(lead):
        return span, (best[len(lead) :],)
    return Span.of(slot.words.text, wordings.start, span.end), (best,)
