"""What holds when things go wrong, shown against real gunicorn."""

import json
import os
import resource
import signal
import sqlite3
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from io import BytesIO
from itertools import count
from threading import Event

import docx
import psutil
import pytest
import requests
from click.testing import CliRunner

from cli.main import termbound
from storage.database import FILE_NAME, Database
from storage.log import ViolationLog

PAIR = {"source": "it", "target": "de"}
TEXT = {"text": "Il contratto collettivo è in vigore.", **PAIR}
WRONG = {"source_text": "Vale 3 anni.", "target_text": "Es gilt 4 Jahre.", **PAIR}
SLOTS = 8


@pytest.fixture(scope="module")
def server(serving, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("reliability") / "home", max_requests=SLOTS) as running:
        yield running


def post(server, path, body, **options):
    return requests.post(server.url + path, json=body, timeout=120, **options)


def upload(server, filename, content, **options):
    files = {"file": (filename, content)}
    return requests.post(f"{server.url}/v1/documents", PAIR, files=files, timeout=120, **options)


def translated_file(server, job, **options):
    address = f"{server.url}/v1/documents/{job.json()['id']}"
    wait_until(lambda: requests.get(address, **options).json()["status"] in ("done", "failed"))
    (reply := requests.get(f"{address}/file", **options)).raise_for_status()
    return reply.content


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def worker(server):
    (only,) = psutil.Process(server.process.pid).children()
    return only


def violations_by_request(home):
    with closing(Database(home)) as database:
        ViolationLog(database, sentence_days=30).verify()
        db = database.read()
        found = Counter(request for (request,) in db.execute("SELECT request FROM violations"))
        return {id: found[id] for (id,) in db.execute("SELECT request FROM requests")}


@contextmanager
def load(server):
    """Gives the number of violations in each reply that has arrived, by the request's id."""
    received, stop = {}, Event()

    def client(path, body):
        with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            while not stop.is_set():
                reply = post(server, path, body).json()
                received[reply["id"]] = len(reply["translations"][0]["violations"])

    with ThreadPoolExecutor() as pool:
        calls = [("/v1/check", WRONG)] * 4 + [("/v1/translate", TEXT)] * 2
        clients = [pool.submit(client, *call) for call in calls]
        try:
            wait_until(lambda: len(received) > 60 or any(one.done() for one in clients))
            yield received
        finally:
            stop.set()
    for one in clients:
        one.result()
    assert sum(received.values()) > 0


@contextmanager
def half_sent(server, requests_at_once):
    """Requests that stay in flight until the function given is called; it returns the replies."""
    body = json.dumps(TEXT).encode()
    headers = {"Content-Type": "application/json", "Content-Length": len(body)}
    address = server.url.removeprefix("http://")
    connections = [HTTPConnection(address, timeout=120) for _ in range(requests_at_once)]

    def finish(rest=body[10:]):
        for connection in connections:
            connection.send(rest)
        return [connection.getresponse() for connection in connections]

    try:
        for connection in connections:
            connection.request("POST", "/v1/translate", body[:10], headers)
        admitted = f"termbound_requests_in_flight {requests_at_once}.0"
        wait_until(lambda: admitted in requests.get(f"{server.url}/metrics").text)
        yield finish
    finally:
        for connection in connections:
            connection.close()


def test_after_kill_9_every_violation_received_is_in_a_log_that_verifies(serving, tmp_path):
    with serving(tmp_path / "home") as server, load(server) as received:
        os.killpg(server.process.pid, signal.SIGKILL)
    assert received.items() <= violations_by_request(server.home).items()


def test_sigterm_finishes_requests_in_flight(serving, tmp_path):
    def is_stopping():
        return requests.get(f"{server.url}/health", timeout=1).headers["Connection"] == "close"

    with serving(tmp_path / "home") as server, half_sent(server, 2) as finish:
        server.process.terminate()
        with suppress(requests.RequestException):
            wait_until(is_stopping)
        ids = {json.load(reply)["id"] for reply in finish()}
        assert server.process.wait(60) == 0
    assert ids == violations_by_request(server.home).keys()


def test_overload_is_refused_with_retry_after_and_health_still_answers(server):
    with half_sent(server, SLOTS) as finish:
        with ThreadPoolExecutor(60) as pool:
            refused = list(pool.map(lambda _: post(server, "/v1/translate", TEXT), range(60)))
        assert {(one.status_code, one.headers["Retry-After"]) for one in refused} == {(503, "2")}
        assert requests.get(f"{server.url}/health").ok
        assert [reply.status for reply in finish()] == [200] * SLOTS
    assert post(server, "/v1/translate", TEXT).ok


@pytest.mark.full
def test_a_client_that_falls_silent_gives_up_its_place(server):
    with half_sent(server, 1) as finish:
        assert [reply.status for reply in finish(b"")] == [400]


def test_a_bad_sentence_does_not_fail_its_batch(server):
    bad = ["a" * 3000, "\0\ufffc⟦⟪①", "😀 " * 300, "di " * 400, "<de></s>"]
    bodies = [TEXT | {"text": [sentence, TEXT["text"]]} for sentence in bad]
    with ThreadPoolExecutor(len(bodies)) as pool:
        for reply in pool.map(lambda body: post(server, "/v1/translate", body), bodies):
            assert "Kollektivvertrag" in reply.json()["translations"][1]["text"]


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.home / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "locked"


@contextmanager
def full_disk(server):
    """A limit on the size of files makes the system refuse writes, as a full disk does."""
    before = worker(server).rlimit(resource.RLIMIT_FSIZE)
    worker(server).rlimit(resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield "full"
    finally:
        worker(server).rlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("trouble", [full_disk, locked_database])
def test_what_cannot_be_logged_is_not_delivered(server, trouble):
    before = violations_by_request(server.home)
    with trouble(server) as cause:
        reply = post(server, "/v1/translate", TEXT)
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert cause in reply.json()["detail"]
    recovered = post(server, "/v1/translate", TEXT).json()
    assert violations_by_request(server.home).keys() - before.keys() == {recovered["id"]}


def test_what_is_past_a_limit_is_refused(server):
    assert post(server, "/v1/translate", TEXT | {"text": "a " * 300_000}).status_code == 413
    nested = post(server, "/v1/translate", TEXT | {"text": "<div>" * 20_000, "format": "html"})
    assert nested.status_code == 422

    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=60)) as connection:
        headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": 10**9}
        connection.request("POST", "/v1/documents", b"", headers)
        assert connection.getresponse().status == 413  # though the body never came

    docx.Document().save(data := BytesIO())
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/media/large.bin", b"0")
        archive.getinfo("word/media/large.bin").file_size = 4 * 10**9
    unpacked = upload(server, "large.docx", data.getvalue())
    assert unpacked.status_code == 422
    assert "unpack" in unpacked.json()["detail"]


def test_xml_entities_are_never_resolved(server, tmp_path):
    (private := tmp_path / "private.txt").write_text("0815")
    doctype = f'<!DOCTYPE xliff [<!ENTITY own SYSTEM "{private.as_uri()}">]>'
    xliff = f"""{doctype}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
        <file source-language="it"><body><trans-unit id="1"><source>La tassa &own;</source>
        </trans-unit></body></file></xliff>"""
    job = upload(server, "a.xlf", xliff)
    assert job.status_code == 422
    assert "entit" in job.json()["detail"]
    body = {"text": f"{doctype}<a>La tassa &own;</a>", "target_lang": "DE", "tag_handling": "xml"}
    (translation,) = post(server, "/v2/translate", body).json()["translations"]
    assert "&own;" in translation["text"]
    assert "0815" not in translation["text"].partition("<a>")[2]


def test_a_backup_of_a_running_server_restores_whole(server, serving, tmp_path):
    admin = {"headers": server.bearer("admin")}
    terms = {"file": ("terms.csv", "it,de\nufficio lunare,Mondamt\n")}
    requests.put(f"{server.url}/v1/glossaries/own", files=terms, **admin).raise_for_status()
    job = upload(server, "a.txt", TEXT["text"], **admin)
    content = translated_file(server, job, **admin)
    with load(server) as received:
        before = dict(received)
        arguments = ["backup", str(tmp_path / "copy")]
        done = CliRunner().invoke(termbound, arguments, env={"TERMBOUND_HOME": str(server.home)})
    assert done.exit_code == 0
    assert before.items() <= violations_by_request(tmp_path / "copy").items()
    with serving(tmp_path / "copy") as restored:
        assert translated_file(restored, job, **admin) == content
        assert "Mondamt" in requests.get(f"{restored.url}/v1/glossaries/own/concepts", **admin).text


@pytest.mark.full
def test_a_word_file_of_300_pages_is_translated(server):
    """Its paragraphs repeat, which spares the model but nothing that has a limit."""
    document = docx.Document()
    for number in range(3000):
        paragraph = document.add_paragraph(f"La domanda è presentata entro {number % 50} giorni. ")
        paragraph.add_run(TEXT["text"]).bold = True
        paragraph.add_run(" La Giunta provinciale approva il bilancio del Comune." * 4)
    document.save(data := BytesIO())
    job = upload(server, "long.docx", data.getvalue())
    assert job.json()["characters"] > 300 * 2900
    paragraphs = docx.Document(BytesIO(translated_file(server, job))).paragraphs
    assert sum("Kollektivvertrag" in paragraph.text for paragraph in paragraphs) == 3000


@pytest.mark.full
def test_memory_is_level_over_20000_requests(serving, tmp_path):
    """No two texts are alike, but their words recur: the caches of words hold 100,000 each."""
    numbers = count()

    def client(requests_each):
        with closing(HTTPConnection(server.url.removeprefix("http://"))) as connection:
            for _ in range(requests_each):
                euros, cents = divmod(number := next(numbers), 150)
                source = f"La tassa è di {euros} euro e {cents} centesimi."
                path, body = "/v1/check", WRONG | {"source_text": source}
                if number % 10 == 0:
                    path, body = "/v1/translate", TEXT | {"text": source}
                headers = {"Content-Type": "application/json"}
                connection.request("POST", path, json.dumps(body), headers)
                assert "id" in json.load(connection.getresponse())

    def megabytes_after(total):
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(client, [total // 8] * 8))
        return worker(server).memory_info().rss / 1e6

    with serving(tmp_path / "home", cache_sentences=200) as server:
        warm = megabytes_after(5000)
        assert megabytes_after(15_000) - warm < 10
