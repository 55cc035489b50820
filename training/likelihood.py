"""How likely a model finds given translations: a measure of their quality with no reference."""

from collections.abc import Sequence
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import fmean

from engines.base import EngineError, Task
from engines.catalogue import Catalogue, Entry
from engines.device import Hardware
from engines.loading import load_engine
from engines.manifest import FILE_NAME, Manifest, Pair, pair_names
from engines.neural import NeuralEngine
from engines.routing import NoEngineError, Router

_ROWS_AT_ONCE = 200
_NOTHING_WRITTEN = -20.0


def find_engine(engine: str, home: Path) -> Entry:
    """From a folder that `termbound train` wrote, or by its name."""
    if Path(engine, FILE_NAME).is_file():
        return Entry(Path(engine), Manifest.read(Path(engine)), "0")
    try:
        return Router(Catalogue(home / "engines").entries()).named(engine)
    except NoEngineError as error:
        raise EngineError(f"{error} It is neither such a name nor an engine's folder.") from error


def directions(entry: Entry, pair: Pair) -> list[tuple[int, Pair]]:
    """The side of a row that the engine can read, each with the pair as the engine names it."""
    found = []
    for side, (source, target) in enumerate((pair, pair[::-1])):
        try:
            [[leg]] = Router([entry]).ways(source, target, name=entry.name)
        except (NoEngineError, ValueError):  # the latter for a way through the pivot
            continue
        found.append((side, leg.pair))
    return [] if entry.manifest.server else found


def likelihoods(
    entry: Entry, pair: Pair, rows: Sequence[Sequence[str]], *, cores: int = 1
) -> list[float]:
    """Each row's mean log probability of a piece, over the directions that the engine has."""
    if not (ways := directions(entry, pair)):
        raise EngineError(f"{entry.name} is no model for {pair_names((pair,))} or the reverse.")
    by_length = sorted(range(len(rows)), key=lambda index: len(rows[index][0]))
    means: list[list[float]] = [[] for _ in rows]
    with closing(load_engine(entry, Hardware(cores=cores))) as engine:
        assert isinstance(engine, NeuralEngine)
        for (side, (source, target)), first in product(ways, range(0, len(rows), _ROWS_AT_ONCE)):
            some = by_length[first : first + _ROWS_AT_ONCE]
            texts = [[" ".join(text.split()) for text in rows[index]] for index in some]
            tasks = [Task(text=row[side], source=source, target=target) for row in texts]
            scores = engine.score(tasks, [row[1 - side] for row in texts])
            for index, pieces in zip(some, scores, strict=True):
                means[index].append(fmean(pieces or [_NOTHING_WRITTEN]))
    return list(map(fmean, means))
