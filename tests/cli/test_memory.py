import pytest
from click.testing import CliRunner

from cli.main import termbound

ITALIAN, GERMAN = "Il termine è di 30 giorni.", "Dafür sind 30 Tage Frist."


@pytest.fixture
def run(tmp_path):
    def run(*words, home="home", **more):
        runner = CliRunner(env={"TERMBOUND_HOME": str(tmp_path / home)}, catch_exceptions=False)
        return runner.invoke(termbound, words, **more)

    return run


def test_an_approved_sentence_is_found_moved_and_removed(run):
    run("memory", "approve", "-s", "it", "-t", "de", ITALIAN, GERMAN)
    found = run("memory", "search", "-t", "de", ITALIAN.replace("30", "60")).stdout
    unit, _, *texts = found.strip().split("\t")
    assert texts == [ITALIAN, GERMAN]

    exported = run("memory", "export").stdout_bytes
    assert "1 added" in run("memory", "import", "-", input=exported, home="other").stdout
    assert run("memory", "list", home="other").stdout == "IT-BZ\tde it\t1\n"
    assert run("translate", "-t", "de", ITALIAN, home="other").stdout == f"{GERMAN}\n"

    assert [run("memory", "remove", unit).exit_code for _ in range(2)] == [0, 1]


def test_a_bad_file_is_an_error_that_names_the_cause(run):
    result = run("memory", "import", "-", input="it;de")
    assert result.exit_code == 1 and "not well-formed XML" in result.stderr
