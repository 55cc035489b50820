"""Writes the marks of `engines.notation` into training pairs, so that the model learns them."""

import random
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from engines.notation import LEMMA_START, PAIR_FORM, PLACEHOLDERS, TERM_END, TERM_START
from training.lemmas import citation_form

_SWAP_SHARE = 0.2
_FIGURE_SHARE = 0.85
_NAME_SHARE = 0.25
_MAX_TERM_WORDS = 6
_GERMAN_FEMININE = re.compile(r"([A-ZÄÖÜ]\w{2,}?)in(?:nen)?")
_GERMAN_CONJUNCTIONS = frozenset({"und", "oder", "beziehungsweise", "bzw", "sowie"})


@dataclass(slots=True)
class Draft:
    """A pair on its way to becoming an example. Edits replace words and never shift them."""

    source_language: str
    target_language: str
    source: list[str]
    target: list[str]
    links: list[tuple[int, int]]
    # last source word of a term → (its inline lemma, the target words that realise it)
    lemmas: dict[int, tuple[str, range]] = field(default_factory=dict)


class Annotator:
    def __init__(
        self, word_counts: dict[str, Counter[str]], rng: random.Random, *, term_share: float
    ) -> None:
        self._term_share = term_share
        self._counts = word_counts
        self._rng = rng
        self._stop_words = {
            language: {
                word for word, _ in counts.most_common(150) if len(word) <= 5 and word.islower()
            }
            for language, counts in word_counts.items()
        }
        self._look_alikes: dict[object, deque[list[str]]] = defaultdict(lambda: deque(maxlen=200))

    def annotate(self, draft: Draft) -> None:
        self._hide_copied_text(draft)
        people = set(_german_pair_sources(draft)) if draft.target_language == "de" else set()
        self.mark_terms(draft)
        for index in people:
            draft.source[index] = PAIR_FORM + draft.source[index]

    def mark_terms(self, draft: Draft) -> None:
        if self._rng.random() < self._term_share:
            self._add_terms(draft)

    def _hide_copied_text(self, draft: Draft) -> None:
        source, target = (Counter(map(str.strip, side)) for side in (draft.source, draft.target))
        hide_figures = self._rng.random() < _FIGURE_SHARE
        start = self._rng.randrange(len(PLACEHOLDERS))
        free = iter(PLACEHOLDERS[start:] + PLACEHOLDERS[:start])
        placeholders = {}
        for word, count in source.items():
            if target[word] != count or word == "1":
                continue
            is_name = len(word) > 2 and word[0].isupper() and self._rng.random() < _NAME_SHARE
            if is_name or (hide_figures and any(map(str.isdigit, word))):
                placeholders[word] = next(free, word)
        for side in (draft.source, draft.target):
            for index, word in enumerate(side):
                if (bare := word.strip()) in placeholders:
                    side[index] = word.replace(bare, placeholders[bare])

    def _add_terms(self, draft: Draft) -> None:
        candidates = list(self._phrase_pairs(draft))
        for _ in range(self._rng.choice((1, 1, 1, 2, 2, 3, 4))):
            if not candidates:
                return
            [(source, target, _)] = self._rng.choices(candidates, [c[2] for c in candidates])
            candidates = [
                c for c in candidates if not set(c[0]) & set(source) and not set(c[1]) & set(target)
            ]
            self._swap_for_look_alike(draft, target)
            lemma = citation_form(
                draft.target[target.start : target.stop],
                draft.target_language,
                self._stop_words[draft.target_language],
                self._rng,
            )
            if target.start == 0 and draft.target_language != "de" and not lemma.isupper():
                lemma = lemma[0].lower() + lemma[1:]
            draft.source[source.start] = TERM_START + draft.source[source.start]
            draft.lemmas[source[-1]] = (f"{LEMMA_START} {lemma}{TERM_END}", target)

    def _swap_for_look_alike(self, draft: Draft, target: range) -> None:
        """Sometimes ask for an unrelated term that inflects alike, so that the model obeys."""
        words = draft.target[target.start : target.stop]
        first = words[0].strip()[0]
        shape = (
            draft.target_language,
            first.isupper(),
            first.lower() in "aeiou",
            tuple((word[0] == " ", word[-3:] if word.istitle() else word[-1]) for word in words),
        )
        seen = self._look_alikes[shape]
        if seen and self._rng.random() < _SWAP_SHARE:
            draft.target[target.start : target.stop] = self._rng.choice(seen)
        seen.append(words)

    def _phrase_pairs(self, draft: Draft) -> Iterator[tuple[range, range, float]]:
        """Phrases aligned only to each other, weighted by how much they look like terms."""
        to_source, to_target = defaultdict(list), defaultdict(list)
        for i, j in draft.links:
            to_source[j].append(i)
            to_target[i].append(j)
        source_content = self._content(draft.source, draft.source_language)
        target_content = self._content(draft.target, draft.target_language)
        for start in sorted(target_content & to_source.keys()):
            for end in range(start, start + _MAX_TERM_WORDS):
                if end not in target_content or end not in to_source:
                    continue
                target = range(start, end + 1)
                linked = [i for j in target for i in to_source.get(j, ()) if i in source_content]
                if not linked or max(linked) - min(linked) >= _MAX_TERM_WORDS:
                    continue
                source = range(min(linked), max(linked) + 1)
                back = [j for i in source if i in source_content for j in to_target[i]]
                if all(j in target or j not in target_content for j in back) and (
                    weight := self._termhood(draft, source, target)
                ):
                    yield source, target, weight

    def _content(self, words: list[str], language: str) -> set[int]:
        stop_words = self._stop_words[language]
        bare = enumerate(word.strip().lower() for word in words)
        return {
            i for i, word in bare if len(word) > 2 and word.isalpha() and word not in stop_words
        }

    def _termhood(self, draft: Draft, source: range, target: range) -> float:
        phrases = {
            draft.source_language: [draft.source[i].strip() for i in source],
            draft.target_language: [draft.target[j].strip() for j in target],
        }
        if not all(w.isalpha() or w in "'-" for words in phrases.values() for w in words):
            return 0
        counts = self._counts[draft.target_language]
        weight: float = (min(counts[word] for word in phrases[draft.target_language]) + 20) ** -0.3
        if german := phrases.get("de"):
            noun_phrase = german[-1][0].isupper() and all(
                word[0].isupper() or re.search("e[mnrs]?$", word) for word in german[:1]
            )
            weight *= (1 if noun_phrase else 0.06 / len(german)) / max(1, len(german) - 1) ** 2
        return weight


def _german_pair_sources(draft: Draft) -> Iterator[int]:
    """The source words that the German side renders as a pair: `Lehrerinnen und Lehrer`."""
    words = [word.strip() for word in draft.target]
    for feminine, word in enumerate(words):
        if not (match := _GERMAN_FEMININE.fullmatch(word)):
            continue
        stem = _without_umlauts(match[1])
        for other in range(max(0, feminine - 5), min(len(words), feminine + 6)):
            between = words[min(feminine, other) + 1 : max(feminine, other)]
            ending = _without_umlauts(words[other]).removeprefix(stem)
            if ending in ("", "e", "en", "n", "s", "es") and _GERMAN_CONJUNCTIONS & set(between):
                linked = {i for i, j in draft.links if j in (feminine, other)}
                nouns = sorted(i for i in linked if len(draft.source[i].strip()) > 3)
                # A source that has two forms of its own needs no mark.
                if nouns and len({draft.source[i].strip()[:5] for i in nouns}) == len(nouns):
                    yield nouns[0]


def _without_umlauts(word: str) -> str:
    return word.translate(str.maketrans("äöüÄÖÜ", "aouAOU"))
