import re

import pytest

from training.recipe import SHIPPED_RECIPES, RecipeError, load_recipe

TABLES = """
[model]
warm_start = "none"
pieces = 400
encoder_layers = 1
decoder_layers = 1
[schedule]
target_tokens = 1
[[corpus]]
name = "a"
files = "a.tsv"
"""
TWO, THREE = 'languages = ["it", "de"]\n', 'languages = ["it", "de", "lld"]\n'


@pytest.mark.parametrize("path", sorted(SHIPPED_RECIPES.glob("*.toml")), ids=lambda path: path.stem)
def test_the_shipped_recipes_load(path):
    assert load_recipe(path.stem).using(()).trained_directions


def test_a_recipe_trains_the_directions_that_it_names_or_has():
    assert load_recipe("ligurian").trained_directions == [("it", "lij")]
    assert len(load_recipe("ladin").trained_directions) == 6
    assert load_recipe("legal-it-de").using(["austrian-law"]).trained_directions == [("it", "de")]


@pytest.mark.parametrize(
    ("word", "is_dropped"),
    [
        *((old, True) for old in ("daß", "Beschluß", "läßt", "Prozeß", "Urtheil", "nöthig", "bey")),
        *((new, False) for new in ("gemäß", "Straße", "größer", "Buße", "außer", "Aufenthalt")),
    ],
)
def test_the_bundled_engine_learns_no_old_spelling(word, is_dropped):
    [corpus] = load_recipe("legal-it-de").using(["austrian-law"]).corpora
    assert any(re.search(pattern, word) for pattern in corpus.without) == is_dropped


def test_a_spare_corpus_is_used_only_by_name():
    recipe = load_recipe("ligurian")
    assert [corpus.name for corpus in recipe.using(()).corpora] == ["seed", "zenamt"]
    assert [corpus.name for corpus in recipe.using(["unrevised-seed"]).corpora] == [
        "unrevised-seed"
    ]
    with pytest.raises(RecipeError, match="The recipe has: seed, unrevised-seed"):
        recipe.using(["sead"])


@pytest.mark.parametrize(
    ("top", "corpus", "cause"),
    [
        (THREE, "", "'a' must name two"),
        (THREE, 'languages = ["it", "fr"]', "'a' must name two"),
        (THREE + 'directions = ["it:de", "it:lld"]', 'languages = ["it", "de"]', "teaches it:lld"),
        (TWO + 'directions = ["it-de"]', "", "as in 'it:de'"),
        (TWO + 'directions = ["it:de"]', 'retro = "it"', "serves none"),
        (TWO + 'tests = ["dev.tsv"]', "", "`tests` is a table"),
        (TWO, "without = 'daß'", "`without` is a list"),
        (TWO, "without = ['daß', '(muß']", "'.muß' is no regular expression"),
        (TWO + "rewrites.CH.de = { '[s' = 'ß' }", "", "'.s' is no regular expression"),
        (TWO + "peculiar.CH = [{ de = '*' }]", "", "'.' is no regular expression"),
        (TWO + "peculiar.CH = ['innert']", "", "`peculiar` lists tables"),
        (TWO, 'retro = "fr"', "'fr' is not a language"),
        (TWO, 'columns = { fr = "it" }', "'fr' is not a language"),
        (TWO, '[[corpus]]\nname = "a"\nfiles = "b.tsv"', "the same name"),
    ],
)
def test_a_faulty_recipe_is_refused_with_the_cause(tmp_path, top, corpus, cause):
    (tmp_path / "r.toml").write_text(top + TABLES + corpus)
    with pytest.raises(RecipeError, match=cause):
        load_recipe(str(tmp_path / "r.toml"))
