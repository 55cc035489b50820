"""The decoding ladder for a model that runs in this process."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, islice
from typing import NamedTuple

from engines.base import Attempt, Draft, Engine, Rung, Task
from engines.codec import Codec, Encoded, spell_out, word_links
from engines.runtime import Hypothesis, Prompt, Runtime
from terminology.edits import Edit
from terminology.grammar.base import Wordings

_BEAM = 4
_FORCED_TERMS = 3  # a sentence, one a round
_WORDINGS = 6  # that are scored for a term


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    improvable: float = -0.7  # a draft's score, below which it gets a beam search
    unsure: float = 0.06  # its `confidence`, below which it is reported


def confidence(score: float, source: str, draft: str) -> float:
    """A short draft has often lost a clause, and in a short sentence one doubt weighs more."""
    growth = math.log((len(draft) + 10) / (len(source) + 10))
    return score + 0.32 * min(growth, 0.1) + 0.12 * math.log(len(source) + 1)


class _Plan(NamedTuple):
    """A draft cut before its first wrong term, and continued with each wording of the right one."""

    encoded: Encoded
    draft: Draft
    repair: Wordings
    prompts: list[Prompt]


class NeuralEngine(Engine):
    def __init__(
        self,
        *,
        name: str,
        version: str,
        pairs: Sequence[tuple[str, str]],
        codec: Codec,
        runtime: Runtime,
        thresholds: Thresholds,
    ) -> None:
        self.name, self.version, self.pairs = name, version, pairs
        self._codec, self._runtime, self._thresholds = codec, runtime, thresholds

    def draft(self, tasks: Sequence[Task]) -> list[Draft]:
        encoded = [self._codec.encode(task, with_terms=self._codec.reads_terms) for task in tasks]
        return list(map(next, self._decode(encoded)))

    @property
    def rungs(self) -> Sequence[Rung]:
        forcing = [self._force] * _FORCED_TERMS
        if self._codec.reads_terms:
            return [self._search, *forcing]
        return [self._substitute, *forcing, self._search]

    def close(self) -> None:
        self._runtime.close()

    def _search(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        encoded = [self._codec.encode(attempt.task, with_terms=True) for attempt in attempts]
        return self._decode(encoded, beam=_BEAM)

    def _substitute(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """Only the terms that came out wrong: the model inflects the others better unaided."""
        encoded = [self._codec.encode(_with_failed_terms(one), with_terms=True) for one in attempts]
        changed = [
            new.source != self._codec.encode(attempt.task, with_terms=False).source
            for new, attempt in zip(encoded, attempts, strict=True)
        ]
        drafts = iter(self._decode(list(compress(encoded, changed))))
        return [next(drafts) if is_new else [] for is_new in changed]

    def _force(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """Write each draft's first wrong term in the form that the model likes best.

        One new draft lets the model go on from there; the other keeps the old one's end.
        """
        plans = [self._plan(attempt) for attempt in attempts if attempt.repairs]
        scores = iter(self._runtime.score([prompt for plan in plans for prompt in plan.prompts]))
        encoded, prefixes = [], []
        for one, draft, repair, prompts in plans:
            totals = list(map(sum, islice(scores, len(prompts))))
            best = totals.index(max(totals))
            splice = Edit(repair.start, repair.end, repair.texts[best])
            encoded += [one, one]
            prefixes += [prompts[best].target, self._prompt(one, draft, splice).target]
        forced = map(next, self._decode(encoded, prefixes=prefixes))
        # A prefix's pieces score 0, which would make the draft look surer than it is.
        return [
            [_no_surer(new, attempt.draft) for new in islice(forced, 2)] if attempt.repairs else []
            for attempt in attempts
        ]

    def _plan(self, attempt: Attempt) -> _Plan:
        encoded, draft = self._codec.encode(attempt.task, with_terms=True), attempt.draft
        repair = min(attempt.repairs, key=lambda one: one.start)
        cuts = (Edit(repair.start, len(draft.text), text) for text in repair.texts[:_WORDINGS])
        return _Plan(encoded, draft, repair, [self._prompt(encoded, draft, cut) for cut in cuts])

    def _prompt(self, encoded: Encoded, draft: Draft, edit: Edit) -> Prompt:
        room = self._runtime.positions - 2
        return Prompt(encoded.source, self._codec.prefix(encoded, draft, edit)[:room])

    def _decode(
        self, encoded: Sequence[Encoded], *, beam: int = 1, prefixes: Sequence[list[str]] = ()
    ) -> list[Iterator[Draft]]:
        """Each hypothesis is read only when it is asked for; most never are."""
        prefixes = prefixes or [list(one.target_lead) for one in encoded]
        prompts = [Prompt(one.source, start) for one, start in zip(encoded, prefixes, strict=True)]
        found = self._runtime.decode(prompts, beam=beam)
        return [
            map(partial(self._read, one), hypotheses)
            for one, hypotheses in zip(encoded, found, strict=True)
        ]

    def _read(self, encoded: Encoded, hypothesis: Hypothesis) -> Draft:
        lead = len(encoded.target_lead)
        pieces = hypothesis.pieces[lead:]
        source, written = encoded.marked.original, spell_out(pieces)
        output, kept = self._codec.unmark(encoded, written)
        whole = hypothesis.ended and self._codec.is_legible(encoded, written)
        return Draft(
            text=output.text,
            links=word_links(encoded, output, pieces, hypothesis.attention[lead:]),
            kept=kept,
            lost=[span for span in encoded.copied if span.text not in output.text],
            complete=whole and len(encoded.source) < self._runtime.positions,
            score=hypothesis.score,
            improvable=hypothesis.score < self._thresholds.improvable,
            unsure=confidence(hypothesis.score, source, output.text) < self._thresholds.unsure,
        )


def _with_failed_terms(attempt: Attempt) -> Task:
    wrong = {fault.source.start for fault in attempt.faults if fault.source}
    return replace(attempt.task, hints=tuple(h for h in attempt.task.hints if h.start in wrong))


def _no_surer(draft: Draft, before: Draft) -> Draft:
    return replace(draft, score=before.score, unsure=before.unsure, improvable=False)
