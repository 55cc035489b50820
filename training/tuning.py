"""Trains an engine further on an administration's pairs, with general ones replayed among them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engines.catalogue import Entry
from engines.manifest import TRAINED_HERE
from training import hub_tuning, trainer
from training.held_out import Row, write_table
from training.preparation import prepare
from training.recipe import Corpus, Recipe, Schedule, load_recipe

_REPLAY_SHARE = 0.2
_PASSES = 3  # over the pairs, in each direction
_CHARACTERS_A_PIECE = 4.5
_RATE_SHARE = 0.4  # of the rates that the bundled engine was trained with
_HUB_RATE = 1e-4
_STEP_TOKENS = 1000


def tune(
    base: Entry,
    rows: Sequence[Row],
    replay: Sequence[Row],
    *,
    languages: tuple[str, str],
    variety: str | None,
    tokens: int | None,
    run: Path,
    threads: int,
) -> Path:
    """Returns the new engine's folder."""
    shipped = load_recipe("legal-it-de")
    corpora = [Corpus(name="own", files="own.tsv", variety=variety)]
    write_table(run / "own.tsv", languages, rows)
    if replay:
        corpora.append(Corpus(name="replay", files="replay.tsv"))
        write_table(run / "replay.tsv", languages, replay)
    corpora += _shipped_corpora(shipped, languages)
    trained_here = base.manifest.family == TRAINED_HERE
    directions = 2 if trained_here else len(base.manifest.pairs)
    schedule = _schedule(tokens or _tokens(rows, directions), shipped.schedule, trained_here)
    recipe = replace(shipped, name="adapting", languages=languages, corpora=corpora)
    recipe = _weighted(replace(recipe, schedule=schedule), run)
    if trained_here:
        return trainer.train(recipe, data=run, run=run, start_from=base.folder, threads=threads)
    return hub_tuning.tune(recipe, base.folder, base.manifest, data=run, run=run, threads=threads)


def _shipped_corpora(shipped: Recipe, languages: tuple[str, str]) -> list[Corpus]:
    fitting = shipped.corpora if set(languages) == set(shipped.languages) else []
    return [corpus for corpus in fitting if corpus.shipped and not corpus.retro]


def _tokens(rows: Sequence[Row], directions: int) -> int:
    a_side = sum(len(text) for row in rows for text in row) / 2 / _CHARACTERS_A_PIECE
    return int(a_side * directions * _PASSES / (1 - _REPLAY_SHARE))


def _schedule(tokens: int, original: Schedule, trained_here: bool) -> Schedule:
    rates = (original.encoder_rate, original.decoder_rate, original.embedding_rate)
    encoder, decoder, embedding = (r * _RATE_SHARE if trained_here else _HUB_RATE for r in rates)
    return Schedule(
        target_tokens=tokens,
        step_tokens=_STEP_TOKENS,
        warmup_tokens=max(1, min(original.warmup_tokens, tokens // 10)),
        decay_share=0.8,
        encoder_rate=encoder,
        decoder_rate=decoder,
        embedding_rate=embedding,
        alignment_weight=original.alignment_weight / 4,
        full_softmax_share=1,  # a small corpus does not tell which pieces are common
    )


def _weighted(recipe: Recipe, run: Path) -> Recipe:
    """Replay keeps its share however large either side is, so the engine does not forget."""
    own, *others = map(len, prepare(recipe, run, run).values())
    weight = _REPLAY_SHARE / (1 - _REPLAY_SHARE) * own / (sum(others) or 1)
    first, *rest = recipe.corpora
    return replace(recipe, corpora=[first, *(replace(one, weight=weight) for one in rest)])
