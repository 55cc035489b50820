import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from cli.audit import audit
from cli.backup import backup
from storage.database import Database
from storage.log import ViolationLog
from tests.storage.logged import finding, request


@pytest.fixture
def database(tmp_path):
    """Held open throughout, as by a running server."""
    with closing(Database(tmp_path / "home")) as database:
        ViolationLog(database, sentence_days=30).record(request(finding(), finding(concept="act")))
        yield database


@pytest.fixture
def run(database):
    def run(command, *arguments, home=database.path.parent):
        runner = CliRunner(env={"TERMBOUND_HOME": str(home)}, catch_exceptions=False)
        return runner.invoke(command, list(map(str, arguments)))

    return run


def test_verify_fails_naming_the_entry(database, run):
    assert run(audit, "verify", "--head", run(audit, "head").stdout).exit_code == 0
    database.write(lambda db: db.table("violations").update(2, {"severity": "warning"}))
    result = run(audit, "verify")
    assert (result.exit_code, result.stderr) == (1, "Error: Entry 2 (in violations) was altered.\n")


def test_a_mistyped_home_or_head_does_not_verify(run, tmp_path):
    assert "TERMBOUND_HOME" in run(audit, "verify", home=tmp_path / "typo").stderr
    assert run(audit, "verify", "--head", "").exit_code == 2


def test_export_takes_its_format_from_the_name(run, tmp_path):
    run(audit, "export", "--concept", "act", "-o", tmp_path / "log.jsonl")
    assert json.loads((tmp_path / "log.jsonl").read_text())["id"] == 3
    assert run(audit, "export").stdout.count("foreign_term") == 2


def test_erase(run):
    assert "of 0 violations" in run(audit, "erase").stdout
    assert "of 2 violations" in run(audit, "erase", "--older-than", 0).stdout
    assert "Rossi" not in run(audit, "export").stdout
    assert run(audit, "verify").exit_code == 0


def test_a_backup_is_a_whole_private_home(database, run, tmp_path):
    (folder := database.path.parent / "engines" / "own").mkdir(parents=True)
    (folder / "model.bin").write_bytes(b"weights")
    assert run(backup, copy := tmp_path / "backups" / "monday").exit_code == 0
    assert copy.stat().st_mode & 0o077 == 0
    assert (copy / "engines" / "own" / "model.bin").read_bytes() == b"weights"
    assert run(audit, "verify", home=copy).stdout == run(audit, "verify").stdout
    assert (
        run(audit, "export", "--search", "Rossi", home=copy).stdout == run(audit, "export").stdout
    )


def test_a_backup_overwrites_nothing_and_does_not_copy_itself(database, run, tmp_path):
    assert "not an empty folder" in run(backup, tmp_path).stderr
    assert "inside" in run(backup, database.path.parent / "copy").stderr
