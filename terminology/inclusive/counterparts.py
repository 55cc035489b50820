"""Which mention of the source each mention of the translation renders."""

from collections.abc import Sequence

from terminology.inclusive.lists import Form, Sense
from terminology.inclusive.mentions import Mention, Scope, Sentence
from terminology.spans import Link, rendering

# Word order differs, but a noun seldom moves further than this share of the sentence.
_FARTHEST_MOVE = 0.6
_FARTHEST_UNLINKED = 0.2  # where an engine's links do not join the two
_NEARBY = 5  # words
_MOST_RIVALS = 12  # mentions to either side


def counterparts(source: Sentence, target: Sentence, links: Sequence[Link]) -> list[Mention | None]:
    """One for each target mention. The word lists count most, then the links, then the order."""
    candidates = [
        (likeness, here, there)
        for here, mention in enumerate(target.mentions)
        for there in _around(
            here * len(source.mentions) // len(target.mentions), len(source.mentions), _MOST_RIVALS
        )
        if (likeness := _likeness(source, source.mentions[there], target, mention, links)) > 0
    ]
    found: list[Mention | None] = [None] * len(target.mentions)
    taken = set()
    candidates.sort(reverse=True)
    for _, here, there in candidates:
        if found[here] is None and there not in taken:
            found[here] = source.mentions[there]
            taken.add(there)
    # A translation may repeat a noun for which the source has a pronoun.
    for _, here, there in candidates:
        original, mention = source.mentions[there], target.mentions[here]
        if found[here] is None and not mention.doubtful and are_equivalent(original, mention):
            found[here] = original
    return found


def likely_places(
    source: Sentence, original: Mention, target: Sentence, links: Sequence[Link]
) -> list[int]:
    """The words of the translation that may render a noun: by the links, else by their place."""
    head, words = source.words[original.head], target.words
    if links:
        places = enumerate((word.start, word.end) for word in words)
        return [i for i, place in places if _is_linked(links, (head.start, head.end), place)]
    expected = round(original.head / len(source.words) * len(words))
    return sorted(_around(expected, len(words), _NEARBY), key=lambda index: abs(index - expected))


def _around(index: int, length: int, reach: int) -> range:
    return range(max(0, index - reach), min(length, index + reach + 1))


def _is_linked(links: Sequence[Link], source: tuple[int, int], target: tuple[int, int]) -> bool:
    start, end = target
    return any(
        link.target_start < end and start < link.target_end for link in rendering(links, *source)
    )


def are_equivalent(one: Mention, other: Mention) -> bool:
    return not one.noun.names.isdisjoint(other.noun.names)


def _likeness(
    source: Sentence, original: Mention, target: Sentence, mention: Mention, links: Sequence[Link]
) -> float:
    span, head = source.span(original), target.words[mention.head]
    linked = _is_linked(links, (span.start, span.end), (head.start, head.end))
    distance = abs(original.head / len(source.words) - mention.head / len(target.words))
    numbers = {reading.plural for reading in original.readings()}
    same_number = any(reading.plural in numbers for reading in mention.readings())
    likeness = 1 - distance + linked + same_number / 2
    if are_equivalent(original, mention):
        likeness -= (original.scope is Scope.FIXED) != (mention.scope is Scope.FIXED)
        is_particular = original.scope is Scope.PARTICULAR or original.scope is mention.scope
        # `il padre e la madre` may come out as `die Mutter und der Vater`.
        return likeness + 3 + 2 * (original.form is mention.form and is_particular)
    senses = (original.noun.sense, mention.noun.sense)
    if Sense.BOUND in senses or (original.doubtful and (mention.noun.is_compound or not linked)):
        return 0
    if mention.doubtful and not linked and original.form is not Form.INCLUSIVE:
        return 0
    # `il personale` may well become `die Mitarbeiter`.
    plausible = same_number or Sense.NEUTRAL in senses
    farthest = _FARTHEST_UNLINKED if links else _FARTHEST_MOVE
    return likeness if linked or (plausible and distance < farthest) else 0
