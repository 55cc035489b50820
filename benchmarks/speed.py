"""Speed beside LibreTranslate and bare CTranslate2, on the same weights and sentences.

Termbound has its glossary, checks and log on and its cache off. Contenders take turns, round by
round, and each figure is the median of its rounds. The peer and the bare model run in several
configurations, and each ratio is against the best of them. The last line is JSON.

usage: python -m benchmarks.speed [--sentences FILE] [--rounds N] [--scale SHARE]
"""

import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks import contenders
from benchmarks.contenders import CORES, PAIR, Bare, Server
from benchmarks.quality import read_table
from glossaries.language_data import load_word_lists
from translation.segmentation import Segmenter

Row = tuple[str, str]

_DEFAULT_SENTENCES = Path(__file__).parents[1] / "training/recipes/legal-it-de/administration.tsv"
_LONGEST = 700  # characters: the peer fails on a sentence longer than the model can read
_CLIENTS = 16
_ROWS_A_ROUND = {"single": 100, "concurrent": 640, "document": 260, "check": 1000}
_PAIRS_A_CHECK = 250
_BARE_BATCHES = (16, 32, 64)
_GREEDY = {"beam_size": 1, "inter_threads": CORES, "intra_threads": 1}
_PEERS = {
    "peer, greedy": _GREEDY | {"threads": 4},
    "peer, large batches": _GREEDY | {"threads": 4, "batch_size": 1024},
    "peer, 16 threads": _GREEDY | {"threads": 16, "batch_size": 1024},
    "peer, one replica": {"beam_size": 1, "threads": 4, "batch_size": 1024},
}
_OURS = "termbound"

sentences_option = click.option(
    "--sentences",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=_DEFAULT_SENTENCES,
    help="A TSV file with the columns `it` and `de`. The default is some of the model's own"
    " training text, which needs fewer second tries than unseen text does.",
)


def read_rows(path: Path) -> list[Row]:
    """Distinct, or Termbound would translate a repeated one only once."""
    rows = {row["it"]: row["de"] for row in read_table(path) if len(row["it"]) <= _LONGEST}
    return random.Random(0).sample(list(rows.items()), len(rows))


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def one_by_one(server: Server, texts: Iterator[str]) -> list[float]:
    with server.connected():
        return [timed(server.translate, text) for text in texts]


def single(server: Server, texts: Sequence[str]) -> float:
    return 1000 * median(one_by_one(server, iter(texts)))


def concurrent(server: Server, texts: Sequence[str]) -> float:
    with ThreadPoolExecutor(_CLIENTS) as clients:
        answered = partial(clients.map, partial(one_by_one, server), [iter(texts)] * _CLIENTS)
        return len(texts) / timed(lambda: list(answered()))


def document(server: Server, texts: Sequence[str]) -> float:
    return len(texts) / one_by_one(server, iter(["\n".join(texts)]))[0]


def check(server: Server, rows: Sequence[Row]) -> float:
    seconds = 0.0
    with server.connected():
        for start in range(0, len(rows), _PAIRS_A_CHECK):
            sources, targets = zip(*rows[start : start + _PAIRS_A_CHECK], strict=True)
            body = {"source_text": sources, "target_text": targets, **PAIR}
            seconds += timed(server.post, "/v1/check", body)
    return len(rows) / seconds


def run_round(
    servers: dict[str, Server], bare: Bare, rows: dict[str, list[Row]]
) -> Iterator[tuple[str, str, float]]:
    """The document never follows itself: the peer remembers its last request's paragraphs."""
    texts = {test: [source for source, _ in some] for test, some in rows.items()}
    for test in (single, concurrent, document):
        for name, server in servers.items():
            yield name, test.__name__, test(server, texts[test.__name__])
    segmenter = Segmenter("it", load_word_lists()["it"])
    sentences = [span.text for text in texts["document"] for span in segmenter.sentences(text)]
    for size in _BARE_BATCHES:
        seconds = timed(bare.translate, sentences, size)
        yield f"bare, batches of {size}", "document", len(texts["document"]) / seconds
    yield _OURS, "check", check(servers[_OURS], rows["check"])


def measure(
    servers: dict[str, Server], rows: list[Row], rounds: int, scale: float
) -> dict[str, dict[str, float]]:
    bare, supply = Bare(), cycle(rows)
    sample = [rows[-1][0]]
    click.echo(f"{'source':22}{sample[0]}\n{'bare':22}{bare.translate(sample, 1)[0]}")
    for name, server in servers.items():
        concurrent(server, [source for source, _ in rows[-2 * _CLIENTS :]])
        with server.connected():
            click.echo(f"{name:22}{server.translate(sample[0])}")
    sizes = {test: max(1, round(size * scale)) for test, size in _ROWS_A_ROUND.items()}
    sizes["document"] = min(sizes["document"], len(rows))
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(rounds):
        taken = {test: list(islice(supply, size)) for test, size in sizes.items()}
        for name, test, figure in run_round(servers, bare, taken):
            figures[name][test].append(figure)
    return {
        name: {test: median(values) for test, values in tests.items()}
        for name, tests in figures.items()
    }


def ratios(figures: dict[str, dict[str, float]]) -> dict[str, float]:
    """Above 1, Termbound is faster."""

    def rivals(kind: str, test: str) -> list[float]:
        return [tests[test] for name, tests in figures.items() if name.startswith(kind)]

    ours = figures[_OURS]
    return {
        "concurrent_vs_peer": ours["concurrent"] / max(rivals("peer", "concurrent")),
        "document_vs_peer": ours["document"] / max(rivals("peer", "document")),
        "document_vs_bare": ours["document"] / max(rivals("bare", "document")),
        "single_vs_peer": min(rivals("peer", "single")) / ours["single"],
    }


def show(figures: dict[str, dict[str, float]]) -> None:
    headings = {
        "concurrent": f"{_CLIENTS} clients, rows/s",
        "document": "one text, rows/s",
        "single": "one client, ms",
    }
    click.echo("\n" + " " * 22 + "".join(f"{heading:>20}" for heading in headings.values()))
    for name, tests in figures.items():
        cells = (f"{tests[test]:20.1f}" if test in tests else " " * 20 for test in headings)
        click.echo(f"{name:22}{''.join(cells)}")


@click.command(help=__doc__)
@sentences_option
@click.option("--rounds", default=3, type=click.IntRange(1), show_default=True)
@click.option("--scale", default=1.0, show_default=True, help="Of the rows in each test.")
@click.option("--untuned", is_flag=True, help="Also run the peer at its own, slow defaults.")
def main(sentences: Path, rounds: int, scale: float, untuned: bool) -> None:
    rows = read_rows(sentences)
    peers = _PEERS | ({"peer, its defaults": {"threads": 4}} if untuned else {})
    with ExitStack() as running:
        folder = Path(running.enter_context(TemporaryDirectory()))
        contenders.prepare_peer(folder)
        servers, start = {}, time.perf_counter()
        ours = servers[_OURS] = running.enter_context(contenders.termbound(folder))
        ready_seconds = time.perf_counter() - start
        for name, options in peers.items():
            servers[name] = running.enter_context(contenders.libretranslate(folder, **options))
        figures = measure(servers, rows, rounds, scale)
        summary = ratios(figures) | {
            "check_pairs_per_second": figures[_OURS]["check"],
            "ready_seconds": ready_seconds,
            "resident_megabytes": ours.resident_megabytes(),
        }
    show(figures)
    click.echo(json.dumps({name: round(value, 2) for name, value in summary.items()}))


if __name__ == "__main__":
    main()
