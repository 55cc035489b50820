"""Which translations of its person nouns a sentence offers the engine."""

import pytest

from terminology.edits import EditedText
from terminology.words import Words


@pytest.fixture
def offers(policy):
    def run(text, source="it", target="de", **options):
        chosen = policy(source, target, **options)
        reading = chosen.read(text)
        plain = EditedText(text, reading.edits)
        terms = chosen.person_terms(reading, plain, Words(plain.text, str))
        return [(term.span.text, term.wording) for term in terms]

    return run


def test_nouns_come_in_their_number_and_gender_and_surnames_not_at_all(offers):
    text = "Anna Schneider lobt die Schüler und die Köchin."
    assert offers(text, "de", "it") == [("Schüler", "alunni"), ("Köchin", "cuoca")]


def test_an_inclusive_form_shows_that_a_doubtful_word_is_a_person(offers):
    assert offers("Si cercano meccanici e meccaniche.") == [("meccanici", "Mechaniker")]
    assert offers("Si cercano i meccanici.") == []


def test_a_noun_of_several_translations_is_offered_only_if_its_form_is_at_stake(offers):
    assert offers("Decide la o il giudice.") == [("giudice", "Richter")]
    assert offers("Decide il giudice.") == []
    assert offers("Firma l'acquirente.") == [("acquirente", "Käufer")]
    assert offers("Firma l'acquirente.", style="source") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Si cercano guide alpine.", ("guide alpine", "Bergführer")),
        ("Vale per le maestre e i maestri di sci.", ("maestri di sci", "Skilehrer")),
        ("Vale per una libera professionista.", ("libera professionista", "Freiberuflerin")),
        ("Il Comune assume operai edili.", ("operai edili", "Bauarbeiter")),
        ("Si sente il corpo elettorale.", ("corpo elettorale", "Wählerschaft")),
    ],
)
def test_a_title_is_offered_whole(offers, text, expected):
    assert offers(text) == [expected]


def test_titles_serve_both_directions(offers):
    assert offers("Ein Skilehrer hilft.", "de", "it") == [("Skilehrer", "maestro di sci")]


def test_a_word_that_may_be_a_thing_is_left_to_the_engine(offers):
    assert offers("La guida descrive il corpo del testo.") == []
