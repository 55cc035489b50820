"""What a glossary of 50,000 concepts costs, beside one of 500.

usage: python -m benchmarks.large_glossary KEY [URL]

KEY is a terminologist's. The glossary is imported, so use a server that is there for measuring.
"""

import random
import time
from collections.abc import Callable
from functools import partial

import click
import requests

from benchmarks.quality import post, read_table
from training.recipe import SHIPPED_RECIPES

_PAIRS = 1000


def table(rows: list[dict[str, str]], concepts: int) -> str:
    """Terms of two real words, so that they often begin to match."""
    rng = random.Random(0)
    words = {
        language: sorted({w for row in rows for w in row[language].split() if w.isalpha()})
        for language in ("it", "de")
    }
    lines = (
        f"c{number}\t{language}\t{' '.join(rng.sample(choice, 2))}\n"
        for number in range(concepts)
        for language, choice in words.items()
    )
    return "concept\tlanguage\tterm\n" + "".join(lines)


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


@click.command(help=__doc__)
@click.argument("key")
@click.argument("url", default="http://127.0.0.1:8000")
def main(key: str, url: str) -> None:
    rows = read_table(SHIPPED_RECIPES / "legal-it-de" / "administration.tsv")
    session, address = requests.Session(), f"{url}/v1/glossaries/large"
    session.headers["Authorization"] = f"Bearer {key}"
    session.hooks["response"].append(lambda response, **_: response.raise_for_status())

    def check(count: int) -> None:
        sources, targets = ([row[side] for row in rows[:count]] for side in ("it", "de"))
        post(f"{url}/v1/check", source_text=sources, target_text=targets, source="it", target="de")

    for concepts in (500, 50_000):
        files = {"file": ("large.tsv", table(rows, concepts))}
        importing = seconds(partial(session.put, address, files=files))
        first = seconds(partial(check, 1))
        checking = min(seconds(partial(check, _PAIRS)) for _ in range(4))
        terms = [{"language": "it", "text": "atto nuovo"}, {"language": "de", "text": "Neuakt"}]
        editing = seconds(partial(session.put, f"{address}/concepts/c1", json={"terms": terms}))
        after = seconds(partial(check, 1))
        print(
            f"{concepts} concepts: import {importing:.2f} s, first request {first:.2f} s, "
            f"{_PAIRS} checks {checking:.2f} s, edit {editing:.3f} s, next request {after:.3f} s"
        )
    session.delete(address)


if __name__ == "__main__":
    main()
