from dataclasses import replace

from engines.counterparts import without_counterpart
from training.corpus import Pair, split_words
from training.counterparts import learn_counterparts
from training.recipe import Corpus, load_recipe


def learnt(rows, inherited=None, **options):
    """From rows whose words correspond one to one."""
    sides = [tuple(map(split_words, row)) for row in rows]
    pairs = [Pair(two, [(i, i) for i in range(min(map(len, two)))]) for two in sides]
    recipe = replace(load_recipe("legal-it-de"), corpora=[Corpus(name="own", files="", **options)])
    return learn_counterparts(recipe, {"own": pairs}, inherited or {})


def lacking(tables, italian, german):
    return [word.text for word in without_counterpart(italian, german, ("it", "de"), tables)]


CLOSED = [("ufficio chiuso", "Amt geschlossen")] * 15 + [("ufficio chiuso", "Büro geschlossen")] * 5


def test_a_word_is_rendered_by_any_counterpart_in_any_form_or_compound_or_by_a_copy():
    tables = learnt(CLOSED)
    assert lacking(tables, "Gli uffici chiusi", "Die geschlossenen Meldeämter") == []
    assert lacking(tables, "UFFICIO", "Fundbüro") == lacking(tables, "ufficio", "Ufficio") == []
    assert lacking(tables, "Gli uffici chiusi", "Die offenen Ämter") == ["chiusi"]


def test_words_that_are_rare_or_often_left_out_are_not_expected():
    left_out = [("ufficio chiuso", "Amt")] * 5
    assert lacking(learnt(CLOSED + left_out), "ufficio chiuso", "nichts") == ["ufficio"]
    assert lacking(learnt(CLOSED[:5]), "ufficio chiuso", "nichts") == []


def test_a_function_word_is_not_taken_for_its_look_alike():
    tables = learnt([("nipote", "Nichte")] * 20)
    assert not list(without_counterpart("nicht", "non", ("de", "it"), tables))


def test_machine_written_pairs_teach_nothing():
    assert learnt(CLOSED, retro="it") == {}


def test_training_further_keeps_what_was_known_and_adds_the_house_wording():
    tables = learnt([("ufficio", "Dienststelle")] * 2, learnt(CLOSED))
    assert lacking(tables, "ufficio", "Amt") == lacking(tables, "ufficio", "Dienststelle") == []
    assert lacking(tables, "ufficio chiuso", "nichts") == ["ufficio", "chiuso"]
