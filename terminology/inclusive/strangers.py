"""Words that no list knows, judged by what they render or are rendered by."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from terminology.inclusive.comparison import Comparison
from terminology.inclusive.counterparts import likely_places
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.lists import Sense
from terminology.inclusive.mentions import Mention, Sentence
from terminology.inclusive.words import Word
from terminology.spans import Link

_LONGEST_SLIP = 2  # letters


def with_strangers(comparison: Comparison, links: Sequence[Link], grammar: Grammar) -> Sentence:
    """The translation, with a mention for each unlisted word that renders one of the source's."""
    source, target = comparison.source, comparison.target
    if source is None:
        return target
    mentions = list(target.mentions)
    for original in comparison.unrendered():
        for found in _candidates(source, original, target, links, grammar):
            if not any(found.first <= one.last and one.first <= found.last for one in mentions):
                mentions.append(found)
                break
    if len(mentions) == len(target.mentions):
        return target
    return replace(target, mentions=sorted(mentions, key=lambda mention: mention.head))


def _candidates(
    source: Sentence, original: Mention, target: Sentence, links: Sequence[Link], grammar: Grammar
) -> Iterator[Mention]:
    if links:
        yield from _misinflected(original, target, grammar)
    if original.noun.sense in (Sense.NEUTRAL, Sense.BOUND):
        return
    for index in likely_places(source, original, target, links):
        is_copied = target.words[index].text in source.text  # a name, most likely
        if not is_copied and (guess := grammar.guess(target.words, index)):
            for reading in guess.readings():
                reading.guessed = True
                reading.rewritable &= bool(links)
            yield guess


def _misinflected(original: Mention, target: Sentence, grammar: Grammar) -> Iterator[Mention]:
    """An engine's `Patientn` or `Rechtsanwalten`, read as the form that fits its place."""
    for index, word in enumerate(target.words):
        stems = (word.lower[:-cut] for cut in range(1, _LONGEST_SLIP + 1))
        stem = next((stem for stem in stems if stem in original.noun.equivalents), "")
        noun = stem and not word.lower.endswith("ei") and grammar.noun(stem)
        if not noun or not noun.feminine or grammar.noun(word.text):
            continue
        words, plurals = list(target.words), (noun.plural, noun.plural + "n")
        for form in (*plurals, noun.singular) if original.plural else (noun.singular, *plurals):
            words[index] = Word(form, word.start, word.end)
            mention = grammar.noun(form) and grammar.phrase(words, index, None)
            if mention and mention.rewritable and not mention.slipped:
                for reading in mention.readings():
                    reading.slipped = True
                yield mention
