import gzip

import pytest

from training.corpus import clean, read_columns
from training.recipe import RecipeError, load_recipe


def sides(pairs):
    return sorted("".join(pair.sides[0]).strip() for pair in pairs)


def test_cleaning_drops_repeats_copies_and_misfits():
    rows = [
        ("Vale l'articolo 5.", "Es gilt Artikel 5."),
        ("Vale l'articolo 6.", "Es gilt Artikel 6."),
        ("Lo stesso testo.", "Lo stesso testo."),
        ("Dal 2019 in poi.", "Ab 2020."),
        ("Sì.", "Das ist viel zu lang, um eine Übersetzung davon zu sein."),
        ("", "Leer."),
        ("Il termine scade.", "Die Frist läuft ab."),
    ]
    assert sides(clean(rows)) == ["Il termine scade.", "Vale l'articolo 5."]


def test_thinning_keeps_one_of_each_formula_and_all_that_is_new():
    states = ("Austria", "Francia", "Grecia", "Spagna", "Svezia", "Polonia")
    formula = "Il presente accordo entra in vigore per {}", "Dieses Abkommen tritt für {} in Kraft"
    new = [
        ("Le navi pagano la tassa di porto.", "Die Schiffe zahlen die Hafengebühr."),
        ("Ogni merce viene pesata alla dogana.", "Jede Ware wird am Zoll gewogen."),
    ]
    rows = [*([side.format(state) for side in formula] for state in states), *new]
    formulaic, *others = sorted(sides(clean(rows, max_pairs=3)))
    assert formulaic.startswith("Il presente accordo")
    assert others == [italian for italian, _ in new]


def test_columns_are_read_by_name_in_the_models_typography(tmp_path):
    (tmp_path / "a.tsv.gz").write_bytes(gzip.compress("de\tit\n«Akt»\tl’atto\n".encode()))
    assert list(read_columns(tmp_path, "*.gz", ["it", "de"])) == [["l'atto", '"Akt"']]
    with pytest.raises(RecipeError, match="no column headed fr"):
        list(read_columns(tmp_path, "*.gz", ["fr"]))


def test_the_shipped_pairs_are_whole():
    recipe = load_recipe("legal-it-de")
    patterns = [corpus.files for corpus in recipe.corpora if corpus.shipped]
    rows = [row for files in patterns for row in read_columns(recipe.folder, files, ["it", "de"])]
    assert len(rows) >= 1500
    assert all(map(all, rows))


def test_an_unknown_recipe_lists_the_shipped_ones():
    with pytest.raises(RecipeError, match="legal-it-de"):
        load_recipe("other")
