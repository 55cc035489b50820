import os
from contextlib import closing

import pytest

from storage.database import Database
from storage.keys import Defaults
from storage.memory import Memory, MemoryUnit

# The memory answers these whatever the model would say: one rightly, one with another number.
REMEMBERED = {
    "La tassa è di 10 euro.": "Die Gebühr beträgt 10 Euro.",
    "La spesa è di 30 euro.": "Die Ausgabe beträgt 40 Euro.",
}


@pytest.fixture(scope="session")
def server(serving, tmp_path_factory):
    home = tmp_path_factory.mktemp("compatible") / "home"
    with closing(Database(home)) as database:
        Memory(database).add(
            MemoryUnit(texts={"it": source, "de": target}, legal_system="IT-BZ")
            for source, target in REMEMBERED.items()
        )
    with serving(home) as running:
        yield running


@pytest.fixture
def key_name():
    return f"cms-{os.urandom(4).hex()}"


@pytest.fixture
def new_key(server):
    def new_key(name=None, **defaults):
        headers = server.bearer("translator", name=name, defaults=Defaults(**defaults))
        return headers["Authorization"].split()[1]

    return new_key
