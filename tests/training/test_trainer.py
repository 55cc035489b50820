"""The real training stack, on a task small enough for a test."""

import json
from contextlib import closing
from itertools import product

import pytest
from click.testing import CliRunner

from cli.main import termbound
from engines.catalogue import BUNDLED
from engines.inline_codec import InlineCodec
from engines.runtime import Hardware, Prompt, Runtime

pytestmark = pytest.mark.full

WHO = {
    "Il gatto": "Die Katze",
    "Il cane": "Der Hund",
    "La volpe": "Der Fuchs",
    "Il topo": "Die Maus",
}
WHAT = {"dorme": "schläft", "canta": "singt", "mangia": "isst", "salta": "springt"}
WHEN = {"oggi": "heute", "spesso": "oft", "volentieri": "gern"}
RECIPE = """
languages = ["it", "de"]
[model]
warm_start = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
pieces = 400
encoder_layers = 1
decoder_layers = 1
[schedule]
target_tokens = 1
step_tokens = 200
warmup_tokens = 1000
[[corpus]]
name = "animals"
files = "animals.tsv"
"""


@pytest.fixture
def train(tmp_path):
    rows = (
        f"{' '.join(italian)}.\t{' '.join(german)}.\n"
        for words in product(WHO.items(), WHAT.items(), WHEN.items())
        for italian, german in [zip(*words, strict=True)]
    )
    (tmp_path / "animals.tsv").write_text("it\tde\n" + "".join(rows))

    def run(*options, recipe=RECIPE):
        (tmp_path / "toy.toml").write_text(recipe)
        places = [f"{tmp_path}/toy.toml", "--data", tmp_path, "--run", tmp_path / "run"]
        result = CliRunner().invoke(termbound, ["train", *map(str, places), *options])
        assert result.exit_code == 0, result.output
        return tmp_path / "run" / "engine"

    return run


def translate(folder, text):
    pieces = InlineCodec(folder / "sentencepiece.model", []).target_pieces(text)
    with closing(Runtime(folder, Hardware(), end="</s>", positions=256)) as runtime:
        [[best]] = runtime.decode([Prompt(["<de>", *pieces], [])])
    return "".join(best.pieces).replace("▁", " ").strip()


def trained_tokens(folder):
    return json.loads((folder / "engine.json").read_text())["trained_tokens"]


def test_a_new_model_learns_and_resumes(train):
    assert 4000 <= trained_tokens(train("--tokens", "4000")) < 5000
    folder = train("--tokens", "20000")
    assert 20000 <= trained_tokens(folder) < 21000
    assert translate(folder, "Il cane canta spesso.") == "Der Hund singt oft."


def test_the_shipped_weights_can_be_trained_further_on_retro_translations(train, tmp_path):
    (tmp_path / "german.tsv").write_text("de\nDie Frist beginnt am Tag der Zustellung.\n")
    retro = '[[corpus]]\nname = "retro"\nfiles = "german.tsv"\nretro = "de"\n'
    folder = train("--from", "bundled", "--tokens", "1", recipe=RECIPE + retro)
    text = "Il Consiglio federale disciplina i dettagli."
    assert translate(folder, text) == translate(BUNDLED, text)
    [cache] = (tmp_path / "run" / "corpora").glob("retro-*")
    assert "termine" in cache.read_text()
