"""Seconds for each feature through each interface, at a usual size and at ten times that.

It starts a server of its own, without the cache. The features run in the order shown, so the audit
queries meet the log that the translations left, and the last rows a full memory and glossary.

usage: python -m benchmarks.interfaces [--sentences FILE]
"""

import html
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import docx
import requests

from benchmarks import contenders
from benchmarks.contenders import COMMAND, PAIR
from benchmarks.large_glossary import table
from benchmarks.speed import Row, read_rows, sentences_option, timed

_PARAGRAPHS, _ENTRIES = 30, 2000
_SIZES = (1, 10)

Feature = tuple[str, Callable[[], object]]


class Client:
    def __init__(self, url: str, home: Path) -> None:
        self._url, self._home = url, home
        self._session = requests.Session()
        key = self.command("keys", "create", "bench", "--role", "admin")
        self._session.headers["Authorization"] = f"Bearer {key.strip()}"

    def send(self, method: str, path: str, **request: Any) -> requests.Response:
        response = self._session.request(method, self._url + path, **request)
        response.raise_for_status()
        return response

    def command(self, *arguments: str) -> str:
        environment = os.environ | {"TERMBOUND_HOME": str(self._home)}
        ran = subprocess.run([COMMAND, *arguments], env=environment, capture_output=True, text=True)
        if ran.returncode not in (0, 3):  # 3: flagged
            raise click.ClickException(ran.stderr)
        return ran.stdout

    def document(self, content: bytes, **options: str) -> None:
        upload = {"files": {"file": ("text.docx", content)}, "data": PAIR | options}
        job = f"/v1/documents/{self.send('POST', '/v1/documents', **upload).json()['id']}"
        while self.send("GET", job).json()["status"] in ("queued", "running"):
            time.sleep(0.05)
        self.send("GET", f"{job}/file")


def on_text(client: Client, rows: list[Row]) -> Iterator[Feature]:
    post = partial(client.send, "POST")
    sources, targets = ([row[side] for row in rows] for side in (0, 1))
    text, translation = "\n".join(sources), "\n".join(targets)
    both = PAIR | {"source_text": text, "target_text": translation}
    page = "".join(f"<p><b>{html.escape(one).replace(' ', '</b> ', 1)}</p>" for one in sources)
    word = _word_file(sources)
    yield "JSON, text", partial(post, "/v1/translate", json=PAIR | {"text": text})
    markup = PAIR | {"text": page, "format": "html"}
    yield "JSON, HTML", partial(post, "/v1/translate", json=markup)
    yield "JSON, check", partial(post, "/v1/check", json=both)
    yield "Form, translate", partial(post, "/", data=PAIR | {"source_text": text})
    yield "Form, check", partial(post, "/check", data=both)
    deepl = {"text": [text], "source_lang": "IT", "target_lang": "DE"}
    yield "DeepL protocol", partial(post, "/v2/translate", json=deepl)
    yield "LibreTranslate protocol", partial(post, "/translate", json=PAIR | {"q": text})
    yield "Word file", partial(client.document, word)
    columns = {"layout": "columns", "comments": "true"}
    yield "Word file, columns and comments", partial(client.document, word, **columns)
    yield "Command, translate", partial(client.command, "translate", "-t", "de", text)
    check = partial(client.command, "check", "-t", "de", "--original", text, translation)
    yield "Command, check", check


def on_log(client: Client) -> Iterator[Feature]:
    get = partial(client.send, "GET")
    yield "Audit, search", partial(get, "/v1/violations?kind=gender_exclusive")
    yield "Audit, page", partial(get, "/audit")
    yield "Audit, trends", partial(get, "/audit/trends")
    yield "Audit, XLSX export", partial(get, "/v1/violations?format=xlsx")
    yield "Command, audit verify", partial(client.command, "audit", "verify")


def on_data(client: Client, rows: list[Row], entries: int) -> Iterator[Feature]:
    address = "/v1/glossaries/bench"
    terms = table([{"it": source, "de": target} for source, target in rows], entries)
    put = partial(client.send, "PUT")
    yield "Glossary, TSV import", partial(put, address, files={"file": ("terms.tsv", terms)})
    for kind in ("tbx", "xlsx"):
        export = partial(client.send, "GET", f"{address}/export?format={kind}")
        yield f"Glossary, {kind.upper()} export", export
        files = {"file": (f"terms.{kind}", export().content)}
        yield f"Glossary, {kind.upper()} import", partial(put, f"{address}-{kind}", files=files)
        client.send("DELETE", f"{address}-{kind}")
    yield "Glossary, page", partial(client.send, "GET", "/glossaries/bench")
    yield "Glossary, search", partial(client.send, "GET", "/terms?q=contratto")
    post = partial(client.send, "POST")
    files = {"file": ("memory.tmx", _tmx(rows, entries))}
    yield "Memory, import", partial(post, "/v1/memory/imports", files=files)
    yield "Memory, export", partial(client.send, "GET", "/v1/memory/export")
    text = "\n".join(source for source, _ in rows[:_PARAGRAPHS])
    yield "Memory, near matches", partial(post, "/v1/memory/matches", json=PAIR | {"text": text})
    yield "Form, with all that stored", partial(post, "/", data=PAIR | {"source_text": text})
    client.send("DELETE", address)


def _word_file(paragraphs: list[str]) -> bytes:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(content := BytesIO())
    return content.getvalue()


def _tmx(rows: list[Row], count: int) -> str:
    units = (
        "".join(
            f'<tuv xml:lang="{language}"><seg>{html.escape(text)} ({number})</seg></tuv>'
            for language, text in zip(PAIR.values(), row, strict=True)
        )
        for number, row in enumerate(islice(cycle(rows), count))
    )
    return f'<tmx version="1.4"><body><tu>{"</tu><tu>".join(units)}</tu></body></tmx>'


def measure(rows: list[Row], size: int) -> Iterator[tuple[str, float]]:
    with TemporaryDirectory() as folder, contenders.termbound(Path(folder)) as server:
        client = Client(server.url, Path(folder) / "home")
        for features in (
            on_text(client, rows[: size * _PARAGRAPHS]),
            on_log(client),
            on_data(client, rows, size * _ENTRIES),
        ):
            yield from ((name, timed(action)) for name, action in features)


@click.command(help=__doc__)
@sentences_option
def main(sentences: Path) -> None:
    rows = read_rows(sentences)
    usual, large = (dict(measure(rows, size)) for size in _SIZES)
    click.echo(f"{_PARAGRAPHS} paragraphs or {_ENTRIES} entries, and ten times as many:")
    for name, seconds in usual.items():
        click.echo(f"{name:34}{seconds:7.2f}{large[name]:7.2f}")


if __name__ == "__main__":
    main()
