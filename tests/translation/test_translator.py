"""The pipeline with the bundled model, on inputs that break translation services."""

import re
import tracemalloc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from terminology.spans import Span
from translation.request import Options, Passage, RequestError, RequestTerm


@pytest.fixture(scope="module")
def translate(translator):
    def run(text, target="de", protected=(), **options):
        passage = Passage(text, tuple(protected))
        return translator.translate([passage], Options(target=target, **options)).translations[0]

    return run


@pytest.mark.parametrize(
    ("system", "term"),
    [("IT-BZ", "Kollektivverträge"), ("DE", "Tarifverträge"), ("CH", "Gesamtarbeitsverträge")],
)
@pytest.mark.parametrize("text", ["{}", "Il salario è fissato {}."])
def test_the_systems_own_term_comes_inflected(translate, system, term, text):
    result = translate(text.format("ai sensi dei contratti collettivi"), legal_system=system)
    assert re.search(rf"\b(der {term}|(den|nach) {term}n)\b", result.text)
    assert [use.source.text for use in result.terms] == ["contratti collettivi"]


def test_terms_are_enforced_into_italian_too(translate):
    assert "Giunta provinciale" in translate("Die Landesregierung entscheidet.", "it").text


def test_every_occurrence_is_enforced(translate):
    result = translate("Concorso pubblico: il concorso pubblico è indetto con decreto.")
    assert len(re.findall("ffentliche[nr]? Wettbewerb", result.text)) == 2


def test_request_terms_outrank_the_glossary_and_unused_ones_are_listed(translator):
    terms = (RequestTerm("contratto collettivo", "Rahmenabkommen"), RequestTerm("ferie", "Urlaub"))
    passages = [Passage("Si applica il contratto collettivo.")]
    result = translator.translate(passages, Options(target="de", terms=terms))
    assert "Rahmenabkommen" in result.translations[0].text
    assert result.unused_terms == ["ferie"]


def test_no_sentence_vanishes(translate):
    result = translate("La domanda è respinta. È ammesso ricorso.\n\nIl termine è di 60 giorni.")
    assert len(result.sentences) == 3
    assert re.fullmatch(r"[^.\n]+\. [^.\n]+\.\n\n[^.\n]*60[^.\n]+\.", result.text)


def test_a_long_sentence_is_not_cut(translate):
    numbers = range(101, 113)
    recitals = " ".join(f"visto l'articolo {number} della legge provinciale;" for number in numbers)
    assert re.findall(r"\d+", translate(recitals).text) == list(map(str, numbers))


@pytest.mark.parametrize(
    ("text", "target"),
    [("IL DIRETTORE DI RIPARTIZIONE DECRETA", "de"), ("RECHTSMITTELBELEHRUNG", "it")],
)
def test_capitals_are_translated_in_capitals(translate, text, target):
    result = translate(text, target).text
    assert result.isupper()
    assert set(result.split()).isdisjoint(text.split())


@pytest.mark.parametrize(
    ("text", "target"), [("Visto", "de"), ("Oggetto:", "de"), ("Anlage", "it")]
)
def test_one_word_stays_short(translate, text, target):
    assert re.fullmatch(r"[A-ZÄÖÜ]\D{1,25}", translate(text, target).text)


@pytest.mark.parametrize("text", ["5", "", " \n", "12.03.2020", "info@example.org", "CUP", "✓ 3 €"])
def test_what_has_no_words_comes_back_as_it_is(translate, text):
    result = translate(text)
    assert (result.text, result.status) == (text, "clean")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "Sono impegnati euro 1.250.300,05 sul capitolo U05021.0030.",
            ["1.250.300,05", "U05021.0030"],
        ),
        ("Indicare CUP, CIG e potenza in MW.", ["CUP", "CIG", "MW"]),
        (
            "Gentile %1$s, per redditi < 15.000 euro scriva a info@example.org.",
            ["%1$s", "< 15.000", "info@example.org"],
        ),
        ("Il signor Šimić possiede un alloggio di 50 m².", ["Šimić", "50 m²"]),
        ("Il simbolo ⟦ precede la sigla <de> e la cifra ①.", ["⟦", "<de>", "①"]),
    ],
)
def test_codes_addresses_and_rare_characters_survive(translate, text, kept):
    result = translate(text)
    assert [part for part in kept if part not in result.text] == []


def test_protected_text_comes_back_once_with_its_link(translate):
    text = "Premere Salva e chiudi per inviare la domanda."
    result = translate(text, protected=[Span.of(text, 8, 22)])
    [link] = [link for link in result.links if link[:2] == (8, 22)]
    assert result.text[link.target_start : link.target_end] == "Salva e chiudi"
    assert result.text.count("Salva e chiudi") == 1


def test_a_hard_wrap_changes_nothing(translate):
    wrapped = translate("Wer die Frist\nver-\nsäumt, verliert\r\nden Anspruch.", "it")
    assert wrapped.text == translate("Wer die Frist versäumt, verliert den Anspruch.", "it").text


def test_spelling_follows_the_legal_system(translate):
    text = "Le misure sono adottate."
    assert "Maßnahmen" in translate(text).text
    assert "Massnahmen" in translate(text, legal_system="CH").text


def test_gibberish_is_not_clean(translate):
    assert translate("Frulla zibaldone sgnacchera il tuffolo berlingozzo.").status != "clean"


@pytest.mark.parametrize(
    ("options", "field", "hint"),
    [
        ({"target": "fr"}, "target", "it→de"),
        ({"source": "fr"}, "source", "it→de"),
        ({"legal_system": "XX"}, "legal_system", "IT-BZ"),
        ({"engine": "other"}, "engine", "legal-it-de"),
        ({"target": "it"}, "source", "already"),
    ],
)
def test_what_cannot_be_served_is_named(translate, options, field, hint):
    with pytest.raises(RequestError, match=hint) as refusal:
        translate("La domanda è presentata al comune.", **options)
    assert refusal.value.field == field


PARTS = [
    *[
        "il contratto collettivo",
        "i lavoratori",
        "le alunne e gli alunni",
        "non",
        "3-bis",
        "GIUNTA PROVINCIALE",
    ],
    *["attivita\u0300", "de\u00adcreto", "😀", "«sì»", ".", ";", "\n", "  ", "a)", "signor Rossi"],
]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(PARTS), max_size=10).map(" ".join), st.sampled_from(["IT-BZ", "CH"])
)
def test_spans_point_at_their_text(translate, text, system):
    result = translate(text, source="it", legal_system=system)
    for item in (*result.terms, *result.violations):
        for span, whole in ((item.source, text), (item.target, result.text)):
            assert span is None or span.text == whole[span.start : span.end]


@pytest.mark.parametrize("joint", ["", "\u00ad"])
def test_an_endless_word_takes_memory_in_proportion(translator, joint):
    word = joint.join(Random(0).choices(["ver", "trag", "land", "amt"], k=5000))
    options = Options(source="de", target="it")
    translator.check([Passage("Der Vertrag.")], ["Il contratto."], options, action=None)
    tracemalloc.start()
    translator.check([Passage(f"Landes- und {word}")], [word], options, action=None)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1000 * len(word)


@pytest.mark.parametrize(
    "text", ["Die Gesellschaft muss ihren Sitz im Inland haben.", "Wer im Inland wohnt, zahlt."]
)
def test_the_home_country_is_not_switzerland(translator, text):
    result = translator.translate([Passage(text)], Options(source="de", target="it"), action=None)
    assert "territorio nazionale" in result.translations[0].text
