from contextlib import closing

import pytest
from click.testing import CliRunner

from cli.keys import keys
from storage.database import Database
from storage.keys import Defaults, Keys, OnFlagged, Role


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path))
    with closing(Database(tmp_path)) as database:
        yield Keys(database)


def run(line):
    return CliRunner(catch_exceptions=False).invoke(keys, line)


def test_a_key_is_printed_alone_and_stored_only_as_a_hash(store, tmp_path):
    [secret] = run(
        "create cms --role auditor --role terminologist --legal-system AT"
        " --person sindaco=woman --on-flagged refuse"
    ).output.splitlines()
    key = store.with_secret(secret)
    assert key.roles == {Role.AUDITOR, Role.TERMINOLOGIST}
    assert key.defaults == Defaults(
        legal_system="AT", people=(("sindaco", "woman"),), on_flagged=OnFlagged.REFUSE
    )
    assert not any(secret[3:].encode() in path.read_bytes() for path in tmp_path.iterdir())
    assert "AT, sindaco=woman" in run("list").stdout


def test_revoking_holds_at_once_and_frees_the_name(store):
    secret = run("create '[cms]' --role translator").stdout.strip()
    assert "in use" in run("create '[cms]' --role admin").stderr
    assert run("revoke '[cms]'").exit_code == 0
    assert store.with_secret(secret) is None
    assert run("create '[cms]' --role admin").exit_code == 0
    assert run("list").stdout.count("[cms]") == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("revoke nobody", "No key named"),
        ("create '' --role admin", "printable"),
        ("create local --role admin", "without a key"),
        ("create cms --role admin --person sindaco", "OFFICE=WHO"),
    ],
)
def test_bad_input_names_its_cause(store, line, cause):
    assert cause in run(line).stderr
    assert store.all() == []
