"""Fine-tunes a hub model with the trainer, on sentences written just as they will be served."""

import shutil
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, PreTrainedModel

from engines.base import Hint, Task
from engines.codec import spell_out
from engines.conversion import convert
from engines.families import END, read_vocabulary
from engines.hub_codec import UNKNOWN, HubCodec
from engines.manifest import Manifest
from engines.notation import LEMMA_START, TERM_END, TERM_START
from training.annotation import Annotator, Draft
from training.corpus import Pair
from training.examples import Example, ExampleStream
from training.learner import Learner
from training.objective import Loss
from training.preparation import prepare
from training.recipe import Recipe, RecipeError
from training.trainer import fit, training_device

_MOST_UNUSABLE = 2000  # examples in a row


class _TermsAlone(Annotator):
    def annotate(self, draft: Draft) -> None:
        self.mark_terms(draft)


class HubExamples(ExampleStream):
    """A term's lemma stands in place of the source's words, so the model learns to inflect it."""

    annotator = _TermsAlone

    def __init__(
        self, recipe: Recipe, corpora: dict[str, list[Pair]], codec: HubCodec, ids: dict[str, int]
    ) -> None:
        super().__init__(recipe, corpora, seed=recipe.schedule.seed)
        self._codec, self._ids = codec, ids
        self._unusable = 0

    def _encode(self, draft: Draft, tags: list[str]) -> Example | None:
        example = self._example(draft)
        self._unusable = 0 if example else self._unusable + 1
        if self._unusable > _MOST_UNUSABLE:
            raise RecipeError("The model's vocabulary cannot spell the memory's sentences.")
        return example

    def _example(self, draft: Draft) -> Example | None:
        source, target = draft.source_language, draft.target_language
        if (source, target) not in self._codec.frames:
            return None
        text = "".join(draft.source).replace(TERM_START, "").lstrip()
        task = Task(text=text, source=source, target=target, hints=tuple(_hints(draft)))
        encoded = self._codec.encode(task, with_terms=True)
        translation = "".join(draft.target).lstrip()
        for code, span in encoded.hidden.items():
            if span.text not in translation:
                return None
            translation = translation.replace(span.text, code, 1)
        pieces = [p if p in self._ids else UNKNOWN for p in self._codec.target_pieces(translation)]
        too_long = max(len(encoded.source), len(pieces)) > self._recipe.schedule.max_pieces
        if too_long or not self._codec.is_legible(encoded, spell_out(pieces)):
            return None
        sides = (encoded.source, [*encoded.target_lead, *pieces, END])
        ids = [[self._ids.get(piece, self._ids[UNKNOWN]) for piece in side] for side in sides]
        return Example(target, ids[0], ids[1], links=[])


def tune(
    recipe: Recipe, base: Path, manifest: Manifest, *, data: Path, run: Path, threads: int
) -> Path:
    """`base` is the converted engine, whose manifest names the original weights."""
    torch.manual_seed(recipe.schedule.seed)
    codec = HubCodec(base, manifest)
    ids = {piece: index for index, piece in enumerate(read_vocabulary(base, "source"))}
    examples = HubExamples(recipe, prepare(recipe, data, run), codec, ids)
    model = _original(manifest)
    start = codec.frames[manifest.pairs[0]].start
    loss = partial(_loss, start=ids[start] if start else model.config.decoder_start_token_id)
    learner = Learner(model, training_device(), loss)
    fit(learner, examples, recipe, odds={}, threads=threads, save=lambda: None)
    model.save_pretrained(run / "weights")
    AutoTokenizer.from_pretrained(manifest.origin).save_pretrained(run / "weights")
    convert(str(run / "weights"), run / "converted")
    shutil.copytree(base, run / "engine")
    (run / "converted" / "model.bin").replace(run / "engine" / "model.bin")
    return run / "engine"


def _original(manifest: Manifest) -> PreTrainedModel:
    try:
        model = AutoModelForSeq2SeqLM.from_pretrained(manifest.origin, dtype=torch.float32)
    except (OSError, ValueError) as error:
        cause = f"Adapting needs the Transformers weights at {manifest.origin}: {error}"
        raise RecipeError(cause) from error
    if manifest.family == "marian":  # it is served as if the padding's embedding were zero
        padding = torch.tensor([model.config.pad_token_id])
        embeddings = model.get_input_embeddings().weight
        embeddings.data[padding] = 0
        embeddings.register_hook(
            lambda gradient: gradient.index_fill(0, padding.to(gradient.device), 0)
        )
    # Every parameter must get a gradient at every step.
    for stack in (model.get_encoder(), model.get_decoder()):
        stack.layerdrop = 0.0
    return model


def _hints(draft: Draft) -> Iterator[Hint]:
    words = [word.replace(TERM_START, "") for word in draft.source]
    ends = list(accumulate(map(len, words), initial=-1))  # the first word's space is cut off
    for last, (lemma, _) in sorted(draft.lemmas.items()):
        first = max(i for i in range(last + 1) if draft.source[i].startswith(TERM_START))
        start = ends[first + 1] - len(words[first].lstrip())
        yield Hint(start, ends[last + 1], lemma.strip(f"{LEMMA_START}{TERM_END} "))


def _loss(
    model: PreTrainedModel, batch: list[Example], _odds: torch.Tensor | None, *, start: int
) -> Loss:
    padding = model.config.pad_token_id
    source, target = (
        pad_sequence([torch.tensor(row) for row in rows], True, padding).to(model.device)
        for rows in ([one.source for one in batch], [one.target for one in batch])
    )
    logits = model(
        input_ids=source,
        attention_mask=source != padding,
        decoder_input_ids=functional.pad(target[:, :-1], (1, 0), value=start),
        use_cache=False,
    ).logits
    real = target != padding
    translation = functional.cross_entropy(logits[real].float(), target[real], reduction="sum")
    return Loss(translation=translation, alignment=translation.new_zeros(()))
