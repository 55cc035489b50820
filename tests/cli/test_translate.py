import json
from pathlib import Path

import docx
import pytest
from click.testing import CliRunner

from cli.main import termbound
from tests.translation.formats.office_files import paragraph, word_file

SENTENCE = "La Giunta provinciale approva il piano."


@pytest.fixture
def translate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = CliRunner(env={"TERMBOUND_HOME": str(tmp_path / "home")}, catch_exceptions=False)
    return lambda *words, **more: runner.invoke(
        termbound, ["translate", "-t", "de", *words], **more
    )


def test_a_text_comes_from_the_arguments_or_from_standard_input(translate):
    given = translate("--term", "piano=Masterplan", *SENTENCE.split())
    piped = translate("--term", "piano=Masterplan", input=f"{SENTENCE}\n".encode("utf-16"))
    assert "Landesregierung" in given.stdout and "Masterplan" in given.stdout
    assert (piped.stdout, piped.exit_code) == (given.stdout, given.exit_code)


def test_html_as_json(translate):
    [one] = json.loads(translate("--html", "--json", f"<p>{SENTENCE}</p>").stdout)["translations"]
    assert one["text"].startswith("<p>") and one["terms"][0]["target"]["text"] == "Landesregierung"


def test_a_bad_file_fails_the_command_but_not_the_other_files(translate):
    Path("a b.docx").write_bytes(word_file(paragraph(SENTENCE)))
    Path("bad.pdf").write_bytes(b"%PDF")
    result = translate("bad.pdf", "missing.docx", "a b.docx", "--layout", "columns")
    assert result.exit_code == 1
    assert "bad.pdf: The file's name must end in" in result.stderr
    assert "Cannot read missing.docx" in result.stderr
    assert "Landesregierung" in docx.Document("a b.de.docx").tables[0].cell(0, 1).text


def test_no_file_is_replaced_unasked_and_the_original_never(translate):
    Path("a.txt").write_text(SENTENCE)
    (earlier := Path("a.de.txt")).write_text("Corrected by hand")
    assert "--force" in translate("a.txt").stderr
    assert translate("a.txt", "-o", "a.txt", "--force").exit_code == 1
    assert (Path("a.txt").read_text(), earlier.read_text()) == (SENTENCE, "Corrected by hand")
    translate("a.txt", "--force")
    assert "Landesregierung" in earlier.read_text()


def test_a_flagged_file_is_written_and_exits_with_3(translate):
    Path("a.txt").write_text("12345")
    result = translate("a.txt", "--json", "-o", "b.txt")
    assert (result.exit_code, json.loads(result.stdout)["report"]["verdict"]) == (3, "flagged")
    assert Path("b.txt").read_text() == "12345"


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--term", "piano", "Ciao"], 2, "SOURCE=TARGET"),
        (["--person", "sindaco=she", "Ciao"], 2, "woman, man, anyone"),
        (["-s", "klingonish", "Ciao"], 2, "BCP 47"),
        (["Ciao", "a.docx"], 2, "either a text or files"),
        (["--legal-system", "XY", "Ciao"], 1, "is unknown"),
    ],
)
def test_a_wrong_command_line_names_its_cause(translate, words, status, cause):
    result = translate(*words)
    assert (result.exit_code, result.stdout) == (status, "") and cause in result.stderr
