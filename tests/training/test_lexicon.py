from dataclasses import replace

from engines.lexicon import Lexicon
from training.corpus import Pair, split_words
from training.lexicon import learn_lexicon
from training.recipe import Corpus, load_recipe


def learnt(rows, inherited=None, **options):
    """From rows whose words correspond one to one."""
    sides = [tuple(map(split_words, row)) for row in rows]
    pairs = [Pair(two, [(i, i) for i in range(min(map(len, two)))]) for two in sides]
    recipe = replace(load_recipe("legal-it-de"), corpora=[Corpus(name="own", files="", **options)])
    return learn_lexicon(recipe, {"own": pairs}, inherited or Lexicon())


def lacking(lexicon, italian, german):
    return [word.text for word in lexicon.without_counterpart(italian, german, ("it", "de"))]


CLOSED = [("ufficio chiuso", "Amt geschlossen")] * 15 + [("ufficio chiuso", "Büro geschlossen")] * 5


def test_a_word_is_rendered_by_any_counterpart_in_any_form_or_compound_or_by_a_copy():
    lexicon = learnt(CLOSED)
    assert lacking(lexicon, "Gli uffici chiusi", "Die geschlossenen Meldeämter") == []
    assert lacking(lexicon, "UFFICIO", "Fundbüro") == lacking(lexicon, "ufficio", "Ufficio") == []
    assert lacking(lexicon, "Gli uffici chiusi", "Die offenen Ämter") == ["chiusi"]


def test_words_that_are_rare_or_often_left_out_are_not_expected():
    left_out = [("ufficio chiuso", "Amt")] * 5
    assert lacking(learnt(CLOSED + left_out), "ufficio chiuso", "nichts") == ["ufficio"]
    assert lacking(learnt(CLOSED[:5]), "ufficio chiuso", "nichts") == []


def test_a_function_word_is_not_taken_for_its_look_alike():
    lexicon = learnt([("nipote", "Nichte")] * 20)
    assert not list(lexicon.without_counterpart("nicht", "non", ("de", "it")))


def test_machine_written_text_teaches_nothing():
    lexicon = learnt(CLOSED, retro="it")
    assert not lexicon.counterparts
    assert list(lexicon.dictionaries) == ["it"]
    assert list(map(lexicon.dictionaries["it"].knows, ["Chiuse", "chiudificio"])) == [True, False]


def test_it_comes_back_from_an_engines_folder_as_it_was(tmp_path):
    assert Lexicon.read(tmp_path) == Lexicon()
    learnt(CLOSED).write(tmp_path)
    assert Lexicon.read(tmp_path) == learnt(CLOSED)


def test_training_further_keeps_what_was_known_and_adds_the_house_wording():
    lexicon = learnt([("ufficio", "Dienststelle")] * 2, learnt(CLOSED))
    assert lacking(lexicon, "ufficio", "Amt") == lacking(lexicon, "ufficio", "Dienststelle") == []
    assert lacking(lexicon, "ufficio chiuso", "nichts") == ["ufficio", "chiuso"]
