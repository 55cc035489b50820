"""One CTranslate2 model: decoding and scoring pieces, in batches shared among requests."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2

from engines.base import EngineError
from engines.batching import Batcher
from engines.device import Hardware, MemoryLimit

_GROWTH, _SLACK = 1.6, 16  # how much longer than its source a translation may get


class Prompt(NamedTuple):
    source: list[str]
    target: list[str]  # how the output must begin, or what is to be scored


class Hypothesis(NamedTuple):
    pieces: list[str]
    attention: list[list[float]]
    score: float  # the mean log probability of a piece
    ended: bool


class Runtime:
    def __init__(
        self,
        folder: Path,
        hardware: Hardware,
        *,
        end: str,
        positions: int,
        half_precision: bool = True,
        writes_unknown: bool = False,
    ) -> None:
        try:
            options = hardware.translator_options(half_precision=half_precision)
            self._model = ctranslate2.Translator(str(folder), **options)
        except (RuntimeError, ValueError) as error:
            raise EngineError(f"The model in {folder} cannot be loaded: {error}") from error
        self.device: str = self._model.device
        self.positions = positions
        self._memory = MemoryLimit()
        self._search = partial(_Search, self._model, self._memory, end, positions, writes_unknown)
        self._batcher: Batcher[Prompt, Any] = Batcher(
            workers=self._model.num_translators,
            batch_tokens=hardware.batch_tokens,
            deadline_seconds=hardware.deadline_seconds,
        )

    def decode(
        self, prompts: Sequence[Prompt], *, beam: int = 1, fork: bool = False
    ) -> list[list[Hypothesis]]:
        """With `fork`, the hypotheses part at the first free piece, and go on greedily."""
        search = self._search(beam, fork)
        return self._batcher.run(search, prompts, lambda one: beam * _tokens(one))

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        """The log probability of each target piece."""
        return self._batcher.run(self._score, prompts, _tokens)

    def close(self) -> None:
        self._batcher.close()

    def _score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        sources, targets = zip(*prompts, strict=True)
        work = partial(
            self._model.score_batch, sources, targets, max_input_length=self.positions - 1
        )
        results = self._memory.run(work, len(prompts))
        return [one.log_probs[: len(target)] for one, target in zip(results, targets, strict=True)]


@dataclass(frozen=True)
class _Search:
    model: Any
    memory: MemoryLimit
    end: str
    positions: int
    writes_unknown: bool
    beam: int
    fork: bool

    def __call__(self, prompts: Sequence[Prompt]) -> list[list[Hypothesis]]:
        sources, prefixes = zip(*prompts, strict=True)
        longest = max(len(source) * _GROWTH + len(prefix) for source, prefix in prompts)
        work = partial(
            self.model.translate_batch,
            sources,
            target_prefix=prefixes if any(prefixes) else None,
            beam_size=1 if self.fork else self.beam,
            num_hypotheses=self.beam,
            return_alternatives=self.fork,
            max_input_length=self.positions,
            max_decoding_length=min(self.positions - 1, int(longest) + _SLACK),
            disable_unk=not self.writes_unknown,
            return_attention=True,
            return_scores=True,
            return_end_token=True,
        )
        results = self.memory.run(work, len(prompts))
        return [
            list(map(self._hypothesis, result.hypotheses, result.attention, result.scores))
            for result in results
        ]

    def _hypothesis(self, pieces: list[str], rows: list[list[float]], score: float) -> Hypothesis:
        ended = pieces[-1:] == [self.end]
        length = len(pieces) - ended
        return Hypothesis(pieces[:length], rows[:length], score, ended)


def _tokens(prompt: Prompt) -> int:
    return len(prompt.source)
