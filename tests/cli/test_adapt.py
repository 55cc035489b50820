"""The real trainer, on a memory whose wording no engine could guess."""

import json
import random
from contextlib import closing

import pytest
from click.testing import CliRunner

from cli.main import termbound
from settings import Settings
from storage.memory import MemoryUnit
from tests.engines import tiny_models
from translation.request import Options, Passage
from translation.service import Service
from translation.tmx import write_tmx

pytestmark = [pytest.mark.full, pytest.mark.filterwarnings("ignore:Recommended. pip install sacre")]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("training.tuning._STEP_TOKENS", 300)
    return tmp_path / "home"


@pytest.fixture
def adapt(tmp_path):
    rng = random.Random(0)
    sentences = (
        zip(*(rng.choice([*slot.items()]) for slot in tiny_models.SLOTS), strict=True)
        for _ in range(900)
    )
    units = (
        MemoryUnit(
            texts={"it-IT": " ".join(it) + ".", "de": " ".join(de) + "."}, legal_system="IT-BZ"
        )
        for it, de in sentences
    )
    (tmp_path / "memory.tmx").write_bytes(b"".join(write_tmx(units)))

    def run(options):
        line = f"adapt {tmp_path}/memory.tmx --domain 'Animal law' --threads 1 {options}"
        return CliRunner(catch_exceptions=False).invoke(termbound, line)

    return run


def engine_for(home, source="it", target="de", **options):
    with closing(Service(Settings(home=home))) as service:
        options = Options(source=source, target=target, **options)
        result = service.translator.translate([Passage("Il gatto.")], options, action=None)
    return result.signature.engine.partition("@")[0]


def test_a_better_engine_is_registered_for_its_domain_and_direction(adapt, home):
    result = adapt("--pair it:de --tokens 10000 --json")
    [trial] = json.loads(result.stdout)["trials"]
    assert trial["adapted"]["bleu"] > trial["current"]["bleu"]
    assert trial["adapted"]["bleu_p"] < 0.05
    assert engine_for(home, domain="animal law") == "animal-law"
    assert engine_for(home) == engine_for(home, "de", "it", domain="animal law") == "legal-it-de"


def test_an_engine_that_is_no_better_changes_nothing(adapt, home):
    result = adapt("--pair it:de --tokens 1")
    assert (result.exit_code, "nothing was changed" in result.stdout) == (3, True)
    assert not list(home.glob("engines/*"))


def test_a_hub_model_is_tuned_by_the_same_trainer(adapt, home, tmp_path, monkeypatch):
    monkeypatch.setattr("training.tuning._HUB_RATE", 4e-3)  # as it is tiny
    monkeypatch.setattr("training.tuning._shipped_corpora", lambda *_: [])
    tiny_models.taught(tiny_models.marian, tmp_path / "model")
    memory = tmp_path / "memory.tmx"  # in a language that no engine has yet
    memory.write_bytes(memory.read_bytes().replace(b"it-IT", b"lij"))
    result = adapt(f"--pair lij:de --from {tmp_path}/model --tokens 160000 --name tiny --json")
    [trial] = json.loads(result.stdout)["trials"]
    assert trial["current"]["name"].startswith("untuned@")
    assert trial["adapted"]["chrf"] > 80 > trial["current"]["chrf"]
    assert engine_for(home, "lij", domain="animal law") == "tiny"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pair it:fr", "Only 0 distinct pairs"),
        ("--pair it:de --pair it:fr", "two languages at a time"),
        ("--legal-system Atlantis", "is unknown"),
        ("--name bundled", "reserved"),
        (f"--replay {__file__}", "XML"),
    ],
)
def test_a_mistake_is_named_before_any_training(adapt, options, cause):
    result = adapt(options)
    assert result.exit_code == 1
    assert cause in result.stderr
