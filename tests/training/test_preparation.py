"""From a recipe's tables to its examples, with the real aligner."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product

import pytest

pytest.importorskip("eflomal")

from sentencepiece import SentencePieceProcessor

from engines.notation import MARKS, PLACEHOLDERS, tag
from training.corpus import letters
from training.examples import Examples
from training.preparation import prepare
from training.recipe import Corpus, RecipeError, load_recipe
from training.splits import read_test_sets
from training.vocabulary import SPARE_TAGS, check_spells, learn, prune, with_tags

pytestmark = pytest.mark.full

LANGUAGES = ("it", "lld-valbadia", "lld-gherd")
DEEDS = [
    ("comprare", "cumpré", "cumpré"),
    ("cercare", "chirí", "crì"),
    ("trovare", "ciafé", "abiné"),
    ("aprire", "daurí", "giaurì"),
    ("dimenticare", "desmentié", "desmincë"),
    ("guardare", "ćiaré", "cialé"),
]
THINGS = [
    ("la casa", "la ciasa", "la cësa"),
    ("la porta", "la porta", "la porta"),
    ("il giornale", "le foliet", "la zaita"),
    ("la finestra", "la finestra", "l viere"),
    ("il quaderno", "le sfëi", "l sfuei"),
]
UNITS = [tuple(map(" ".join, zip(*parts, strict=True))) for parts in product(DEEDS, THINGS)]


def write(path, *rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def texts(pairs):
    return sorted(tuple("".join(side).strip() for side in pair.sides) for pair in pairs)


@pytest.fixture
def prepared(tmp_path):
    write(tmp_path / "all.tsv", LANGUAGES, *UNITS)
    return lambda recipe: prepare(recipe, tmp_path, tmp_path / "run")


@pytest.fixture
def ladin():
    recipe = load_recipe("ladin")
    return replace(
        recipe, held_out=4, corpora=[replace(c, files="all.tsv") for c in recipe.corpora]
    )


def only(recipe, **corpus):
    corpora = [Corpus(name="one", files="one.tsv", **corpus)]
    return replace(recipe, languages=LANGUAGES[:2], held_out=0, corpora=corpora)


@pytest.fixture
def vocabulary():
    words = Counter(word for unit in UNITS for text in unit for word in text.split())
    symbols = [*MARKS, *map(tag, (*LANGUAGES, *SPARE_TAGS))]
    return prune(learn(words, size=80), words, size=300, symbols=symbols)


def test_a_held_out_sentence_is_in_no_corpus(prepared, ladin, tmp_path):
    corpora = prepared(ladin)
    held = read_test_sets(ladin, tmp_path, tmp_path / "run")["held-out"]
    assert len(held) == 4
    assert all(tuple(text[:-1].lower() for text in unit.values()) in UNITS for unit in held)
    assert all(text[0].isupper() and text[-1] == "." for unit in held for text in unit.values())
    trained = {letters(text) for pairs in corpora.values() for row in texts(pairs) for text in row}
    assert len(trained) > 40
    assert not trained & {letters(text) for unit in held for text in unit.values()}


def test_a_run_keeps_its_held_out_sentences_when_the_corpora_change(prepared, ladin, tmp_path):
    before = read_test_sets(ladin, tmp_path, tmp_path / "run")
    write(tmp_path / "all.tsv", LANGUAGES, *UNITS[:9])
    assert read_test_sets(ladin, tmp_path, tmp_path / "run") == before


def test_too_many_cannot_be_held_out(prepared, ladin):
    with pytest.raises(RecipeError, match="Only 30 sentences exist in all of"):
        prepared(replace(ladin, held_out=31))


def test_documents_are_held_out_whole(prepared, ladin, tmp_path):
    rows = [(*unit[:2], unit[0].split()[0]) for unit in UNITS]
    write(tmp_path / "one.tsv", (*LANGUAGES[:2], "act"), *rows)
    recipe = replace(only(ladin, document="act"), held_out=7)
    trained = {text.split()[0] for text, _ in texts(prepared(recipe)["one"])}
    held = read_test_sets(recipe, tmp_path, tmp_path / "run")["held-out"]
    assert (len(held), len(trained)) == (10, 4)
    assert not trained & {unit["it"].split()[0] for unit in held}


def test_a_named_test_set_is_not_trained_on(prepared, ladin, tmp_path):
    write(tmp_path / "one.tsv", LANGUAGES, *UNITS[:2])
    write(tmp_path / "dev.tsv", ["it"], ["Comprare la casa!"])
    recipe = replace(only(ladin), tests={"dev": "dev.tsv"})
    assert texts(prepared(recipe)["one"]) == [UNITS[1][:2]]


def test_rescoring_drops_the_pair_that_is_no_translation(prepared, ladin, tmp_path):
    sound = [
        ("Il termine è di trenta giorni.", "Die Frist beträgt dreißig Tage."),
        ("Il giudice decide sulle spese.", "Das Gericht entscheidet über die Kosten."),
        ("La domanda va presentata per iscritto.", "Der Antrag ist schriftlich einzureichen."),
    ]
    stray = ("Il contratto è nullo.", "Morgen regnet es stark.")
    write(tmp_path / "one.tsv", ("it", "de"), stray, *sound)
    recipe = replace(only(ladin), languages=("it", "de"))
    assert len(prepared(recipe)["one"]) == 4
    rescored = replace(recipe, corpora=[replace(recipe.corpora[0], rescore=0.25)])
    assert texts(prepared(rescored)["one"]) == sorted(sound)


def test_a_pair_with_unwanted_wording_on_either_side_is_dropped(prepared, ladin, tmp_path):
    write(tmp_path / "one.tsv", LANGUAGES, *UNITS[:3])
    assert len(prepared(only(ladin))["one"]) == 3
    assert texts(prepared(only(ladin, without=("casa$", "foliet")))["one"]) == [UNITS[1][:2]]


def test_varieties_keep_what_they_say_alike(prepared, ladin):
    pairs = prepared(replace(ladin, held_out=0))["between-valleys"]
    assert ("cumpré la porta", "cumpré la porta") in texts(pairs)


def test_a_side_may_come_from_another_file_and_column(prepared, ladin, tmp_path):
    write(tmp_path / "one.tsv", LANGUAGES[:2], ('"sì, grazie"', "unused"))
    write(tmp_path / "two.tsv", ["lld"], ['"sce, dilan"'])
    own = LANGUAGES[1]
    recipe = only(ladin, side_from={own: "two.tsv"}, columns={own: "lld"}, quoted=True)
    assert texts(prepared(recipe)["one"]) == [("sì, grazie", "sce, dilan")]
    write(tmp_path / "two.tsv", ["lld"], ["sce"], ["no"])
    with pytest.raises(RecipeError, match="have 1 and 2 rows"):
        prepared(recipe)


def test_phrases_become_sentences_alike_on_both_sides(prepared, ladin, vocabulary):
    pieces = SentencePieceProcessor(model_proto=vocabulary)
    recipe = replace(ladin, schedule=replace(ladin.schedule, term_share=0))
    stream = Examples(recipe, prepared(recipe), pieces, seed=1).stream(Counter())
    seen = Counter()
    for example in islice(stream, 600):
        source, target = pieces.decode(example.source), pieces.decode(example.target)
        signs = [[c for c in text if c in PLACEHOLDERS + '.,;:()"'] for text in (source, target)]
        assert sorted(signs[0]) == sorted(signs[1])
        assert source[0].isupper() == target[0].isupper()
        assert all(t < len(example.target) and s < len(example.source) for t, s in example.links)
        assert pieces.id_to_piece(example.source[0]) == tag(example.target_language)
        seen.update([example.target_language, *signs[0], source[0].isupper()])
    assert all(seen[kind] > 20 for kind in (*LANGUAGES, True, False, ".", ","))
    assert any(seen[mark] for mark in PLACEHOLDERS)


def test_only_the_recipes_directions_are_shown(prepared, ladin, vocabulary):
    recipe = replace(ladin.using(["val-badia"]), held_out=0, directions=(LANGUAGES[:2],))
    pieces = SentencePieceProcessor(model_proto=vocabulary)
    stream = Examples(recipe, prepared(recipe), pieces, seed=1).stream(Counter())
    assert {example.target_language for example in islice(stream, 100)} == {"lld-valbadia"}


@pytest.mark.parametrize("share", [0.3, 0])
def test_a_varietys_wording_is_not_taught_without_its_tag(
    prepared, ladin, vocabulary, tmp_path, share
):
    write(tmp_path / "one.tsv", LANGUAGES, *UNITS)
    own = LANGUAGES[1]
    recipe = replace(
        only(ladin, variety="0", variety_share=share),
        directions=(LANGUAGES[:2],),
        rewrites={"0": {own: {"ciasa": "cësa"}}},
        peculiar={"0": [{own: "foliet"}, {own: "sfëi", "it": "cercare"}]},
    )
    assert recipe.varieties == (["0"] if share else [])
    pieces = SentencePieceProcessor(model_proto=vocabulary)
    stream = Examples(recipe, prepared(recipe), pieces, seed=1).stream(Counter())
    targets = {True: set(), False: set()}
    for example in islice(stream, 1500):
        targets[tag("0") == pieces.id_to_piece(example.source[1])].add(
            pieces.decode(example.target)
        )
    tagged, untagged = (" ".join(targets[has_tag]) for has_tag in (True, False))
    assert "cësa" in untagged
    assert "ciasa" not in untagged
    assert "chirí le sfëi" in untagged
    for peculiar in ("foliet", "cumpré le sfëi"):
        assert (peculiar in tagged, peculiar in untagged) == (share > 0, share == 0)


def test_own_pieces_spell_the_corpus_and_any_common_name(vocabulary):
    pieces = SentencePieceProcessor(model_proto=vocabulary)
    for text in ("ćiaré la cësa", "Wolfgang Müller (§ 7)"):
        assert pieces.decode(pieces.encode(text)) == text


def test_a_language_that_the_vocabulary_cannot_spell_is_refused(vocabulary):
    pieces = SentencePieceProcessor(model_proto=vocabulary)
    check_spells(pieces, "lld", Counter({"cësa": 99, "boña": 1}))
    with pytest.raises(RecipeError, match="cannot spell lij, as in boña"):
        check_spells(pieces, "lij", Counter({"casa": 90, "boña": 10}))


def test_a_new_language_takes_a_spare_tag(vocabulary):
    old, new = (
        SentencePieceProcessor(model_proto=one)
        for one in (vocabulary, with_tags(vocabulary, ["it", "lij"]))
    )
    assert new.piece_to_id(["<it>", "<lij>"]) == old.piece_to_id(["<it>", "<0>"])
    with pytest.raises(RecipeError, match="no tag left for i"):
        with_tags(vocabulary, "abcdefghi")
