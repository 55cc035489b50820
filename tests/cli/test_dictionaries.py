from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import termbound

AFFIXES = "SET {}\nSFX A Y 1\nSFX A o i o\n"
WORDS = "3\ngiorno/A\nattività\nventi\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner(catch_exceptions=False).invoke(termbound, words)


def reported(text):
    lines = run("check", "-t", "it", text).stderr.splitlines()
    return [line.split("“")[1].split("”")[0] for line in lines if line.startswith("unknown_word")]


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO8859-1"])
def test_hunspell_inflects_and_a_word_list_adds_to_it(encoding):
    Path("it_IT.aff").write_text(AFFIXES.format(encoding), encoding=encoding)
    Path("it_IT.dic").write_text(WORDS, encoding=encoding)
    Path("custom.dic").write_text("divorzile\r\nperché\r\n", encoding="utf-16")
    text = "attività venti giorni divorzile perché šljivovica"
    run("dictionaries", "add", "it", "it_IT.dic")
    assert reported(text) == ["divorzile", "perché", "šljivovica"]
    run("dictionaries", "add", "Italian", "custom.dic")
    assert reported(text) == ["šljivovica"]
    assert "it.dic" in run("dictionaries", "list").stdout
    run("dictionaries", "remove", "it")
    assert reported(text) == []
    assert not list(Path("home/dictionaries").iterdir())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add it alone.dic", "Cannot read alone.aff"),
        ("add it rules.aff", "Name the .dic"),
        ("add it add-on.xpi", "unpack"),
        ("add it empty.txt", "holds no words"),
        ("add ../it words.txt", "no language tag"),
        ("remove it", "no dictionary for it"),
    ],
)
def test_a_mistake_is_named(line, cause):
    files = {"alone.dic": WORDS, "rules.aff": "", "add-on.xpi": "PK\3\4\0\0", "words.txt": "atto"}
    for name, content in (files | {"empty.txt": "\n"}).items():
        Path(name).write_text(content, encoding="utf-8")
    result = run("dictionaries", *line.split())
    assert result.exit_code == 1
    assert cause in result.stderr
