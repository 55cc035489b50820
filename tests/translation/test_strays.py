"""Ordinary words that the bundled engine loses or makes up."""

import random
from contextlib import closing

import pytest

from engines.base import Draft, Hint, Task
from engines.registry import Registry
from engines.runtime import Hardware
from terminology.checks.spelling import unknown_words
from terminology.spans import Link, Span
from terminology.violations import Kind, Violation
from translation.request import Options, Passage
from translation.review import Review
from translation.strays import stray_warnings

SOURCE = "Il bosco e il veicolo sono controllati."


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with closing(Registry(tmp_path_factory.mktemp("engines"), Hardware())) as registry:
        yield registry.route("it", "de")[1][0]


@pytest.fixture
def warned(engine):
    def run(text, *, source=SOURCE, links=(), hints=(), violations=()):
        task = Task(text=source, source="it", target="de", hints=hints)
        strays = engine.strays(task, Draft(text=text, links=links))
        found = stray_warnings(strays, Review(text=text, violations=violations), links)
        return [tuple(span and span.text for span in (one.source, one.target)) for one in found]

    return run


def test_a_whole_translation_passes(warned):
    assert warned("Der Wald und das Kraftfahrzeug werden überprüft.") == []


def test_a_dropped_and_an_invented_word_are_pointed_at(warned):
    assert warned("Der Wald wird kontrolliert.") == [("veicolo", None)]
    assert warned("Wald, Fahrzeug und Hund werden kontrolliert.") == [(None, "Hund")]


def test_a_wrong_word_is_one_finding(warned):
    text, link = "Der Wald und der Hund werden kontrolliert.", Link(14, 21, 17, 21)
    assert warned(text, links=[link]) == [("veicolo", "Hund")]


def test_a_word_written_twice_for_one_is_pointed_at(warned):
    text, first = "Fahrzeug und Wald werden im Fahrzeug kontrolliert.", Link(14, 21, 0, 8)
    assert warned(text, links=[first, Link(14, 21, 28, 36)]) == [(None, "Fahrzeug")]
    assert warned(text, links=[first, Link(3, 8, 28, 36)]) == []


def test_the_engine_knows_its_words_from_those_that_it_coins(engine):
    text = "Die beoichte Waldfahrzeugkontrolle der Wälder"
    unknown = unknown_words(text, engine.dictionary("de"), SOURCE, capital_nouns=True)
    assert [word.text for word in unknown] == ["beoichte"]


def test_a_term_that_was_asked_for_is_left_to_the_check_of_terms(warned):
    asked, place = (Hint(14, 21, "Hund"),), Span.of(SOURCE, 14, 21)
    judged = [Violation(kind=Kind.MISSPELT_TERM, source=place, message="")]
    text = "Der Wald und der Hund werden kontrolliert."
    assert warned(text, hints=asked, violations=judged) == []


def test_a_lost_opposite_is_not_excused_by_its_neighbour(warned):
    source = "Gli uffici restano chiusi al pubblico."
    assert warned("Die Ämter bleiben öffentlich.", source=source) == [("chiusi", None)]


def test_a_list_that_the_engine_shortens_is_reported(translator):
    things = {"cani": "hund", "cavalli": "pferd", "boschi": "wälder", "armi": "waffe"}
    things |= {"birra": "bier", "pesci": "fisch", "piante": "pflanz", "latte": "milch"}
    lists = [(list(things) * 2)[start : start + 7] for start in range(len(things))]
    passages = [Passage(f"Sono esclusi {' e '.join(some)}.") for some in lists]
    result = translator.translate(passages, Options(source="it", target="de"), action=None)
    for some, translation in zip(lists, result.translations, strict=True):
        is_whole = all(things[word] in translation.text.lower() for word in some)
        assert is_whole or Kind.OMISSION in {one.kind for one in translation.violations}


@pytest.mark.parametrize("write", [str.upper, str.capitalize, lambda text: f"  {text}\u00ad."])
def test_findings_point_at_the_words_as_they_were_sent_and_returned(translator, write):
    words = [
        "cani",
        "cavalli",
        "boschi",
        "armi",
        "bevande",
        "pesci",
        "piante",
        "latte",
        "veicoli",
        "ponti",
        "scuole",
    ]
    rng = random.Random(1)
    texts = [write(" ".join(rng.sample(words, 9))) for _ in range(8)]
    options = Options(source="it", target="de")
    result = translator.translate(list(map(Passage, texts)), options, action=None)
    pointed = [
        (span.text, whole[span.start : span.end])
        for text, translation in zip(texts, result.translations, strict=True)
        for one in translation.violations
        if one.kind is Kind.OMISSION and one.severity == "warning"
        for span, whole in ((one.source, text), (one.target, translation.text))
        if span
    ]
    assert pointed
    assert all(said == found for said, found in pointed)
