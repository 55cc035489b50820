"""An engine's draft, where it or its source has a word that is no listed person noun."""

import pytest

from terminology.spans import Link


def linked(text, word, draft, rendering):
    start, there = text.index(word), draft.index(rendering)
    return [Link(start, start + len(word), there, there + len(rendering))]


@pytest.mark.parametrize(
    ("text", "word", "draft", "rendering"),
    [
        ("Die Lautsprecher sind aus.", "Lautsprecher", "Gli interpreti sono spenti.", "interpreti"),
        ("Die Träger sind aus Stahl.", "Träger", "Gli armatori sono di acciaio.", "armatori"),
    ],
)
def test_people_whom_the_engine_invented_are_reported_and_not_paired(
    policy, text, word, draft, rendering
):
    rules, links = policy("de", "it"), linked(text, word, draft, rendering)
    assert rules.rewrite(rules.read(text), draft, links) == []
    [warning] = rules.check(rules.read(text), draft, links)
    assert "may not mean" in warning.message


def test_an_unlisted_source_word_with_the_shape_of_a_person_gets_its_pair(rewrite):
    text, draft = "Votano i flautolinisti.", "Die Musiker wählen."
    links = linked(text, "flautolinisti", draft, "Musiker")
    assert rewrite(text, draft, links=links) == "Die Musikerinnen und Musiker wählen."


@pytest.mark.parametrize(
    ("text", "word", "draft", "rendering", "expected"),
    [
        ("Cura i pazienti.", "pazienti", "Mit Patientn", "Patientn", "Patientinnen und Patienten"),
        ("Parla dei medici.", "medici", "Von den Arzten", "Arzten", "Ärztinnen und Ärzten"),
        ("Votano i padri.", "padri", "Die Vater wählen.", "Vater", "Die Väter wählen."),
    ],
)
def test_a_noun_with_a_wrong_ending_is_mended(rewrite, text, word, draft, rendering, expected):
    assert rewrite(text, draft, links=linked(text, word, draft, rendering)).endswith(expected)


@pytest.mark.parametrize(
    ("text", "word", "draft", "rendering"),
    [
        ("I conduttori sono di rame.", "conduttori", "Die Wildleiter sind rot.", "Wildleiter"),
        ("Il sindaco firma.", "sindaco", "Die Bürgermeister unterschreiben.", "Bürgermeister"),
    ],
)
def test_a_group_that_only_the_engine_vouches_for_gets_a_warning(
    policy, text, word, draft, rendering
):
    rules, links = policy(), linked(text, word, draft, rendering)
    assert rules.rewrite(rules.read(text), draft, links) == []
    assert [one.severity for one in rules.check(rules.read(text), draft, links)] == ["warning"]
