import pytest
from click.testing import CliRunner

from cli.main import termbound
from tests.translation.formats.office_files import paragraph, word_file

ORIGINAL = "Si applica il contratto collettivo."
RIGHT, WRONG = "Es gilt der Kollektivvertrag.", "Es gilt der Tarifvertrag."


@pytest.fixture
def check(tmp_path):
    runner = CliRunner(env={"TERMBOUND_HOME": str(tmp_path / "home")}, catch_exceptions=False)
    return lambda *words, **more: runner.invoke(termbound, ["check", "-t", "de", *words], **more)


def test_a_clean_translation_passes_in_silence(check):
    result = check("--original", ORIGINAL, RIGHT)
    assert (result.exit_code, result.output) == (0, "")


def test_an_error_is_shown_without_control_characters_and_exits_with_3(check):
    result = check("--original", ORIGINAL, input=WRONG.replace("gilt", "gilt\a"))
    assert result.exit_code == 3
    assert "foreign_term (error)" in result.stderr and "→ Kollektivvertrag" in result.stderr
    assert f"  < {ORIGINAL}\n  > {WRONG}\n" in result.stderr


def test_a_warning_fails_only_a_strict_check(check):
    words = ["--original", "Il richiedente firma.", "Der Antragsteller unterschreibt."]
    assert [check(*words, *more).exit_code for more in ([], ["--strict"])] == [0, 3]


def test_a_file_is_checked_against_another(check, tmp_path):
    (original := tmp_path / "it.docx").write_bytes(word_file(paragraph(ORIGINAL)))
    (translation := tmp_path / "de.html").write_text(f"<p>{WRONG}</p>")
    result = check("--original", str(original), str(translation))
    assert result.exit_code == 3 and "de.html: flagged" in result.stderr
    assert check("--original", ORIGINAL, str(translation)).exit_code == 2
