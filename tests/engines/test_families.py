"""A tiny model answers rightly only if Termbound frames a sentence as Transformers taught it."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from engines.base import EngineError, Task
from engines.catalogue import Catalogue
from engines.device import Hardware
from engines.installation import add_model
from engines.loading import load_engine
from engines.manifest import Use
from tests.engines import tiny_models
from tests.engines.tiny_models import ITALIAN, TARGETS, taught

pytestmark = [pytest.mark.full, pytest.mark.filterwarnings("ignore:Recommended. pip install sacre")]


def assert_translates(entry):
    with closing(load_engine(entry, Hardware())) as engine:
        for _, language in entry.manifest.pairs:
            drafts = engine.draft([Task(text=one, source="it", target=language) for one in ITALIAN])
            assert [draft.text for draft in drafts] == TARGETS[language]
            assert all(draft.complete for draft in drafts)


@pytest.mark.parametrize(
    "family", ["marian", "nllb", "m2m100", "mbart50", "mbart25", "t5", "madlad"]
)
def test_a_family_is_converted_taken_ready_and_tuned(family, tmp_path, monkeypatch):
    monkeypatch.setattr("training.tuning._shipped_corpora", lambda *_: [])
    monkeypatch.setattr("training.tuning._STEP_TOKENS", 100)
    use = Use(pairs=taught(getattr(tiny_models, family), tmp_path / "model"))
    catalogue = Catalogue(tmp_path / "engines")
    added = add_model(catalogue, "converted", str(tmp_path / "model"), use)
    assert added.manifest.family == family.removesuffix("50").removesuffix("25")
    assert_translates(converted := catalogue.entries()[0])

    # As others publish it: with SentencePiece files, and an end token that the runtime adds.
    ignored = shutil.ignore_patterns("engine.json", "tokenizer.json")
    ready = shutil.copytree(converted.folder, tmp_path / "ready", ignore=ignored)
    settings = json.loads((ready / "config.json").read_text()) | {"add_source_eos": True}
    (ready / "config.json").write_text(json.dumps(settings))
    for path in (tmp_path / "model" / "parts").iterdir():
        shutil.copy(path, ready)
    assert (
        add_model(catalogue, "ready", str(ready), use).manifest.family == converted.manifest.family
    )
    assert_translates(catalogue.entries()[0])

    from training.tuning import tune

    (run := tmp_path / "run").mkdir()
    rows = list(zip(ITALIAN, TARGETS["de"], strict=True))
    options = {"languages": ("it", "de"), "variety": None, "tokens": 900, "threads": 1}
    tuned = tune(converted, rows, [], run=run, **options)
    assert (tuned / "model.bin").read_bytes() != (converted.folder / "model.bin").read_bytes()
    assert_translates(replace(converted, folder=tuned))


def test_another_architecture_is_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "llama"}')
    with pytest.raises(EngineError, match="is a llama model"):
        add_model(Catalogue(tmp_path / "engines"), "x", str(tmp_path), Use(pairs=(("it", "de"),)))
