"""The decoding ladder for a model that runs in this process."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, islice
from statistics import fmean
from typing import NamedTuple

from engines.base import Attempt, Draft, Engine, Rung, Strays, Task
from engines.codec import Codec, Encoded, spell_out, word_links
from engines.lexicon import Lexicon
from engines.runtime import Hypothesis, Prompt, Runtime
from terminology.checks.spelling import Dictionary
from terminology.edits import Edit, EditedText, word_by_word
from terminology.grammar.base import Wordings
from terminology.spans import Link, Span

_FIRST_BEAM, _LAST_BEAM = 2, 4  # the first is searched far more often
_NEIGHBOURS, _FORKS = 2, 5  # words on each side of a dropped term, and ways on from each
_FORCED_TERMS = 3  # a sentence, one a round
_SHORTEST_DOUBTED = 75  # characters; or no label could be sure enough
_WORDINGS = 6  # that are scored for a term


def confidence(score: float, source: str, draft: str, lost_words: int) -> float:
    """A short draft has often lost a clause, and in a short sentence one doubt weighs more."""
    growth = math.log((len(draft) + 10) / (len(source) + 10))
    loss = lost_words / (len(source.split()) + 5)
    length = math.log(max(len(source), _SHORTEST_DOUBTED))
    return score + 0.23 * min(growth, 0.1) + 0.2 * length - 1.1 * loss


class _Choice(NamedTuple):
    """A draft cut before a wrong term, and continued with each wording of the right one."""

    encoded: Encoded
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
        lexicon: Lexicon,
        beam: int,
        least_confidence: float,
    ) -> None:
        self.name, self.version, self.pairs = name, version, pairs
        self._codec, self._runtime, self._least_confidence = codec, runtime, least_confidence
        self._lexicon, self._beam = lexicon, beam

    def draft(self, tasks: Sequence[Task]) -> list[Draft]:
        encoded = [self._codec.encode(task, with_terms=self._codec.reads_terms) for task in tasks]
        return list(map(next, self._decode(encoded, beam=self._beam)))

    @property
    def rungs(self) -> Sequence[Rung]:
        forcing = [self._force] * _FORCED_TERMS
        if self._codec.reads_terms:
            search = partial(self._search, beam=_FIRST_BEAM)
            return [self._mend, search, self._fork, *forcing]
        search = partial(self._search, beam=_LAST_BEAM)
        return [self._mend, self._substitute, self._mend, *forcing, search, self._hide]

    def score(self, tasks: Sequence[Task], texts: Sequence[str]) -> list[list[float]]:
        """The log probability of each piece of anyone's translations."""
        encoded = [self._codec.encode(task, with_terms=False) for task in tasks]
        prompts = [
            self._prompt(one, _as_draft(one, text), Edit(0, 0, ""))
            for one, text in zip(encoded, texts, strict=True)
        ]
        scores = zip(encoded, self._runtime.score(prompts), strict=True)
        return [pieces[len(one.target_lead) :] for one, pieces in scores]

    def strays(self, task: Task, draft: Draft) -> Strays:
        return self._lexicon.strays(task, draft)

    def dictionary(self, language: str) -> Dictionary | None:
        return self._lexicon.dictionaries.get(language)

    def close(self) -> None:
        self._runtime.close()

    def _search(self, attempts: Sequence[Attempt], *, beam: int) -> Sequence[Iterable[Draft]]:
        encoded = [self._codec.encode(attempt.task, with_terms=True) for attempt in attempts]
        return self._decode(encoded, beam=max(beam, self._beam))

    def _fork(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """A dropped term has no place to be forced into, so go back to where it was passed over.

        Not for a dropped negation or number: the checks would accept it in any place.
        """
        return list(map(self._detours, attempts))

    def _detours(self, attempt: Attempt) -> Iterator[Draft]:
        terms = (fault.source for fault in attempt.faults if fault.concept and not fault.target)
        if not (dropped := next(filter(None, terms), None)):
            return
        encoded, draft = self._codec.encode(attempt.task, with_terms=True), attempt.draft
        cuts = (Edit(place, len(draft.text), "") for place in _places_near(dropped, draft))
        prompts = [self._prompt(encoded, draft, cut) for cut in cuts]
        forks = self._runtime.decode(prompts, beam=_FORKS, fork=True)
        found = [one for one in chain.from_iterable(forks) if one.pieces]
        # A prefix's pieces score 0, so drafts from different cuts must be scored again.
        scores = self._runtime.score([Prompt(encoded.source, one.pieces) for one in found])
        for score, one in sorted(zip(map(fmean, scores), found, strict=True), reverse=True):
            yield replace(self._read(encoded, one._replace(score=score)), unsure=True)

    def _substitute(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """Only the terms that came out wrong: the model inflects the others better unaided."""
        encoded = [self._codec.encode(_with_failed_terms(one), with_terms=True) for one in attempts]
        changed = [
            new.source != self._codec.encode(attempt.task, with_terms=False).source
            for new, attempt in zip(encoded, attempts, strict=True)
        ]
        drafts = iter(self._decode(list(compress(encoded, changed))))
        return [next(drafts) if is_new else [] for is_new in changed]

    def _hide(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """A model that drops a term may still copy a code for it, but knows nothing of its form."""
        tasks = list(map(_with_failed_terms, attempts))
        encoded = [self._codec.encode(_hidden(one), with_terms=True) for one in tasks if one.hints]
        drafts = map(next, self._decode(encoded))
        return [[replace(next(drafts), unsure=True)] if task.hints else [] for task in tasks]

    def _mend(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """Where only endings are wrong, the rest of the sentence need not be decoded again."""
        wanted = [() if attempt.faults else attempt.mendings for attempt in attempts]
        choices = [
            self._choice(attempt, mending)
            for attempt, mendings in zip(attempts, wanted, strict=True)
            for mending in mendings
        ]
        edits = (edit for edit, _ in self._choose(choices))
        return [
            [_edited(attempt.draft, list(islice(edits, len(mendings))))] if mendings else []
            for attempt, mendings in zip(attempts, wanted, strict=True)
        ]

    def _force(self, attempts: Sequence[Attempt]) -> Sequence[Iterable[Draft]]:
        """Write each draft's first wrong term in the form that the model likes best.

        One new draft lets the model go on from there; the other keeps the old one's end.
        """
        open_ = [attempt for attempt in attempts if attempt.repairs]
        choices = [self._choice(one, min(one.repairs)) for one in open_]
        encoded, prefixes = [], []
        chosen = self._choose(choices)
        for attempt, (one, *_), (splice, cut) in zip(open_, choices, chosen, strict=True):
            encoded += [one, one]
            prefixes += [cut.target, self._prompt(one, attempt.draft, splice).target]
        forced = map(next, self._decode(encoded, prefixes=prefixes))
        # A prefix's pieces score 0, which would make the draft look surer than it is.
        return [
            [_no_surer(new, attempt.draft) for new in islice(forced, 2)] if attempt.repairs else []
            for attempt in attempts
        ]

    def _choice(self, attempt: Attempt, repair: Wordings) -> _Choice:
        encoded, draft = self._codec.encode(attempt.task, with_terms=True), attempt.draft
        cuts = (Edit(repair.start, len(draft.text), text) for text in repair.texts[:_WORDINGS])
        return _Choice(encoded, repair, [self._prompt(encoded, draft, cut) for cut in cuts])

    def _choose(self, choices: Sequence[_Choice]) -> Iterator[tuple[Edit, Prompt]]:
        contested = [prompt for *_, prompts in choices if prompts[1:] for prompt in prompts]
        scores = map(math.fsum, self._runtime.score(contested))
        for _, repair, prompts in choices:
            totals = list(islice(scores, len(prompts))) if prompts[1:] else [0.0]
            best = totals.index(max(totals))
            yield Edit(repair.start, repair.end, repair.texts[best]), prompts[best]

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
        lost = list(self._lexicon.without_counterpart(source, output.text, encoded.pair))
        sureness = confidence(hypothesis.score, source, output.text, len(lost))
        return Draft(
            text=output.text,
            links=word_links(encoded, output, pieces, hypothesis.attention[lead:]),
            kept=kept,
            lost=[span for span in encoded.copied if span.text not in output.text],
            complete=whole and len(encoded.source) < self._runtime.positions,
            score=hypothesis.score,
            unsure=sureness < self._least_confidence,
        )


def _with_failed_terms(attempt: Attempt) -> Task:
    wrong = {fault.source.start for fault in attempt.faults if fault.source}
    return replace(attempt.task, hints=tuple(h for h in attempt.task.hints if h.start in wrong))


def _places_near(dropped: Span, draft: Draft) -> list[int]:
    """Behind what renders the words before it, and ahead of what renders those after it."""
    links = sorted(draft.links)
    before = [link.target_end for link in links if link.source_end <= dropped.start]
    after = [link.target_start for link in links if link.source_start >= dropped.end]
    places = [*(before[-_NEIGHBOURS:] or [0]), *after[:_NEIGHBOURS]]
    return sorted({len(draft.text[:place].rstrip()) for place in places})


def _as_draft(encoded: Encoded, text: str) -> Draft:
    """With the places of what the model sees only as placeholders."""
    kept: dict[int, Link] = {}
    for span in encoded.hidden.values():
        places = re.finditer(rf"(?<!\w){re.escape(span.text)}(?!\w)", text)
        if free := next((place for place in places if place.start() not in kept), None):
            kept[free.start()] = Link(span.start, span.end, *free.span())
    return Draft(text=text, kept=list(kept.values()))


def _hidden(task: Task) -> Task:
    terms = (Span(hint.term, hint.start, hint.end) for hint in task.hints)
    return replace(task, hints=(), kept=(*task.kept, *terms))


def _edited(draft: Draft, edits: Sequence[Edit]) -> Draft:
    new = EditedText(draft.text, [part for e in edits for part in word_by_word(draft.text, e)])
    links, kept = (list(map(new.link_forward, some)) for some in (draft.links, draft.kept))
    return replace(draft, text=new.text, links=links, kept=kept)


def _no_surer(draft: Draft, before: Draft) -> Draft:
    return replace(draft, score=before.score, unsure=before.unsure)
