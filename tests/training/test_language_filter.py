from itertools import islice

from training.corpus import read_columns
from training.language_filter import in_their_languages
from training.recipe import SHIPPED_RECIPES

LANGUAGES = ("it", "de")
GERMAN = "Die Gemeinde teilt dem Antragsteller die Entscheidung innerhalb der Frist mit."


def test_sides_in_the_wrong_language_are_dropped_and_the_rest_kept():
    table = read_columns(SHIPPED_RECIPES, "legal-it-de/administration.tsv", LANGUAGES)
    rows = list(map(tuple, islice(table, 1200)))
    italian = "Il comune comunica la decisione al richiedente entro il termine."
    english = "The council shall notify the applicant of the decision by the end of the term."
    wrong = [
        (GERMAN, italian),
        (italian, italian.replace("Il comune", "La provincia")),
        ("Kunta ilmoittaa päätöksestä hakijalle määräajan kuluessa kirjallisesti aina.", GERMAN),
        *[(english, GERMAN)] * 5,
    ]
    kept = set(in_their_languages(rows + wrong, LANGUAGES))
    assert not kept & set(wrong)
    assert len(kept) >= 0.99 * len(set(rows))
