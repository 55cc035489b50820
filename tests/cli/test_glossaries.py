import shlex

import pytest
from click.testing import CliRunner

from cli.glossaries import glossaries


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path / "home"))
    (tmp_path / "good.csv").write_text("it;de\nzeta;Zett\n")
    (tmp_path / "bad.csv").write_text("it;de\nzeta;Zett\neta;\n")

    def run(line, status=0):
        result = CliRunner().invoke(glossaries, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def test_import_reports_problems_and_can_skip_them(run):
    assert "row 3, concept eta: The term in de is empty." in run("import g bad.csv", 1)
    assert "dry run" in run("import g bad.csv --skip-bad --dry-run")
    assert run("list").startswith("shipped")
    assert "g, version 1: 1 concepts" in run("import g bad.csv --skip-bad")


def test_export_follows_the_files_ending(run, tmp_path):
    run("import g good.csv")
    run("export g out.tbx")
    assert "<term>Zett</term>" in (tmp_path / "out.tbx").read_text()
    assert "zeta,de,Zett" in run("export g")
    assert "--format" in run("export g out.pdf", 2)


def test_a_failed_export_leaves_the_file_alone(run, tmp_path):
    assert "no glossary" in run("export missing good.csv", 1)
    assert "Zett" in (tmp_path / "good.csv").read_text()


def test_terms_are_added_edited_and_removed(run):
    run("add g it=zeta de=Zett de=Zet --domain Sport")
    run("edit g zeta-sport de=Zett --text Neu --gender neuter")
    run("edit g zeta-sport de=Alt --status deprecated --legal-system AT")
    assert "de\tZet\t\tadmitted" in run("search zeta --glossary g")
    run("remove g zeta-sport de=Zet")
    assert run("search zeta --glossary g").splitlines() == [
        "g: zeta-sport\tsport",
        "\tit\tzeta\t\tpreferred\t\tnoun",
        "\tde\tNeu\t\tpreferred\t\tnoun\tn",
        "\tde\tAlt\tAT\tdeprecated\t\tnoun",
    ]
    assert "no term" in run("remove g zeta-sport de=Zet", 1)
    assert "1 removed" in run("remove g zeta-sport")
    assert "LANGUAGE=TERM" in run("add g zeta", 2)


def test_versions_are_compared_and_restored(run):
    run("--author office import g good.csv")
    run("edit g zeta --definition Neu")
    assert [line for line in run("compare g 1").splitlines() if line[0] in "+-"] == [
        "- zeta",
        "+ zeta\t\tNeu",
    ]
    run("delete g")
    assert "version 4" in run("restore g 1")
    assert "\toffice\timport\t" in run("versions g").splitlines()[-1]


def test_domains_and_legal_systems_are_added_and_removed(run):
    run("legal-systems IT-TN --parent IT")
    assert "IT-TN\tIT" in run("legal-systems")
    run("domains Zetarecht")
    run("domains zetarecht --remove")
    assert "zetarecht" not in run("domains")
