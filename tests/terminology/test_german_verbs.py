import pytest

from terminology.grammar.german_verbs import conjugate


@pytest.mark.parametrize(
    ("infinitive", "forms"),
    [
        ("teilen", "teilt teilte teilten geteilt"),
        ("aktualisieren", "aktualisiert aktualisierte"),
        ("ändern", "ändert geändert"),
        ("öffnen", "öffnet geöffnet"),
        ("antworten", "antwortet geantwortet"),
        ("beantragen", "beantragt"),
        ("erben", "erbt geerbt"),
        ("fehlen", "fehlt gefehlt"),
        ("empfehlen", "empfiehlt empfahl empfohlen"),
        ("geben", "gibt gab gaben gegeben"),
        ("auswählen", "auswählt ausgewählt auszuwählen"),
        ("zurücknehmen", "zurücknimmt zurücknahm zurückgenommen zurückzunehmen"),
        ("anerkennen", "anerkennt anerkannt anzuerkennen"),
        ("anwenden", "angewendet angewandt"),
        ("umfassen", "umfasst"),
        ("umsetzen", "umgesetzt umzusetzen"),
    ],
)
def test_a_verb_has_its_forms(infinitive, forms):
    assert set(forms.split()) <= set(conjugate(infinitive).forms)


@pytest.mark.parametrize("word", ["stark", "den", "von amts wegen", ""])
def test_other_words_have_none(word):
    assert conjugate(word) is None
