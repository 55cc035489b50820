"""One CTranslate2 model: decoding and scoring pieces, in batches shared among requests."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2

from engines.base import EngineError
from engines.batching import Batcher

_BATCH_TOKENS = 1500
_GROWTH, _SLACK = 1.6, 16  # how much longer than its source a translation may get


@dataclass(frozen=True, kw_only=True)
class Hardware:
    device: str = "cpu"
    cores: int = 1
    deadline_seconds: float = 300


class Prompt(NamedTuple):
    source: list[str]
    target: list[str]  # how the output must begin, or what is to be scored


class Hypothesis(NamedTuple):
    pieces: list[str]
    attention: list[list[float]]
    score: float  # the mean log probability of a piece
    ended: bool


class Runtime:
    def __init__(self, folder: Path, hardware: Hardware, *, end: str, positions: int) -> None:
        try:
            self._model = ctranslate2.Translator(
                str(folder), device=hardware.device, inter_threads=hardware.cores, intra_threads=1
            )
        except (RuntimeError, ValueError) as error:
            raise EngineError(f"The model in {folder} cannot be loaded: {error}") from error
        self.device: str = self._model.device
        self.positions = positions
        self._end = end
        self._batcher: Batcher[Prompt, Any] = Batcher(
            workers=hardware.cores,
            batch_tokens=_BATCH_TOKENS,
            deadline_seconds=hardware.deadline_seconds,
        )

    def decode(self, prompts: Sequence[Prompt], *, beam: int = 1) -> list[list[Hypothesis]]:
        search = _Search(self._model, beam, self._end, self.positions)
        return self._batcher.run(search, prompts, beam * _tokens(prompts))

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        """The log probability of each target piece."""
        return self._batcher.run(self._score, prompts, _tokens(prompts))

    def close(self) -> None:
        self._batcher.close()

    def _score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        sources, targets = zip(*prompts, strict=True)
        results = self._model.score_batch(sources, targets, max_input_length=self.positions - 1)
        return [one.log_probs[: len(target)] for one, target in zip(results, targets, strict=True)]


@dataclass(frozen=True)
class _Search:
    model: Any
    beam: int
    end: str
    positions: int

    def __call__(self, prompts: Sequence[Prompt]) -> list[list[Hypothesis]]:
        sources, prefixes = zip(*prompts, strict=True)
        longest = max(len(source) * _GROWTH + len(prefix) for source, prefix in prompts)
        results = self.model.translate_batch(
            sources,
            target_prefix=prefixes if any(prefixes) else None,
            beam_size=self.beam,
            num_hypotheses=self.beam,
            max_input_length=self.positions,
            max_decoding_length=min(self.positions - 1, int(longest) + _SLACK),
            disable_unk=True,
            return_attention=True,
            return_scores=True,
            return_end_token=True,
        )
        return [
            list(map(self._hypothesis, result.hypotheses, result.attention, result.scores))
            for result in results
        ]

    def _hypothesis(self, pieces: list[str], rows: list[list[float]], score: float) -> Hypothesis:
        ended = pieces[-1:] == [self.end]
        length = len(pieces) - ended
        return Hypothesis(pieces[:length], rows[:length], score, ended)


def _tokens(prompts: Sequence[Prompt]) -> int:
    return sum(len(prompt.source) for prompt in prompts)
