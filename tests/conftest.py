"""Real parts for every test: the bundled model, SQLite, the app, and gunicorn."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests
from hypothesis import settings as hypothesis_settings

from app import close_app, create_app
from settings import Settings
from storage.database import Database
from storage.keys import Keys, Role
from translation.service import Service

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

TERMBOUND = [sys.executable, "-c", "from cli.main import termbound; termbound()"]


@pytest.fixture(autouse=True)
def no_sentence_trips_the_pipeline(caplog):
    """In service such a sentence is flagged and the others go on; here it fails the test."""
    yield
    logged = (one for one in caplog.get_records("call") if one.name == "translation.drafting")
    assert not [one for one in logged if one.exc_info]


@pytest.fixture(scope="session")
def translator(tmp_path_factory):
    """Shared, so tests must not change its glossaries or memory."""
    with closing(Service(Settings(home=tmp_path_factory.mktemp("home")))) as service:
        yield service.translator


@pytest.fixture
def settings(tmp_path):
    """Override it to give `app` other settings."""
    return Settings(home=tmp_path / "home")


@pytest.fixture
def app(settings):
    app = create_app(settings)
    yield app
    close_app(app)


@pytest.fixture
def client(app):
    """Local, so it may translate without a key."""
    return app.test_client()


@pytest.fixture
def bearer(settings):
    """`bearer("auditor")` gives the headers of a new key with that role."""
    return lambda role, **options: _bearer(settings.home, role, **options)


def _bearer(home, role, *, name=None, defaults=None):
    with closing(Database(home)) as database:
        name = name or f"{role}-{os.urandom(3).hex()}"
        secret = Keys(database).create(name, Role(role), defaults=defaults)
    return {"Authorization": f"Bearer {secret}"}


@dataclass
class Server:
    url: str
    home: Path
    process: subprocess.Popen
    output: Path

    def bearer(self, role, **options):
        return _bearer(self.home, role, **options)


@contextmanager
def _serving(home, **variables):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home.mkdir(parents=True, exist_ok=True)
    named = {f"TERMBOUND_{name.upper()}": str(value) for name, value in variables.items()}
    output = home.with_name(f"server-{port}.log")
    with output.open("w") as log:
        process = subprocess.Popen(
            [*TERMBOUND, "serve", "--port", str(port)],
            env=os.environ | named | {"TERMBOUND_HOME": str(home)},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        server = Server(f"http://127.0.0.1:{port}", home, process, output)
        _wait_until_ready(server)
        yield server
    finally:
        process.terminate()
        process.wait()


def _wait_until_ready(server):
    while server.process.poll() is None:
        try:
            return requests.get(f"{server.url}/health", timeout=120).raise_for_status()
        except requests.ConnectionError:
            time.sleep(0.1)
    pytest.fail(server.output.read_text())


@pytest.fixture(scope="session")
def serving():
    """`with serving(home, open_access=True) as server:` runs `termbound serve`."""
    return _serving
