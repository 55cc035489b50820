"""An endless, seeded stream of annotated training examples, and their batching."""

import random
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby, islice

from sentencepiece import SentencePieceProcessor

from engines.notation import tag
from training.annotation import Annotator, Draft
from training.augmentation import MOST_JOINED, add_stand_ins, join, write_as_sentence
from training.corpus import Pair
from training.recipe import Corpus, Direction, Recipe

_SORTING_POOL = 6000


@dataclass(slots=True)
class Example:
    target_language: str
    source: list[int]
    target: list[int]
    links: list[tuple[int, int]]  # (target piece, source piece)


def count_words(recipe: Recipe, corpora: dict[str, list[Pair]]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {language: Counter() for language in recipe.languages}
    for corpus in recipe.corpora:
        pairs = corpora[corpus.name]
        for side, language in enumerate(recipe.languages_of(corpus)):
            counts[language].update(word.strip() for pair in pairs for word in pair.sides[side])
    return counts


class ExampleStream(ABC):
    annotator = Annotator

    def __init__(self, recipe: Recipe, corpora: dict[str, list[Pair]], *, seed: int) -> None:
        self._recipe = recipe
        self._corpora = corpora
        self._rng = random.Random(seed)
        self.word_counts = count_words(recipe, corpora)
        self._annotator = self.annotator(
            self.word_counts, self._rng, term_share=recipe.schedule.term_share
        )
        self._rewrite = cache(self._rewrite_word)

    def stream(self, drawn: Counter[str]) -> Iterator[Example]:
        """`drawn` counts the examples taken from each corpus, so that a resumed run reads on."""
        corpora = self._recipe.corpora
        weights = list(accumulate(c.weight * len(self._corpora[c.name]) for c in corpora))
        while True:
            [corpus] = self._rng.choices(corpora, cum_weights=weights)
            draft = self._next_draft(corpus, drawn)
            tags = [draft.target_language]
            if corpus.variety and self._shows_variety(corpus, draft):
                tags.append(corpus.variety)
            elif corpus.variety:
                self._neutralise(draft, corpus.variety)
            self._annotator.annotate(draft)
            if example := self._encode(draft, tags):
                yield example

    def batches(self, drawn: Counter[str], *, tokens: int) -> Iterator[list[Example]]:
        """Batches of like lengths, with about `tokens` pieces a side."""
        sampled = self._recipe.schedule.full_softmax_share < 1

        def language(example: Example) -> str:
            """A sampled softmax draws from one language's pieces."""
            return example.target_language if sampled else ""

        examples = self.stream(drawn)
        pool_size = min(_SORTING_POOL, 2 * sum(map(len, self._corpora.values())))
        while True:
            pool = sorted(
                islice(examples, pool_size),
                key=lambda e: (language(e), len(e.source) // 4, len(e.target)),
            )
            batches: list[list[Example]] = []
            for _, direction in groupby(pool, key=language):
                batches += _fill(direction, tokens)
            self._rng.shuffle(batches)
            yield from batches

    def _next_draft(self, corpus: Corpus, drawn: Counter[str]) -> Draft:
        pairs, directions = self._corpora[corpus.name], self._recipe.directions_of(corpus)
        epoch, index = divmod(drawn[corpus.name], len(pairs))
        drawn[corpus.name] += 1
        # Each pass shows a pair in the direction that the last one did not.
        direction = directions[(epoch + index) % len(directions)]
        chosen = [pairs[index]]
        if self._happens(corpus.joined_share):
            more = int(self._rng.triangular(1, MOST_JOINED, 1))
            chosen += self._rng.choices(pairs, k=more)
        draft = join([self._draft(corpus, pair, direction) for pair in chosen], self._rng)
        if self._happens(corpus.stand_in_share):
            add_stand_ins(draft, self._rng)
        if self._happens(corpus.sentence_share):
            write_as_sentence(draft)
        return draft

    def _happens(self, share: float) -> bool:
        return share > 0 and self._rng.random() < share

    def _draft(self, corpus: Corpus, pair: Pair, direction: Direction) -> Draft:
        first, second = self._recipe.languages_of(corpus)
        if direction == (second, first):
            links = [(j, i) for i, j in pair.links]
            return Draft(second, first, [*pair.sides[1]], [*pair.sides[0]], links)
        return Draft(first, second, [*pair.sides[0]], [*pair.sides[1]], pair.links)

    def _shows_variety(self, corpus: Corpus, draft: Draft) -> bool:
        if self._rng.random() < corpus.variety_share:
            return True
        wordings = self._recipe.peculiar.get(str(corpus.variety), ())
        return corpus.variety_share > 0 and any(
            _has(wording, draft.target_language, draft.target)
            and not _has(wording, draft.source_language, draft.source)
            for wording in wordings
        )

    def _neutralise(self, draft: Draft, variety: str) -> None:
        draft.source = [self._rewrite(variety, draft.source_language, w) for w in draft.source]
        draft.target = [self._rewrite(variety, draft.target_language, w) for w in draft.target]

    def _rewrite_word(self, variety: str, language: str, word: str) -> str:
        for pattern, replacement in (
            self._recipe.rewrites.get(variety, {}).get(language, {}).items()
        ):
            word = re.sub(pattern, replacement, word)
        return word

    @abstractmethod
    def _encode(self, draft: Draft, tags: list[str]) -> Example | None: ...


class Examples(ExampleStream):
    """In `engines.notation`."""

    def __init__(
        self,
        recipe: Recipe,
        corpora: dict[str, list[Pair]],
        vocabulary: SentencePieceProcessor,
        *,
        seed: int,
    ) -> None:
        super().__init__(recipe, corpora, seed=seed)
        self._vocabulary = vocabulary

    def _encode(self, draft: Draft, tags: list[str]) -> Example | None:
        # Even parts are the words, odd parts the lemmas written after them.
        parts = []
        for index, word in enumerate(draft.source):
            parts += [word, draft.lemmas[index][0] if index in draft.lemmas else ""]
        source, source_pieces = self._pieces(parts)
        target, target_pieces = self._pieces(draft.target)
        vocabulary = self._vocabulary
        too_long = max(len(source), len(target)) > self._recipe.schedule.max_pieces
        if too_long or vocabulary.unk_id() in source + target:
            return None
        copied = {j: 2 * i + 1 for i, (_, words) in draft.lemmas.items() for j in words}
        word_links = [(j, 2 * i) for i, j in draft.links if j not in copied] + [*copied.items()]
        links = [
            (t, s + len(tags))
            for j, part in word_links
            for t in target_pieces[j]
            for s in source_pieces[part]
        ]
        end = [vocabulary.eos_id()]
        source = vocabulary.piece_to_id([tag(name) for name in tags]) + source + end
        links.append((len(target), len(source) - 1))
        return Example(draft.target_language, source, target + end, links)

    def _pieces(self, parts: list[str]) -> tuple[list[int], dict[int, list[int]]]:
        """The ids of the joined parts, and which of them belong to each part."""
        text = "".join(parts)
        # SentencePiece adds a space in front, as it will when serving.
        added_space = 0 if text.startswith(" ") else 1
        pieces = self._vocabulary.encode(text.removeprefix(" "), out_type=str)
        part_ends = list(accumulate(map(len, parts)))
        owners = defaultdict(list)
        for position, end in enumerate(accumulate(map(len, pieces))):
            owners[bisect_left(part_ends, end - added_space)].append(position)
        return self._vocabulary.piece_to_id(pieces), owners


def _has(wording: dict[str, str], language: str, words: list[str]) -> bool:
    return language in wording and bool(re.search(wording[language], "".join(words)))


def _fill(examples: Iterable[Example], tokens: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    widest_source = widest_target = 0
    for example in examples:
        widest_source = max(widest_source, len(example.source))
        widest_target = max(widest_target, len(example.target))
        if batch and (len(batch) + 1) * (widest_source + widest_target) > 2 * tokens:
            yield batch
            batch = []
            widest_source, widest_target = len(example.source), len(example.target)
        batch.append(example)
    yield batch
