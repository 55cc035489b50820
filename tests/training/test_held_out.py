import random

import pytest

from training.held_out import cleaned_rows, main_languages, split
from training.recipe import RecipeError


def rows(count):
    rng = random.Random(1)
    return [tuple("".join(rng.choices("abcdefghi ", k=50)) for _ in "12") for _ in range(count)]


def test_the_split_does_not_depend_on_the_order():
    train, test = split(rows(600))
    assert (len(train), len(test)) == (500, 100)
    assert split(rows(600)[::-1]) == (train, test)


def test_no_near_copy_of_a_held_out_sentence_is_trained_on():
    originals = rows(400)
    copies = [(f"{source} x", f"andere {target[::-1]}") for source, target in originals]
    train, test = split(originals + copies)
    assert train
    assert not {source[:50] for source, _ in train} & {source[:50] for source, _ in test}


def test_too_few_pairs_are_refused():
    with pytest.raises(RecipeError, match="Only 20 distinct pairs"):
        split(rows(20))


def test_units_are_read_by_language_and_cleaned():
    units = [
        {"it-IT": "La legge\n«nuova» vale.", "de-AT": "Das\tneue Gesetz gilt.", "en": "The law."},
        {"it": "Articolo 100", "de": "Artikel 200"},
        {"it": "Uguale", "de": "Uguale"},
        {"it": "Solo italiano"},
    ]
    assert main_languages(units) == ("de", "it")
    assert cleaned_rows(units, ("it", "de")) == [
        ("La legge «nuova» vale.", "Das neue Gesetz gilt.")
    ]
