"""A recipe says what to train on and how. It is a TOML file, read into these classes."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

SHIPPED_RECIPES = Path(__file__).parent / "recipes"


class RecipeError(ValueError):
    """The recipe, or the data it names, cannot be used."""


@dataclass(frozen=True, kw_only=True)
class Corpus:
    name: str
    files: str  # a pattern under the data folder, or under the recipe's folder if `shipped`
    shipped: bool = False
    weight: float = 1.0  # how often one of its pairs is seen, relative to other corpora
    max_pairs: int | None = None
    variety: str | None = None  # the legal system whose spelling and wording it has
    variety_share: float = 1.0  # the rest is shown untagged, rewritten by `Recipe.rewrites`
    retro: str | None = None  # the files' only language; the other side is machine-translated
    legal_system: str = "IT-BZ"  # whose terms that translation uses


@dataclass(frozen=True, kw_only=True)
class Model:
    warm_start: str  # a BERT-shaped encoder with a SentencePiece model: hub name or folder
    pieces: int
    encoder_layers: int
    decoder_layers: int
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
    max_pieces: int = 128
    seed: int = 1


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    folder: Path
    languages: tuple[str, str]
    model: Model
    schedule: Schedule
    corpora: list[Corpus]
    # variety → language → pattern → replacement, applied word by word
    rewrites: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)

    @property
    def varieties(self) -> list[str]:
        return sorted({corpus.variety for corpus in self.corpora if corpus.variety})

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
        first, second = table.pop("languages")
        return Recipe(
            name=path.stem,
            folder=path.parent,
            languages=(first, second),
            model=Model(**table.pop("model")),
            schedule=Schedule(**table.pop("schedule")),
            corpora=[Corpus(**corpus) for corpus in table.pop("corpus")],
            **table,
        )
    except KeyError as error:
        raise RecipeError(f"{path} lacks {error}.") from error
    except (TypeError, ValueError) as error:
        raise RecipeError(f"{path}: {error}") from error
