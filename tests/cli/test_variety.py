import gzip
import json
import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import termbound

TABLE = [
    ("en", "pt-PT", "pt-BR", "topic"),
    ("I took the train.", "Apanhei o comboio.", "Peguei o trem.", "travel"),
    ("She is reading.", "Ela está a ler.", "Ela está lendo.", "home"),
    ("He sat down, alone.", "Ele sentou-se, só.", "Ele se sentou, só.", "home"),
    ("", "A equipa tem um telemóvel.", "", ""),
]
TSV = "".join("\t".join(row) + "\n" for row in TABLE)
CSV = "".join(";".join(f'"{cell}"' for cell in row) + "\r\n" for row in TABLE)
LINES = {
    "european": ["O comboio chegou.", "A equipa está a ler.", "Ela sentou-se.", "Peguei nele."],
    "mixed": ["O comboio chegou.", "Está lendo.", "Ela se sentou.", ""],
    "brazilian": ["O trem chegou.", "Está lendo.", "Ela se sentou.", "Peguei nele."],
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.tsv").write_text(TSV, encoding="utf-8")
    for name, lines in LINES.items():
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    run("variety train table.tsv --out pt.json")


def run(line):
    return CliRunner(catch_exceptions=False).invoke(termbound, line)


def test_vid_is_relative_to_the_share_of_the_references_own_variety():
    def report(reference):
        line = f"evaluate {reference} european mixed brazilian --variety pt.json --json"
        found = json.loads(run(line).stdout)
        return found["reference"]["variety"], [one["vid"] for one in found["systems"]]

    assert report("european") == ("pt-PT", [1, pytest.approx(1 / 3), 0])
    assert report("brazilian") == ("pt-BR", [0.25, 0.5, 1])
    assert "VId 0.333 (25.0% pt-PT)" in run("evaluate european mixed --variety pt.json").stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("table.tsv.gz", gzip.compress(TSV.encode())),
        ("excel.txt", TSV.replace("\n", "\r\n").encode("utf-16")),
        ("excel.csv", CSV.encode("cp1252")),
        ("typed.tsv", ("Samples, 2024\n\n" + TSV.replace("pt-PT", "pt_pt ")).encode("utf-8-sig")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_table_as_people_save_it_gives_the_same_classifier(name, content):
    Path(name).write_bytes(content)
    run(f"variety train {name} --out other.json")
    assert Path("other.json").read_bytes() == Path("pt.json").read_bytes()


def test_a_quoted_cell_of_two_lines_stays_in_its_column():
    Path("excel.tsv").write_text(
        TSV.replace("Apanhei o comboio.", '"Apanhei\no comboio."'), "utf-8"
    )
    assert "--quoted" in run("variety train excel.tsv --out other.json").stderr
    run("variety train excel.tsv --quoted --out other.json")
    assert Path("other.json").read_bytes() == Path("pt.json").read_bytes()


def test_a_short_row_may_end_with_a_quotation():
    Path("short.tsv").write_text('pt-PT\tpt-BR\n"Sim\tOi.\n"Pois", disse.\n')
    assert "2 texts in pt-PT, 1 texts in pt-BR" in run("variety train short.tsv --out x").stdout


def test_varieties_may_come_from_several_tables_and_have_any_heading():
    Path("ch.tsv").write_text("CH\nDas Gesuch ist gutzuheissen.\n")
    Path("others.tsv").write_text("AT\tIT-BZ\nDas Ansuchen im Jänner.\tDas Dekret gilt.\n")
    run("variety train ch.tsv others.tsv --column CH --column AT --column IT-BZ --out de")
    assert json.loads(Path("de").read_bytes())["varieties"] == ["CH", "AT", "IT-BZ"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("variety train one.tsv --out x", "The columns with text are: en, pt-PT."),
        ("variety train table.tsv --column pt-PT --column pt-AO --out x", "no column pt-AO"),
        ("variety train figures.tsv --out x", "pt-BR has no words"),
        ("variety train shifted.tsv --out x", "Line 2 of shifted.tsv cannot be read: its cells"),
        ("variety train cut.gz --out x", "cannot be read"),
        ("variety train table.tsv --out table.tsv", "would replace"),
        ("variety train table.tsv --out none/x", "No such file"),
        ("evaluate european mixed --variety table.tsv", "was not written by"),
        ("evaluate european mixed --variety pickled", "was not written by"),
        ("evaluate european mixed --variety ragged", "was not written by"),
        ("evaluate german german --variety pt.json", "No line of the reference"),
    ],
)
def test_a_mistake_is_named(line, cause):
    stored = json.loads(Path("pt.json").read_bytes())
    for name, content in {
        "one.tsv": b"en\tpt-PT\nYes.\tSim.\n",
        "figures.tsv": b"pt-PT\tpt-BR\nSim.\t12\n",
        "shifted.tsv": b"pt-PT\tpt-BR\nSim,\tclaro.\tSim.\n",
        "cut.gz": gzip.compress(TSV.encode())[:40],
        "pickled": pickle.dumps(stored),
        "ragged": json.dumps(stored | {"weights": {"o": [1]}}).encode(),
        "german": b"Guten Tag.\n",
    }.items():
        Path(name).write_bytes(content)
    result = run(line)
    assert result.exit_code != 0
    assert cause in result.stderr
