"""Inclusive wording through the whole pipeline. Request terms fix the nouns the model writes."""

import re

import pytest

from translation.request import Options, Passage, RequestTerm

WORKERS = (RequestTerm("lavoratore", "Arbeitnehmer"),)
PAIR = re.compile(r"Arbeitnehmerin(?:nen und| oder)(?: de[mnrs])? Arbeitnehmer")


def translate(translator, text, source="it", target="de", **options):
    options = Options(source=source, target=target, **options)
    return translator.translate([Passage(text)], options, action=None).translations[0]


def check(translator, text, translation, **options):
    sources = [Passage(text)] if text else None
    options = Options(source="it" if text else None, target="de", **options)
    return translator.check(sources, [translation], options, action=None).translations[0]


def about_gender(translation):
    return [one for one in translation.violations if one.kind.startswith("gender")]


@pytest.mark.parametrize(
    "people", ["Le lavoratrici e i lavoratori", "I/le lavoratori/trici", "Lɜ lavoratorɜ"]
)
@pytest.mark.parametrize("gender", ["pair", "source"])
def test_every_spelling_comes_out_as_one_pair_form(translator, people, gender):
    text = f"{people} hanno diritto al salario."
    translation = translate(translator, text, terms=WORKERS, gender=gender)
    assert len(PAIR.findall(translation.text)) == 1
    assert about_gender(translation) == []


def test_a_term_is_found_again_inside_its_pair_form(translator):
    text = "I lavoratori hanno diritto al salario."
    translation = translate(translator, text, terms=WORKERS)
    [use] = [use for use in translation.terms if use.source.text == "lavoratori"]
    assert "Arbeitnehmer" in use.target.text
    assert translation.text[use.target.start : use.target.end] == use.target.text


def test_a_masculine_source_gets_one_warning_with_its_fix(translator):
    text = "I lavoratori hanno diritto al salario. I lavoratori hanno diritto alle ferie."
    translation = translate(translator, text, terms=WORKERS)
    assert len(PAIR.findall(translation.text)) == 2
    [advice] = about_gender(translation)
    assert (advice.severity, advice.source.text) == ("warning", "I lavoratori")
    assert advice.expected == ("Le lavoratrici e i lavoratori",)


def test_the_source_style_adds_nothing(translator):
    text = "I lavoratori hanno diritto al salario."
    translation = translate(translator, text, terms=WORKERS, gender="source")
    assert "Arbeitnehmerin" not in translation.text
    assert about_gender(translation) == []


def test_german_pairs_come_out_as_italian_pairs(translator):
    text = "Die Arbeitnehmer*innen haben Anspruch auf Lohn."
    terms = (RequestTerm("Arbeitnehmer", "lavoratore"),)
    translation = translate(translator, text, "de", "it", terms=terms)
    assert re.search(r"lavoratric[ei] [eo] \w+ lavorator[ei]", translation.text)


def test_a_translators_pair_form_is_clean(translator):
    text = "Le lavoratrici e i lavoratori hanno 3 diritti."
    translation = "Die Arbeitnehmerinnen und Arbeitnehmer haben 3 Rechte."
    assert check(translator, text, translation, terms=WORKERS).status == "clean"


def test_a_masculine_is_reported_where_it_stands_in_the_text(translator):
    text = "Das gilt ab heute. Alle Lehrer wählen."
    [violation] = check(translator, None, text).violations
    assert text[violation.target.start : violation.target.end] == "Lehrer"
    assert violation.expected[0] == "Lehrerinnen und Lehrer"


def test_a_holder_holds_through_the_whole_text(translator):
    text = "Il sindaco apre la seduta. Il sindaco firma."
    translation = "Die Bürgermeisterin eröffnet die Sitzung. Der Bürgermeister unterschreibt."
    [violation] = about_gender(check(translator, text, translation, people=(("sindaco", "woman"),)))
    assert (violation.kind, violation.expected) == ("gender_changed", ("Die Bürgermeisterin",))
