from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossaries.dictionaries import Dictionaries
from settings import Settings
from terminology.checks.spelling import Dictionary, pass_rate, unknown_words
from terminology.violations import Kind, Severity, Verdict
from translation.request import Options, Passage, RequestTerm
from translation.service import Service

WORDS = {
    "it": "il la i e di è in atto termine giorni firma candidati vedi articolo un po' abita",
    "de": "der die das und in gilt Frist Antrag Stelle Land Lehrer wohnt Straße neue für",
    "lld-valbadia": "l' inviern é gnü",
}


@pytest.fixture(scope="module")
def translator(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for language, words in WORDS.items():
        (path := home / "words").write_text(words.replace(" ", "\n"), encoding="utf-8")
        Dictionaries(home).add(language, path)
    with closing(Service(Settings(home=home))) as service:
        yield service.translator


def unknown(result):
    [translation] = result.translations
    found = [one for one in translation.violations if one.kind is Kind.UNKNOWN_WORD]
    for one in found:
        assert one.severity is Severity.WARNING
        assert translation.text[one.target.start : one.target.end] == one.target.text
    return [one.target.text for one in found]


@pytest.mark.parametrize(
    ("language", "source", "target", "words"),
    [
        ("it", None, "Il termine è di 30 giorrni.", ["giorrni"]),
        ("it", None, "Il termine e\u0300 dell’attto.", ["attto"]),
        ("it", None, "Il termine dell‘atto.", []),
        ("it", "Die Frist.", "Terrmine di giorni.", ["Terrmine"]),
        ("it", None, "Rossi abita in Vadena, vedi www.vadena.it e l'INPS.", []),
        ("it", None, "Vedi articolo 3-bis, lett. iv, di dott.ssa Auer dell'ASTAT.", []),
        ("it", None, "I candidati/che e tuttə, un po’.", []),
        ("it", "Das Smartworking gilt.", "Smartworking è in atto.", []),
        ("it", None, "I contratti collettivi.", []),
        ("de", None, "Die neue Frisst gilt für Mario Rossi in Pfatten.", ["Frisst"]),
        ("de", "Il termine di Rossi.", "Rossis Frisst gilt.", ["Frisst"]),
        ("de", None, "Die Antragsfrist und die Antragsfrisst.", ["Antragsfrisst"]),
        ("de", None, "Die Lehrer*innen und die Landes- und Antragsstelle.", []),
        ("de", None, "Die Strasse gilt.", ["Strasse"]),
        ("lld-valbadia", "L'inverno è venuto.", "L'inviern é gnüü.", ["gnüü"]),
        ("lld-gherd", "L'inverno è venuto.", "L'inviern ie unì.", []),
    ],
)
def test_a_misspelt_word_is_reported_and_nothing_else(translator, language, source, target, words):
    options = Options(source=source and ("de" if language == "it" else "it"), target=language)
    assert unknown(translator.check(source and [Passage(source)], [target], options)) == words


def test_swiss_spelling_is_right_in_switzerland(translator):
    options = Options(target="de", legal_system="CH")
    assert unknown(translator.check(None, ["Die Strasse gilt."], options)) == []


def test_a_requests_term_is_a_word_and_its_misspelling_is_reported_once(translator):
    terms = (RequestTerm(source="scadenza", target="Fälligkeitstag"),)
    options = Options(source="it", target="de", terms=terms)
    right, wrong = (
        translator.check([Passage("La scadenza vale.")], [f"Der {word} gilt."], options)
        for word in ("Fälligkeitstag", "Fäligkeitstag")
    )
    assert right.translations[0].status is Verdict.CLEAN
    assert [one.kind for one in wrong.translations[0].violations] == [Kind.MISSPELT_TERM]


def test_a_translation_follows_each_change_of_dictionary(tmp_path):
    with closing(Service(Settings(home=tmp_path))) as service:

        def translate():
            passages = [Passage("La domanda deve essere presentata entro trenta giorni.")]
            return service.translator.translate(passages, Options(source="it", target="de"))

        first = translate()
        assert unknown(first) == []
        for text, reported in (("nichts", True), (first.translations[0].text, False)):
            (tmp_path / "words").write_text(text, encoding="utf-8")
            Dictionaries(tmp_path).add("de", tmp_path / "words")
            assert bool(unknown(translate())) is reported


def test_the_pass_rate_counts_names_but_no_figures():
    dictionary = Dictionary.of_words(["l'atto è di"])
    assert pass_rate(["L’atto 3-bis è", "di Rossi: 12,5%"], dictionary) == 75
    assert pass_rate(["12"], dictionary) is None


@given(st.text("abAÄé\u0301ß3 '’-./", max_size=40))
def test_a_text_passes_by_its_own_words(text):
    dictionary = Dictionary.of_words([text])
    assert unknown_words(text, dictionary) == []
    for word in unknown_words(text, Dictionary([])):
        assert text[word.start : word.end] == word.text
