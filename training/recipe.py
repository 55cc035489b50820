"""A recipe says what to train on and how. It is a TOML file, read into these classes."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, permutations
from pathlib import Path
from typing import Any, Self

SHIPPED_RECIPES = Path(__file__).parent / "recipes"

Direction = tuple[str, str]


class RecipeError(ValueError):
    """The recipe, or the data it names, cannot be used."""


@dataclass(frozen=True, kw_only=True)
class Corpus:
    name: str
    files: str  # a pattern under the data folder, or under the recipe's folder if `shipped`
    shipped: bool = False
    languages: tuple[str, ...] = ()  # its two, where the recipe has more
    columns: dict[str, str] = field(default_factory=dict)  # language → heading, if not its tag
    # language → other files, row for row the same, that this side is read from
    side_from: dict[str, str] = field(default_factory=dict)
    quoted: bool = False  # cells may stand in quotation marks, as in CSV
    spare: bool = False  # used only when asked for by name
    weight: float = 1.0  # how often one of its pairs is seen, relative to other corpora
    max_pairs: int | None = None
    language_filter: bool = False  # drops pairs with a side in the wrong language
    without: tuple[str, ...] = ()  # regular expressions; drops pairs with a side that has one
    rescore: float = 0.0  # the share of its pairs to drop: those that `engine` finds least likely
    document: str | None = None  # the column that names it; whole ones are then held out
    variety: str | None = None  # the legal system whose spelling and wording it has
    variety_share: float = 1.0  # the rest is shown untagged, rewritten by `Recipe.rewrites`
    retro: str | None = None  # the files' only language; the other side is machine-translated
    engine: str | None = None  # a folder or name, for `retro` and `rescore`; else the bundled one
    legal_system: str = "IT-BZ"  # whose terms that translation uses
    # For a corpus of short lower-case phrases, the shares of its examples that are
    sentence_share: float = 0.0  # given a capital and a full stop,
    joined_share: float = 0.0  # made of several pairs,
    stand_in_share: float = 0.0  # given a figure, a name or brackets.

    def column(self, language: str) -> str:
        return self.columns.get(language, language)


@dataclass(frozen=True, kw_only=True)
class Model:
    warm_start: str  # a BERT-shaped encoder with a SentencePiece model: hub name or folder
    pieces: int
    encoder_layers: int
    decoder_layers: int
    decoder_inner_width: int | None = None  # of its feed-forward layers, if not the encoder's
    dropout: float = 0.0
    beam: int = 1  # of the engine's first drafts: better and slower
    own_pieces: bool = False  # learnt from the corpora, for languages that the encoder lacks
    vocabulary_files: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    target_tokens: int
    step_tokens: int = 1600
    warmup_tokens: int = 100_000
    decay_share: float = 0.5
    encoder_rate: float = 5e-4
    decoder_rate: float = 1.5e-3
    embedding_rate: float = 1e-3
    alignment_weight: float = 0.2
    softmax_sample: int = 3000
    full_softmax_share: float = 0.08
    term_share: float = 0.4  # of the examples, which show terms
    max_pieces: int = 128
    seed: int = 1


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    folder: Path
    languages: tuple[str, ...]
    model: Model
    schedule: Schedule
    corpora: list[Corpus]
    directions: tuple[Direction, ...] = ()  # if not all that the corpora have
    licence: str = ""  # of the engine, as `engines list` shows it
    held_out: int = 0  # sentences taken out of all corpora, as a test set
    tests: dict[str, str] = field(default_factory=dict)  # name → pattern under the data folder
    # variety → language → pattern → replacement, applied word by word
    rewrites: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    # variety → wordings that are never taught without its tag, each as language → pattern
    peculiar: dict[str, list[dict[str, str]]] = field(default_factory=dict)

    @property
    def varieties(self) -> list[str]:
        return sorted({c.variety for c in self.corpora if c.variety and c.variety_share})

    @property
    def trained_directions(self) -> list[Direction]:
        taught = {direction for corpus in self.corpora for direction in self.directions_of(corpus)}
        return [direction for direction in permutations(self.languages, 2) if direction in taught]

    def folder_of(self, corpus: Corpus, data: Path) -> Path:
        return self.folder if corpus.shipped else data

    def languages_of(self, corpus: Corpus) -> Direction:
        first, second = corpus.languages or self.languages
        return first, second

    def directions_of(self, corpus: Corpus) -> list[Direction]:
        """Machine-written text is never a target."""
        first, second = self.languages_of(corpus)
        return [
            direction
            for direction in ((first, second), (second, first))
            if corpus.retro in (None, direction[1])
            and (direction in self.directions or not self.directions)
        ]

    def using(self, names: Collection[str]) -> Self:
        """With these corpora alone, or with all but the spare ones if none is named."""
        known = [corpus.name for corpus in self.corpora]
        if unknown := sorted(set(names) - set(known)):
            raise RecipeError(f"No corpus {unknown[0]!r}. The recipe has: {', '.join(known)}.")
        if not (kept := [c for c in self.corpora if (c.name in names if names else not c.spare)]):
            raise RecipeError(f"Every corpus is spare. Name one of: {', '.join(known)}.")
        return replace(self, corpora=kept)

    def lasting(self, tokens: int | None) -> Self:
        """With a schedule of another length."""
        length = tokens or self.schedule.target_tokens
        return replace(self, schedule=replace(self.schedule, target_tokens=length))


def load_recipe(name_or_path: str) -> Recipe:
    path = Path(name_or_path)
    if not path.is_file():
        path = SHIPPED_RECIPES / f"{name_or_path}.toml"
    if not path.is_file():
        shipped = ", ".join(sorted(file.stem for file in SHIPPED_RECIPES.glob("*.toml")))
        raise RecipeError(f"No recipe {name_or_path!r}. Give a TOML file, or one of: {shipped}.")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        recipe = Recipe(
            name=path.stem,
            folder=path.parent,
            languages=tuple(table.pop("languages")),
            directions=tuple(map(_direction, table.pop("directions", ()))),
            model=Model(**table.pop("model")),
            schedule=Schedule(**table.pop("schedule")),
            corpora=list(map(_corpus, table.pop("corpus"))),
            **table,
        )
        _check(recipe)
    except KeyError as error:
        raise RecipeError(f"{path} lacks {error}.") from error
    except (TypeError, ValueError) as error:
        raise RecipeError(f"{path}: {error}") from error
    return recipe


def _direction(written: object) -> Direction:
    source, _, target = str(written).partition(":")
    if not target:
        raise ValueError(f"a direction is written as in 'it:de', not {written!r}")
    return source, target


def _corpus(table: dict[str, Any]) -> Corpus:
    if not isinstance(without := table.pop("without", []), list):
        raise TypeError("`without` is a list, as in without = ['daß']")
    return Corpus(languages=tuple(table.pop("languages", ())), without=tuple(without), **table)


def _check(recipe: Recipe) -> None:
    if recipe.model.beam < 1:
        raise ValueError("`beam` is at least 1")
    if not isinstance(recipe.tests, dict):
        raise TypeError('`tests` is a table, as in tests = { dev = "dev.tsv" }')
    if len({corpus.name for corpus in recipe.corpora}) < len(recipe.corpora):
        raise ValueError("two corpora have the same name")
    for corpus in recipe.corpora:
        _check_corpus(corpus, recipe)
    if untaught := sorted(set(recipe.directions) - set(recipe.trained_directions)):
        raise ValueError(f"no corpus teaches {':'.join(untaught[0])}")
    for pattern in _patterns(recipe):
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"{pattern!r} is no regular expression: {error}") from error


def _patterns(recipe: Recipe) -> Iterator[str]:
    for corpus in recipe.corpora:
        yield from corpus.without
    for languages in recipe.rewrites.values():
        yield from chain.from_iterable(languages.values())
    for wording in chain.from_iterable(recipe.peculiar.values()):
        if not isinstance(wording, dict):
            raise TypeError("`peculiar` lists tables, as in CH = [{ de = 'innert' }]")
        yield from wording.values()


def _check_corpus(corpus: Corpus, recipe: Recipe) -> None:
    own = corpus.languages or recipe.languages
    if len(own) != 2 or len(set(own) & set(recipe.languages)) != 2:
        raise ValueError(f"corpus {corpus.name!r} must name two of the recipe's languages")
    if other := {corpus.retro or own[0], *corpus.side_from, *corpus.columns} - set(own):
        raise ValueError(f"{other.pop()!r} is not a language of corpus {corpus.name!r}")
    if not 0 <= corpus.rescore < 1:
        raise ValueError(f"`rescore` of corpus {corpus.name!r} is a share, such as 0.1")
    if corpus.document and corpus.retro:
        raise ValueError(f"corpus {corpus.name!r} has no translations to hold out")
    if not recipe.directions_of(corpus):
        raise ValueError(f"corpus {corpus.name!r} serves none of the recipe's directions")
