import pytest

from glossaries.conflicts import conflicts, overrides
from glossaries.files import read_glossary

STANDARD = "s,it,ferie,,law,\ns,de,Ferien,IT-BZ,law,standardised"


def table(rows):
    header = "concept,language,term,legal_system,domain,status\n"
    return read_glossary((header + rows).encode()).flawless()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,it,x,,,\na,de,A,,,\nb,it,X,,,\nb,de,B,,,", "'X' is 'B' here but 'A' in the concept a"),
        ("a,de,A,AT,,preferred\na,de,B,AT|DE,,preferred", "'A' and 'B' are each preferred"),
        ("a,de,A,,,preferred\na,de,A,,,deprecated", "both accepted and deprecated"),
    ],
)
def test_a_contradiction_is_reported_once(rows, cause):
    (conflict,) = conflicts(table(rows))
    assert cause in conflict.cause


@pytest.mark.parametrize(
    "rows",
    [
        "a,it,x,,one,\na,de,A,,,\nb,it,x,,two,\nb,de,B,,,",
        "a,it,x,,,\na,de,A,AT,,\nb,it,x,,,\nb,de,B,DE,,",
        "a,it,x,,,\na,de,A,,,\nb,it,x,,,\nb,de,B,,,proposed",
        "a,de,A,DE,,preferred\na,de,A,IT-BZ,,deprecated",
    ],
)
def test_homonyms_and_other_systems_terms_are_no_conflict(rows):
    assert not list(conflicts(table(rows)))


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        ("a,it,ferie,,,\na,de,Urlaub,,,", 1),
        ("a,it,ferie,,labour,\na,de,Urlaub,,,preferred\na,de,Ferien,,,admitted", 1),
        ("a,de,Ferien,,,deprecated", 1),
        ("a,it,ferie,,,\na,de,Ferien,,,\na,de,Urlaub,,,admitted", 0),
        ("a,it,ferie,,,\na,de,Urlaub,DE,,", 0),
        ("a,it,ferie,,sport,\na,de,Urlaub,,,", 0),
        ("a,it,ferie,,,\na,de,Urlaub,,,proposed", 0),
    ],
)
def test_departing_from_a_standardised_term_is_an_override(rows, count):
    others = [("bistro", concept) for concept in table(STANDARD)]
    assert len(list(overrides(table(rows), others, {"labour": "law"}))) == count
