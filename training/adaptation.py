"""From a translation memory to a registered engine, if that beats the current one."""

import logging
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from engines.catalogue import Catalogue, Entry
from engines.device import Hardware
from engines.installation import add_model
from engines.manifest import Pair, Use, pair_names
from engines.registry import Registry
from engines.routing import NoEngineError, Router
from settings import Settings
from training import held_out
from training.bench import Bench, open_bench
from training.evaluation import Score, compare
from training.held_out import Row
from training.recipe import RecipeError
from training.tuning import tune
from translation.request import Options, RequestError

log = logging.getLogger(__name__)

_BASE, _CANDIDATE = "untuned", "adapted"


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    memory: Path
    use: Use  # without pairs, those of the memory that the base has
    base: str | None = None  # an engine's name, a hub name or a folder
    replay: Sequence[Path] = ()
    tokens: int | None = None
    threads: int = 1


@dataclass(frozen=True, kw_only=True)
class Trial:
    pair: Pair
    current_engine: str
    current: dict[str, Score]
    adapted: dict[str, Score]

    @property
    def is_better(self) -> bool:
        gains = (self.adapted[metric].value > score.value for metric, score in self.current.items())
        return all(gains) and self.adapted["bleu"].significant


@dataclass(frozen=True, kw_only=True)
class Outcome:
    units: int
    trained_on: int
    held_out: int
    trials: list[Trial]

    @property
    def registered(self) -> tuple[Pair, ...]:
        return tuple(trial.pair for trial in self.trials if trial.is_better)


def adapt(plan: Plan, settings: Settings) -> Outcome:
    catalogue = Catalogue(settings.home / "engines")
    catalogue.check_name(plan.name)
    units = held_out.read_units(plan.memory)
    languages = _languages(plan.use.pairs) or held_out.main_languages(units)
    train, test = held_out.split(held_out.cleaned_rows(units, languages))
    replayed = [unit for path in plan.replay for unit in held_out.read_units(path)]
    replay = held_out.without_near_copies(held_out.cleaned_rows(replayed, languages), test)
    if plan.replay and not replay:
        raise RecipeError(f"The memory to replay has no usable {'–'.join(languages)} pair.")
    with open_bench(settings) as bench, tempfile.TemporaryDirectory() as scratch:
        run, trying = Path(scratch), Catalogue(Path(scratch, "engines"))
        base = _base(plan, languages, catalogue, trying)
        hardware = Hardware(device=bench.registry.device, cores=settings.cores)
        with closing(Registry(run / "engines", hardware)) as registry:
            exam = _Exam(
                bench,
                registry,
                plan.use,
                dict(zip(languages, zip(*test, strict=True), strict=True)),
            )
            log.info("Translating %d held-out sentences with the current engine", len(test))
            before = {pair: exam.current(pair) for pair in base.manifest.pairs}
            log.info("Training %s on %d sentence pairs", base.name, len(train))
            folder = _tuned(plan, base, train, replay, languages, run)
            _install(trying, folder, base, _CANDIDATE, Use(pairs=base.manifest.pairs))
            trials = [exam.trial(pair, *current) for pair, current in before.items()]
        outcome = Outcome(
            units=len(units), trained_on=len(train), held_out=len(test), trials=trials
        )
        if outcome.registered:
            _install(
                catalogue, folder, base, plan.name, replace(plan.use, pairs=outcome.registered)
            )
        return outcome


@dataclass(frozen=True)
class _Exam:
    """Both engines go through the whole pipeline, with the same glossaries."""

    bench: Bench
    trying: Registry
    use: Use
    texts: dict[str, Sequence[str]]  # by language

    def current(self, pair: Pair) -> tuple[str, list[str]]:
        """Where no engine has the pair yet, the model that is to be tuned."""
        try:
            return self.bench.translate(self.texts[pair[0]], self._options(pair))
        except RequestError:
            if not any(entry.name == _BASE for entry in self.trying.entries()):
                raise
            return self._by(_BASE, pair)

    def trial(self, pair: Pair, engine: str, current: list[str]) -> Trial:
        systems = [(engine, current), self._by(_CANDIDATE, pair)]
        scores = compare(self.texts[pair[1]], systems, ("bleu", "chrf")).scores
        return Trial(pair=pair, current_engine=engine, current=scores[0], adapted=scores[1])

    def _by(self, engine: str, pair: Pair) -> tuple[str, list[str]]:
        options = replace(self._options(pair), engine=engine)
        return self.bench.translate(self.texts[pair[0]], options, self.trying)

    def _options(self, pair: Pair) -> Options:
        # The references show whether the administration writes inclusively; no rule should.
        options = Options(source=pair[0], target=pair[1], gender="source")
        system = next(iter(self.use.legal_systems), options.legal_system)
        return replace(options, legal_system=system, domain=next(iter(self.use.domains), None))


def _languages(pairs: Sequence[Pair]) -> Pair | None:
    if len({language for pair in pairs for language in pair}) > 2:
        raise RecipeError("An engine is adapted for two languages at a time.")
    return pairs[0] if pairs else None


def _base(plan: Plan, languages: Pair, catalogue: Catalogue, trying: Catalogue) -> Entry:
    """With only the pairs that are to be adapted."""
    wanted = plan.use.pairs or (languages, languages[::-1])
    local = [entry for entry in catalogue.entries() if not entry.manifest.server]
    if plan.base is None:
        general = (e for e in local if not (e.manifest.domains or e.manifest.legal_systems))
        base = next((one for one in general if _shared(wanted, one)), local[-1])
    else:
        try:
            base = Router(catalogue.entries()).named(plan.base)
        except NoEngineError:
            add_model(trying, _BASE, plan.base, Use(pairs=plan.use.pairs))
            base = trying.entries()[0]
    if base.manifest.server:
        raise RecipeError(f"{base.name} is a server. It learns from the memory's examples instead.")
    if not (pairs := _shared(wanted, base)):
        own = pair_names(base.manifest.pairs)
        raise RecipeError(
            f"{base.name} is for {own}, not {pair_names(wanted)}. Name one with --from."
        )
    return replace(base, manifest=replace(base.manifest, pairs=pairs))


def _shared(pairs: tuple[Pair, ...], entry: Entry) -> tuple[Pair, ...]:
    own = entry.manifest.pairs
    return tuple(pair for pair in pairs if pair in own)


def _tuned(
    plan: Plan, base: Entry, train: list[Row], replay: list[Row], languages: Pair, run: Path
) -> Path:
    varieties = (name for name in plan.use.legal_systems if name in base.manifest.varieties)
    return tune(
        base,
        train,
        replay,
        languages=languages,
        variety=next(varieties, None),
        tokens=plan.tokens,
        run=run,
        threads=plan.threads,
    )


def _install(catalogue: Catalogue, folder: Path, base: Entry, name: str, use: Use) -> None:
    with catalogue.staging() as staged:
        shutil.copytree(folder, staged, dirs_exist_ok=True)
        catalogue.install(staged, replace(base.manifest, **asdict(use), name=name))
