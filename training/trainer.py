"""Runs a recipe: prepare, start or resume, train, export."""

import gc
import logging
import re
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from statistics import fmean
from threading import Event

import torch
from rich.progress import Progress
from sentencepiece import SentencePieceProcessor
from transformers import BartForConditionalGeneration

from engines.lexicon import Lexicon
from engines.notation import MARKS, tag
from training import artefact
from training.augmentation import as_sentence
from training.corpus import Pair, read_columns
from training.examples import Examples, ExampleStream, count_words
from training.learner import Learner
from training.lexicon import learn_lexicon
from training.objective import piece_counts, sampling_odds
from training.preparation import prepare
from training.recipe import Recipe
from training.vocabulary import SPARE_TAGS, check_spells, learn, prune, with_tags
from training.warm_start import original_vocabulary, warm_start

log = logging.getLogger(__name__)

_CHECKPOINT_SECONDS = 600
_LOG_EVERY = 50
_WORD = re.compile(r"[\w'-]+|\S")


def train(
    recipe: Recipe, *, data: Path, run: Path, start_from: Path | None = None, threads: int = 1
) -> Path:
    """Train until the schedule ends or a signal arrives, and return the exported engine."""
    torch.manual_seed(recipe.schedule.seed)
    device = training_device()
    corpora = prepare(recipe, data, run)
    checkpoint, vocabulary_file = run / "checkpoint.pt", run / artefact.VOCABULARY
    if checkpoint.exists():
        learner = Learner.load(checkpoint, device)
        log.info("Resuming after %d tokens", learner.tokens)
    elif start_from:
        inherited = (start_from / artefact.VOCABULARY).read_bytes()
        vocabulary_file.write_bytes(with_tags(inherited, [*recipe.languages, *recipe.varieties]))
        learner = Learner(artefact.restore(start_from), device)
    else:
        learner = Learner(_new_model(recipe, data, corpora, vocabulary_file), device)
    vocabulary = SentencePieceProcessor(str(vocabulary_file))
    examples = Examples(recipe, corpora, vocabulary, seed=recipe.schedule.seed + learner.steps)
    if start_from:
        for language, words in examples.word_counts.items():
            check_spells(vocabulary, language, words)
    odds = {
        language: sampling_odds(piece_counts(words, vocabulary), recipe.schedule.softmax_sample)
        for language, words in examples.word_counts.items()
    }
    gc.freeze()  # or every full collection walks the whole corpus
    lexicon = learn_lexicon(recipe, corpora, Lexicon.read(start_from) if start_from else Lexicon())

    def save() -> None:
        learner.save(checkpoint)
        model = learner.averaged()
        artefact.export(model, vocabulary, recipe, learner.tokens, lexicon, run / "engine")

    fit(learner, examples, recipe, odds=odds, threads=threads, save=save)
    return run / "engine"


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit(
    learner: Learner,
    examples: ExampleStream,
    recipe: Recipe,
    *,
    odds: dict[str, torch.Tensor],
    threads: int,
    save: Callable[[], None],
) -> None:
    """The steps of the schedule, for a model of any family."""
    device = learner.model.device
    # Whole batches in parallel, not operations: that way other work on the machine costs little.
    torch.set_num_threads(1)
    workers = threads if device.type == "cpu" else 1
    schedule = recipe.schedule
    batches = examples.batches(learner.drawn, tokens=schedule.step_tokens // workers)
    odds = {language: chances.to(device) for language, chances in odds.items()}
    losses, saved = [], time.monotonic()
    with ThreadPoolExecutor(workers) as pool, Progress() as bar, _stop_on_signal() as stop:
        task = bar.add_task(recipe.name, total=schedule.target_tokens, completed=learner.tokens)
        while learner.tokens < schedule.target_tokens and not stop.is_set():
            losses.append(learner.step(list(islice(batches, workers)), schedule, odds, pool))
            bar.update(task, completed=learner.tokens)
            if learner.steps % _LOG_EVERY == 0:
                log.info("%d tokens, loss %.3f", learner.tokens, fmean(losses))
                losses.clear()
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                save()
                saved = time.monotonic()
        save()


def _new_model(
    recipe: Recipe, data: Path, corpora: dict[str, list[Pair]], vocabulary_file: Path
) -> BartForConditionalGeneration:
    plan = recipe.model
    if plan.own_pieces:
        words = _written_words(recipe, corpora)
    else:
        words = sum(count_words(recipe, corpora).values(), Counter[str]())
    for pattern in plan.vocabulary_files:
        for text in chain.from_iterable(read_columns(data, pattern, recipe.languages)):
            words.update(text.split())
    names = [*recipe.languages, *recipe.varieties, *SPARE_TAGS]
    pruned = prune(
        learn(words, size=plan.pieces) if plan.own_pieces else original_vocabulary(plan.warm_start),
        words,
        size=plan.pieces,
        symbols=[*MARKS, *map(tag, names)],
    )
    vocabulary_file.write_bytes(pruned)
    vocabulary = SentencePieceProcessor(model_proto=pruned)
    model = warm_start(plan, vocabulary)
    # Starting from the pieces' frequencies saves learning them.
    prior = (piece_counts(words, vocabulary) + 100).log()
    prior[vocabulary.piece_to_id([*MARKS, "</s>"])] = prior.max() - 4
    model.final_logits_bias[0] = prior - prior.mean()
    return model


def _written_words(recipe: Recipe, corpora: dict[str, list[Pair]]) -> Counter[str]:
    """With their apostrophes and hyphens, and the capitals that the examples will have."""
    words: Counter[str] = Counter()
    for corpus in recipe.corpora:
        for index, pair in enumerate(corpora[corpus.name]):
            capital = index % 100 < 100 * corpus.sentence_share
            for text in map("".join, pair.sides):
                words.update(_WORD.findall(as_sentence(text) if capital else text))
    return words


@contextmanager
def _stop_on_signal() -> Iterator[Event]:
    """Lets Ctrl-C and SIGTERM end the run with a checkpoint."""
    stop = Event()
    previous = {
        number: signal.signal(number, lambda *_: stop.set())
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
