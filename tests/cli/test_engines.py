import json
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from cli.main import termbound
from engines.catalogue import BUNDLED
from settings import Settings
from translation.request import Options, Passage, RequestTerm
from translation.service import Service


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def run(line):
    return CliRunner(catch_exceptions=False).invoke(termbound, f"engines {line}")


def listed():
    return {one["name"]: one for one in json.loads(run("list --json").stdout)["engines"]}


def test_add_list_and_remove(home):
    added = run("add tax bundled --pair IT:deu --domain 'Tax Law' --legal-system ch")
    assert "it:de, for requests in CH and tax law" in added.stdout
    assert "30" in added.stdout.partition("→")[2]
    assert list(listed()) == ["tax", "legal-it-de"]
    assert "for requests in CH and tax law" in run("list").stdout
    assert run("remove tax").exit_code == 0
    assert list(listed()) == ["legal-it-de"]
    assert not list((home / "engines").iterdir())


@pytest.fixture
def ready(tmp_path):
    """A CTranslate2 model as anyone might publish it."""
    ignored = shutil.ignore_patterns("engine.json", "architecture.json", "*.md")
    folder = shutil.copytree(BUNDLED, tmp_path / "ready", ignore=ignored)
    (folder / "README.md").write_text("---\nlicense: cc-by-nc-4.0\n---\n# A model\n")
    return folder


def test_a_ready_model_needs_no_conversion_and_shows_its_licence(ready):
    added = run(f"add mine {ready} --pair it:de")
    assert "Licence: cc-by-nc-4.0" in added.stdout
    assert "forbids commercial use" in added.stderr
    assert listed()["mine"]["origin"] == str(ready)


def test_a_models_own_files_cannot_name_a_server(ready):
    manifest = json.loads((BUNDLED / "engine.json").read_text())
    (ready / "engine.json").write_text(json.dumps(manifest | {"server": {"url": "nowhere"}}))
    assert run(f"add mine {ready}").exit_code == 0
    assert listed()["mine"]["server"] is None


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        ("model.bin", "cannot be started"),
        ("sentencepiece.model", "tokeniser sentencepiece.model cannot be read"),
        ("shared_vocabulary.json", "vocabulary"),
        ("config.json", "not a JSON object"),
    ],
)
def test_a_failed_replacement_leaves_the_old_engine(ready, home, damaged, cause):
    run("add mine bundled")
    before = listed()
    (ready / damaged).write_text("{broken")
    result = run(f"add mine {ready} --pair it:de")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert listed() == before
    assert len(list((home / "engines").iterdir())) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add ../up bundled", "cannot be a name"),
        ("add memory bundled", "reserved"),
        ("add x bundled --pair it", "not two languages"),
        ("add x bundled --pair it:fr", "is for it:de, de:it, not it:fr"),
        ("add x bundled --model m", "need an address"),
        ("add x {folder}/none --pair it:de", "neither a folder nor a hub name"),
        ("add x {folder} --pair it:de", "holds no model"),
        ("add x http://127.0.0.1/v1", "--pair it:de"),
        ("add x http://me:secret@127.0.0.1/v1 --pair it:de", "through --key-variable"),
        ("add x http://127.0.0.1/v1 --request-options [1]", "JSON object"),
        ("remove bundled", "stays"),
        ("remove none", "Added so far: none"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, cause):
    result = run(line.format(folder=tmp_path))
    assert result.exit_code != 0
    assert cause in result.stderr


@pytest.mark.full
def test_t5_small_gets_the_same_enforcement_and_loses_no_character(home):
    added = run("add t5 google-t5/t5-small --pair en:de --pair en:it")
    assert "Licence: apache-2.0" in added.stdout
    assert "trained for en:de, en:fr, en:ro only" in added.stderr
    terms = (("summit", "Gipfeltreffen"), ("town", "Örtlichkeit"), ("fee", "Šlux-Abgabe"))
    terms += (("doping", "Doping"), ("select", "auswählen"))
    expected = {
        "The summit ended yesterday.": "Das Gipfeltreffen",
        "The town is small.": "Örtlichkeit",
        "The fee is due today.": "Šlux-Abgabe",
        "The doping tests are good.": "Doping-Tests",
        "The file was selected.": "ausgewählt",
        "The public was informed.": "Öffentlichkeit",
        "The doctors agreed.": "Ärzte",
        "Šimić rents the flat.": "Šimić",
        "The flat has 80 m² and a garden.": "80 m²",
        "The form is signed ✓": "✓",
        "See § 5 of the law.": "§ 5",
        "Dear {name}, write to info@example.org today.": "{name}",
    }
    options = Options(source="en", target="de", terms=tuple(RequestTerm(*one) for one in terms))
    with closing(Service(Settings(home=home))) as service:
        result = service.translator.translate(list(map(Passage, expected)), options, action=None)
    assert result.signature.engine.startswith("t5@")
    for part, translation in zip(expected.values(), result.translations, strict=True):
        assert part in translation.text.replace("\xa0", " ")
        assert translation.status != "flagged"
