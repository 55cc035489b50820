"""Who holds an office, as the caller says or the document shows."""

import pytest

MAYOR = "Il sindaco firma.", "Der Bürgermeister unterschreibt."


@pytest.mark.parametrize("office", ["sindaco", "la Sindaca", "Bürgermeister", "Bürgermeisterin"])
@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("woman", "Die Bürgermeisterin unterschreibt."),
        ("man", "Der Bürgermeister unterschreibt."),
        ("anyone", "Die Bürgermeisterin oder der Bürgermeister unterschreibt."),
    ],
)
def test_the_caller_says_who_holds_an_office(rewrite, check, office, who, expected):
    people = [(office, who)]
    assert rewrite(*MAYOR, people=people) == expected
    assert check(MAYOR[0], expected, people=people) == []


def test_the_wrong_holder_is_an_error(check):
    found = check(*MAYOR, people=[("sindaco", "woman")])
    assert found == [("gender_changed", "error", "Der Bürgermeister")]


def test_a_holder_is_neither_anyone_nor_another_named_person(rewrite):
    people = [("sindaco", "woman")]
    anyone = rewrite("Ogni sindaco firma.", "Jeder Bürgermeister unterschreibt.", people=people)
    assert anyone == "Jede Bürgermeisterin oder jeder Bürgermeister unterschreibt."
    named = "Der Bürgermeister Mario Rossi unterschreibt."
    assert rewrite("Il sindaco Mario Rossi firma.", named, people=people) == named


def test_the_closer_description_of_an_office_holds(rewrite):
    people = [("direttore", "man"), ("direttore di ripartizione", "woman")]
    text, draft = "Firma il direttore di ripartizione.", "Der Abteilungsdirektor unterschreibt."
    assert rewrite(text, draft, people=people) == "Die Abteilungsdirektorin unterschreibt."


def test_an_office_can_be_named_in_the_target_language(rewrite):
    people = [("Landeshauptmann", "woman")]
    text, draft = "Firma il Presidente della Provincia.", "Der Landeshauptmann unterschreibt."
    assert rewrite(text, draft, people=people) == "Die Landeshauptfrau unterschreibt."


def test_the_addressee_is_greeted_as_the_caller_says(rewrite):
    greeting = rewrite("Gentile cliente,", "Sehr geehrter Kunde,", people=[("addressee", "woman")])
    assert greeting == "Sehr geehrte Kundin,"


def test_a_name_settles_an_office_for_the_whole_document(rewrite, check):
    texts = ["Apre la seduta il sindaco Mario Rossi.", MAYOR[0]]
    assert check(*MAYOR, texts=texts) == []
    texts = ["Parla la presidente Anna Rossi.", "In qualità di presidente firma."]
    expected = "Als Präsidentin unterschreibt sie."
    assert rewrite(texts[1], "Als Präsident unterschreibt sie.", texts=texts) == expected
