import json
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from cli.main import termbound
from storage.database import Database
from storage.memory import Memory

FILES = {
    "source": [
        "Il contratto collettivo si applica alle lavoratrici e ai lavoratori.",
        "La Giunta provinciale approva la deliberazione.",
        "",
        "Il termine è di 30 giorni.",
    ],
    "reference": [
        "Der Kollektivvertrag gilt für die Arbeitnehmerinnen und Arbeitnehmer.",
        "Die Landesregierung genehmigt den Beschluss.",
        "",
        "Die Frist beträgt genau 30\u2028Tage.",
    ],
    "good": [
        "Der Kollektivvertrag gilt für Arbeitnehmerinnen und Arbeitnehmer.",
        "Die Landesregierung genehmigt den Beschluss.",
        "",
        "Die Frist beträgt 30 Tage.",
    ],
    "bad": [
        "Der Tarifvertrag gilt für die Arbeitnehmer.",
        "Die Landesregierung billigt den Beschluss.",
        "",
        "Die Frist ist 30 Tage. ",
    ],
}
PIPELINE = "--source source --pair it:de"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    for name, lines in FILES.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n")


def run(line):
    return CliRunner(catch_exceptions=False).invoke(termbound, f"evaluate {line}")


def systems(line):
    return json.loads(run(f"{line} --json").stdout)["systems"]


def test_it_agrees_with_the_sacrebleu_command():
    command = "-m sacrebleu reference -i good bad -m bleu chrf ter --paired-bs -f text -w 3"
    told = subprocess.run([sys.executable, *command.split()], capture_output=True, text=True).stdout
    ours = json.loads(run("reference good bad --json").stdout)
    assert [one["name"] for one in ours["systems"]] == ["good", "bad"]
    for metric in ("bleu", "chrf", "ter"):
        assert ours["signatures"][metric] in told
        assert f"p = {ours['systems'][1][f'{metric}_p']:.4f}" in told
        for one in ours["systems"]:
            assert f"{one[metric]:.3f} (" in told
            assert f"± {one[f'{metric}_ci']:.3f})" in told


def test_a_file_saved_on_windows_scores_the_same_and_is_not_called_different(tmp_path):
    (tmp_path / "windows").write_bytes("\r\n".join(FILES["good"]).encode("utf-8-sig"))
    plain, windows = systems("reference good windows")
    assert plain["bleu"] == windows["bleu"] == systems("reference good")[0]["bleu"]
    assert "*)" not in run("reference good windows").stdout


def test_terms_and_inclusive_forms_are_counted():
    bad, good = systems(f"reference bad good {PIPELINE}")
    assert (good["term_accuracy"], good["inclusive_rate"]) == (100, 100)
    assert (bad["terms"]["foreign_term"], bad["inclusive_rate"]) == (1, 0)
    assert bad["verdicts"]["flagged"]["lines"] == 1
    assert bad["verdicts"]["flagged"]["term_accuracy"] < bad["term_accuracy"] < 100
    assert "1 foreign_term" in run(f"reference bad {PIPELINE}").stdout


def test_an_engine_is_measured_without_the_memory(tmp_path):
    with closing(Database(tmp_path / "home")) as database:
        pairs = [pair for pair in zip(FILES["source"], FILES["reference"], strict=True) if pair[0]]
        Memory(database).approve(pairs, "it", "de", "IT-BZ", author="test")
    _, engine = systems(f"reference good bundled {PIPELINE}")
    assert engine["name"] == "bundled"
    assert 20 < engine["chrf"] < 99


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reference short", "short has 1 lines, the reference 4"),
        ("reference latin", "UTF-8"),
        ("empty empty", "is empty"),
        ("reference none", "none is no file"),
        ("reference good --source source", "--pair"),
        (f"reference none {PIPELINE}", "There is no engine 'none'"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, cause):
    for name, content in {"short": b"eins\n", "latin": b"f\xfcr\n", "empty": b""}.items():
        (tmp_path / name).write_bytes(content)
    result = run(line)
    assert result.exit_code != 0
    assert cause in result.stderr


def test_the_spellcheck_rate_comes_from_a_given_or_an_added_dictionary(tmp_path):
    (tmp_path / "words").write_text("\n".join(FILES["good"]))
    report = json.loads(run("reference good bad --dictionary words --json").stdout)
    assert [one["spellcheck"] for one in report["systems"]] == [100, 80]
    assert report["reference"] == {"spellcheck": pytest.approx(100 * 17 / 18)}
    assert "spellcheck" not in run("reference bad --pair it:de").stdout
    CliRunner().invoke(termbound, "dictionaries add de words")
    assert "spellcheck 80.0%" in run("reference bad --pair it:de").stdout
