import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from cli.main import termbound
from training.held_out import write_table
from training.review.tables import read_corpus

PAIR = ("it", "de")
SOUND = read_corpus(Path("training/recipes/legal-it-de/administration.tsv"), PAIR)[:40]
FAULTY = {
    "characters": ("La commissione esamina tutte le domande e comunica poi il risultato.", "Die"),
    "“Gemiende”": ("Il comune decide sulla domanda.", "Die Gemiende entscheidet über den Antrag."),
    "“60”": ("Il termine è di 30 giorni.", "Die Frist beträgt 60 Tage."),
    "unlikely": ("Il sindaco firma il contratto oggi.", "Die Frist endet mit dem Antrag."),
}
ROWS = [*SOUND, *FAULTY.values()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    write_table(Path("corpus.tsv"), PAIR, ROWS)
    write_table(Path("english.tsv"), ("en", "de"), ROWS)


def run(line):
    return CliRunner().invoke(termbound, ["corpus", *line.split()], catch_exceptions=False)


def test_each_kind_of_fault_comes_first_with_its_reason():
    words = " ".join(target for _, target in ROWS).replace("Gemiende", "")
    Path("words.txt").write_text(words, encoding="utf-8")
    result = run("review corpus.tsv --pair it:de --dictionary words.txt --json")
    pairs = json.loads(result.stdout)["pairs"]
    assert (len(pairs), result.stderr) == (len(ROWS), "")
    reasons = {(one["source"], one["target"]): " ".join(one["reasons"]) for one in pairs[:12]}
    assert all(part in reasons[row] for part, row in FAULTY.items())


def test_it_says_which_signals_it_lacks():
    result = run("review english.tsv --pair en:de")
    assert "no engine is added for en:de" in result.stderr
    assert "No spellcheck" in result.stderr
    assert result.stdout.count("\n  < ") == 10


def test_revisions_are_kept_from_round_to_round_and_written_back():
    run("review english.tsv --pair en:de --out first.xlsx")
    book = load_workbook("first.xlsx")
    sheet = book.active
    sheet["D2"], sheet["D3"], sheet["C4"] = "Besser.", "OK", "An Ort und Stelle\nverbessert."
    better, _, in_place = read = [sheet.cell(line, 1).value - 1 for line in (2, 3, 4)]
    sheet.insert_cols(2)
    book.save("first.xlsx")
    again = run("review english.tsv --pair en:de --reviewed first.xlsx --out second.xlsx")
    assert f"{len(ROWS)} pairs, 3 read" in again.stdout
    numbers = [cell.value for cell in load_workbook("second.xlsx").active["A"]]
    assert numbers[-3:] == sorted(row + 1 for row in read)
    assert "2 of them" in run("revise english.tsv second.xlsx --pair en:de --out new.tsv").stdout
    expected = list(ROWS)
    expected[better] = ROWS[better][0], "Besser."
    expected[in_place] = ROWS[in_place][0], "An Ort und Stelle verbessert."
    assert read_corpus(Path("new.tsv"), ("en", "de")) == expected
    write_table(Path("english.tsv"), ("en", "de"), ROWS[::-1])
    assert "Line 2 of" in run("revise english.tsv second.xlsx --pair en:de --out x.tsv").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("revise corpus.tsv corpus.tsv --pair it:de --out corpus.tsv", "exists"),
        ("review corpus.tsv --pair it:de --out table.csv", "Name a .xlsx file"),
        ("review corpus.tsv --pair it:de --reviewed corpus.tsv", "no Excel workbook"),
        ("review corpus.tsv --pair it:fr", "no text headed fr"),
        ("review corpus.tsv --pair it:de --engine none", "There is no engine 'none'"),
        ("review english.tsv --pair en:de --engine bundled", "no model for en:de"),
    ],
)
def test_a_mistake_is_named(line, cause):
    result = run(line)
    assert result.exit_code != 0
    assert cause in result.stderr
