import pytest

from engines.catalogue import BUNDLED
from training.recipe import RecipeError
from training.retro import retro_translate

TEXT = "La Giunta provinciale approva la deliberazione."


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMBOUND_HOME", str(tmp_path))


def retro(engine, into="de"):
    options = {"language": "it", "into": into, "legal_system": "IT-BZ", "limit": None}
    return list(retro_translate([TEXT, TEXT, "Art. 1"], engine=engine, **options))


@pytest.mark.parametrize("engine", [None, "bundled", str(BUNDLED)], ids=["none", "name", "folder"])
def test_each_sentence_gets_a_source_once(engine):
    [(text, source)] = retro(engine)
    assert text == TEXT
    assert "Landesregierung" in source


@pytest.mark.parametrize(
    ("engine", "into", "cause"), [("none", "de", "neither"), (None, "en", "it into en")]
)
def test_an_engine_that_cannot_do_it_is_named(engine, into, cause):
    with pytest.raises(RecipeError, match=cause):
        retro(engine, into)
