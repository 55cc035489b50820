"""How long the auditors' page takes on a large log.

usage: python -m benchmarks.log [VIOLATIONS]

The violations are made up from the sentences of the training recipe, and are written straight into
a temporary database, without valid hashes. The figures are CPU time.
"""

import json
import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
import sqlite_utils
from flask.testing import FlaskClient

from api.parts import part
from app import close_app, create_app
from settings import Settings
from storage import log_index
from storage.database import Database, timestamp
from storage.keys import Keys, Role
from terminology.violations import Kind

_PAIRS = Path(__file__).parents[1] / "training/recipes/legal-it-de/administration.tsv"
_DAYS, _CALLERS, _CONCEPTS = 28, 50, 2000
_RUNS = 5

_VIOLATION = """INSERT INTO violations (id, time, request, action, caller, source_language,
    target_language, legal_system, engine, glossary_version, kind, severity, concept, hash) VALUES
    (?, ?, ?, 'translate', ?, 'it', 'de', 'IT-BZ', 'e', 'g', ?, 'error', ?, hex(zeroblob(32)))"""


def violations(count: int) -> Iterator[tuple[Any, ...]]:
    chance, now, kinds = random.Random(1), datetime.now(UTC), list(Kind)
    for number in range(1, count + 1):
        moment = timestamp(now - timedelta(_DAYS * (1 - number / count)))
        caller, concept = chance.randrange(_CALLERS), int(_CONCEPTS ** chance.random())
        yield (
            number,
            moment,
            f"r{number // 3}",
            f"office{caller}",
            chance.choice(kinds),
            f"c{concept}",
        )


def fill(db: sqlite_utils.Database, count: int) -> None:
    pairs = [line.split("\t")[:2] for line in _PAIRS.read_text("utf-8").splitlines()[1:]]
    details = json.dumps({"source": None, "target": None, "expected": [], "message": "x" * 80})
    texts = ((n, *pairs[n % len(pairs)], details) for n in range(1, count + 1))
    db.conn.executemany(_VIOLATION, violations(count))
    db.conn.executemany("INSERT INTO violation_texts VALUES (?, '', ?, ?, ?)", texts)
    log_index.add(db, 1, count)


def addresses(count: int) -> list[str]:
    day = (datetime.now(UTC) - timedelta(_DAYS - 2)).date()
    queries = [
        "",
        "kind=foreign_term",
        f"kind=foreign_term&cursor={count // 100}",
        f"kind=foreign_term&caller=office7&since={day}&until={day}",
        "kind=foreign_term&caller=office7&concept=c1999&severity=error&review=open",
        "review=confirmed&severity=error",
        "q=domanda",
        'q="della domanda"&kind=omission',
        "q=Landes*",
        "q=de*",
    ]
    return [f"/audit?{query}" for query in queries]


def milliseconds(client: FlaskClient, address: str) -> float:
    start = time.process_time()
    if (status := client.get(address).status_code) != 200:
        raise click.ClickException(f"{address} answered {status}.")
    return 1000 * (time.process_time() - start)


@click.command(help=__doc__)
@click.argument("count", default=1_000_000)
def main(count: int) -> None:
    with TemporaryDirectory() as home:
        app = create_app(Settings(home=Path(home)))
        with app.app_context():
            part(Database).write(lambda db: fill(db, count))
            key = part(Keys).create("auditor", Role.AUDITOR)
        client = app.test_client()
        client.post("/signin", data={"key": key})
        for address in addresses(count):
            cpu = median(milliseconds(client, address) for _ in range(_RUNS))
            click.echo(f"{cpu:6.0f} ms  {address}")
        close_app(app)


if __name__ == "__main__":
    main()
