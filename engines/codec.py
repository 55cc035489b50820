"""Between a task's text and a model's pieces, keeping track of where each word came from."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from engines.base import Draft, Task
from terminology.edits import Edit, EditedText
from terminology.spans import Link, Span

SPACE = "▁"
_WORD = re.compile(r"[^\W_①-⑳]+|\S")
_LEAST_ATTENTION = 0.2


@dataclass(frozen=True, slots=True, kw_only=True)
class Encoded:
    """A task as the model reads it: `lead`, then `pieces`, which spell `marked.text`."""

    marked: EditedText
    lead: list[str]
    pieces: list[str]
    hidden: Mapping[str, Span]  # by the placeholder that stands for each
    pair: tuple[str, str]  # the languages
    tail: Sequence[str] = ()
    target_lead: Sequence[str] = ()  # how the output must begin
    least_attention: float = _LEAST_ATTENTION  # for a link between two words

    @property
    def source(self) -> list[str]:
        return [*self.lead, *self.pieces, *self.tail]

    @property
    def copied(self) -> list[Span]:
        """What is hidden to come back unchanged, rather than as a term."""
        text = self.marked.original
        return [span for span in self.hidden.values() if text.startswith(span.text, span.start)]


class Codec(ABC):
    reads_terms: bool  # whether the model was trained to inflect the terms written into its source

    @abstractmethod
    def encode(self, task: Task, *, with_terms: bool) -> Encoded: ...

    @abstractmethod
    def target_pieces(self, text: str) -> list[str]: ...

    @abstractmethod
    def unmark(self, encoded: Encoded, output: str) -> tuple[EditedText, list[Link]]:
        """The output as it is to be read, and where the hidden stretches now stand in it."""

    def is_legible(self, encoded: Encoded, output: str) -> bool:
        """Whether the model could write every character that it meant to."""
        return True

    def prefix(self, encoded: Encoded, draft: Draft, edit: Edit) -> list[str]:
        """The pieces of an edited draft."""
        placeholders = {span.start: mark for mark, span in encoded.hidden.items()}
        hiding = (
            Edit(link.target_start, link.target_end, placeholders[link.source_start])
            for link in draft.kept
            if link.source_start in placeholders
        )
        text = EditedText(draft.text, [edit, *hiding]).text
        return [*encoded.target_lead, *self.target_pieces(text)]


def spell_out(pieces: Sequence[str]) -> str:
    return "".join(pieces).replace(SPACE, " ")


def word_links(
    encoded: Encoded, output: EditedText, pieces: Sequence[str], attention: list[list[float]]
) -> list[Link]:
    """Each target piece is linked to the source piece that it attends to most."""
    if not pieces or not encoded.pieces:
        return []
    weights = np.array(attention, np.float32)[:, len(encoded.lead) :][:, : len(encoded.pieces)]
    sources = _words_of(encoded.pieces, " " + encoded.marked.text)
    targets = _words_of(pieces, output.original)
    best = zip(targets, weights.argmax(1).tolist(), weights.max(1).tolist(), strict=True)
    pairs = dict.fromkeys(
        (sources[source], target)
        for target, source, weight in best
        if weight >= encoded.least_attention
    )
    back, forward = encoded.marked.back, output.forward
    links = (back(s[0] - 1, s[1] - 1) + forward(*t) for s, t in pairs if s and t)
    return [Link(a, b, c, d) for a, b, c, d in dict.fromkeys(links) if a < b and c < d]


def _words_of(pieces: Sequence[str], text: str) -> list[tuple[int, int] | None]:
    """The word that each piece ends in; a lone space has none."""
    words = list(map(re.Match.span, _WORD.finditer(text)))
    starts = [start for start, _ in words]
    return [
        None if piece == SPACE or not words else words[bisect_left(starts, end) - 1]
        for piece, end in zip(pieces, accumulate(map(len, pieces)), strict=True)
    ]
