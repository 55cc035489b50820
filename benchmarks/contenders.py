"""Termbound, LibreTranslate and bare CTranslate2, each on the bundled model's weights."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import click
import ctranslate2
import orjson
import psutil
import spacy
from sentencepiece import SentencePieceProcessor

from engines.catalogue import BUNDLED
from engines.notation import tag

PEER = ("libretranslate==1.9.6", "spacy")
CORES = os.cpu_count() or 1
COMMAND = str(Path(sys.executable).with_name("termbound"))
PAIR = {"source": "it", "target": "de"}

_PEER_ENVIRONMENT = Path(__file__).parents[1] / ".tools" / "libretranslate"
_LANGUAGES = {"it": "Italian", "de": "German"}
_POSITIONS = 255


class Server(ABC):
    """The same lean client for every server: it shares the cores with them."""

    def __init__(self, process: "subprocess.Popen[bytes]", port: int) -> None:
        self._process, self._port = process, port
        self.url = f"http://127.0.0.1:{port}"
        self._of_thread = threading.local()

    def post(self, path: str, body: Mapping[str, object]) -> Any:
        connection = self._of_thread.connection
        connection.request("POST", path, orjson.dumps(body), {"Content-Type": "application/json"})
        reply = connection.getresponse()
        if reply.status != 200:
            raise click.ClickException(f"{path} answered {reply.status}: {reply.read()[:300]!r}")
        return orjson.loads(reply.read())

    @contextmanager
    def connected(self) -> Iterator[None]:
        with closing(HTTPConnection("127.0.0.1", self._port)) as self._of_thread.connection:
            yield

    def wait_until_ready(self, log: Path) -> None:
        while self._process.poll() is None:
            with suppress(ConnectionError), self.connected():
                self._of_thread.connection.request("GET", "/health")
                if self._of_thread.connection.getresponse().status == 200:
                    return
            time.sleep(0.02)
        raise click.ClickException(f"A server did not start:\n{log.read_text()}")

    def resident_megabytes(self) -> float:
        first = psutil.Process(self._process.pid)
        return sum(one.memory_info().rss for one in (first, *first.children(recursive=True))) / 1e6

    @abstractmethod
    def translate(self, text: str) -> str: ...


class Termbound(Server):
    def translate(self, text: str) -> str:
        return str(self.post("/v1/translate", {"text": text, **PAIR})["translations"][0]["text"])


class LibreTranslate(Server):
    def translate(self, text: str) -> str:
        return str(self.post("/translate", {"q": text, **PAIR})["translatedText"])


class Bare:
    """Tokenising and one greedy pass, in batches of like length, with loops cut short."""

    def __init__(self) -> None:
        self._vocabulary = SentencePieceProcessor(str(BUNDLED / "sentencepiece.model"))
        self._model = ctranslate2.Translator(str(BUNDLED), inter_threads=CORES, intra_threads=1)

    def translate(self, sentences: Sequence[str], batch_size: int) -> list[str]:
        encoded = sorted(self._vocabulary.encode(list(sentences), out_type=str), key=len)[::-1]
        pending = []
        for start in range(0, len(encoded), batch_size):
            batch = [[tag(PAIR["target"]), *one] for one in encoded[start : start + batch_size]]
            pending += self._model.translate_batch(
                batch,
                beam_size=1,
                max_input_length=_POSITIONS,
                max_decoding_length=min(_POSITIONS, int(1.6 * len(batch[0])) + 16),
                asynchronous=True,
            )
        return [self._vocabulary.decode(one.result().hypotheses[0]) for one in pending]


@contextmanager
def termbound(folder: Path) -> Iterator[Server]:
    """At its defaults, but without the cache."""
    command = [COMMAND, "serve"]
    variables = {"TERMBOUND_HOME": str(folder / "home"), "TERMBOUND_CACHE_SENTENCES": "0"}
    with _serving(Termbound, command, variables, folder) as server:
        yield server


@contextmanager
def libretranslate(folder: Path, *, threads: int, **argos: int) -> Iterator[Server]:
    """`folder` has been through `prepare_peer`."""
    command = [str(_PEER_ENVIRONMENT / "bin" / "libretranslate"), "--host", "127.0.0.1"]
    command += ["--threads", str(threads), "--disable-files-translation"]
    variables = {f"XDG_{name}_HOME": str(folder) for name in ("DATA", "CACHE", "CONFIG")}
    variables |= {f"ARGOS_{name.upper()}": str(value) for name, value in argos.items()}
    variables["ARGOS_CHUNK_TYPE"] = "SPACY"
    with _serving(LibreTranslate, command, variables, folder) as server:
        yield server


def prepare_peer(folder: Path) -> None:
    """Installs it apart, on the same CTranslate2, and gives it all that it would download."""
    subprocess.run([sys.executable, "-m", "venv", _PEER_ENVIRONMENT], check=True)
    install = [str(_PEER_ENVIRONMENT / "bin" / "pip"), "--disable-pip-version-check", "install"]
    subprocess.run([*install, "-q", *PEER, f"ctranslate2=={ctranslate2.__version__}"], check=True)
    argos = folder / "argos-translate"
    (argos / "spacy" / "senter").mkdir(parents=True)
    (argos / "spacy" / "senter" / "model").touch()
    for source, target in (("it", "de"), ("de", "it")):
        _write_package(argos / "packages" / f"{source}_{target}", source, target)


def _write_package(package: Path, source: str, target: str) -> None:
    shutil.copytree(BUNDLED, package / "model")
    shutil.copy(BUNDLED / "sentencepiece.model", package)
    spacy.blank(source).to_disk(package / "spacy")
    # The model must be told its target language by a leading piece. CTranslate2 adds that as the
    # source's start token, so neither the peer's code nor the text sent to it is changed.
    config = json.loads((BUNDLED / "config.json").read_text())
    config |= {"add_source_bos": True, "bos_token": tag(target)}
    (package / "model" / "config.json").write_text(json.dumps(config))
    metadata = {"package_version": "1.0", "argos_version": "1.9"}
    metadata |= {"from_code": source, "from_name": _LANGUAGES[source]}
    metadata |= {"to_code": target, "to_name": _LANGUAGES[target]}
    (package / "metadata.json").write_text(json.dumps(metadata))


@contextmanager
def _serving(
    kind: type[Server], command: list[str], variables: dict[str, str], folder: Path
) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = ("TERMBOUND_", "ARGOS_", "LT_")
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(settings)}
    log = folder / f"{port}.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*command, "--port", str(port)],
            env=inherited | variables,
            cwd=folder,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            (server := kind(process, port)).wait_until_ready(log)
            yield server
        finally:
            process.terminate()
