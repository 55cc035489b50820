import pytest

from benchmarks.german_words import is_used


@pytest.mark.parametrize(
    ("term", "counted", "others"),
    [
        ("Antrag", "Antrags, Anträgen, Bau-Antrag", "Antragstellung, Bauantrag, beantragt"),
        ("Richter", "Richters, Richtern", "Richterin, richtet"),
        ("Bau", "Baus, BAU", "bauen, Bauer"),
        ("Wohnung", "Wohnungen", "Wohnungs-Bau"),
        ("Schaden", "Schäden", "schadet"),
        ("rund", "runden, rundes", "Runde, Grund"),
        ("auswählen", "ausgewählte, auszuwählen, Auswählen", "Auswahl, wählen"),
        ("soziale Medien", "sozialen Medien", "Sozialmedien"),
    ],
)
def test_inflections_count_but_no_compound_or_derivation(term, counted, others):
    for forms, expected in ((counted, True), (others, False)):
        for form in forms.split(", "):
            assert is_used(term, f"die {form} da", in_compounds=False) is expected, form
