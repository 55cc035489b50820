from contextlib import closing

import pytest

from storage.database import Database
from storage.memory import Memory, MemoryUnit

SCOPE = ("it", "de", "IT-BZ")
ITALIAN, GERMAN = "L’istanza è respinta entro 30 giorni.", "Der Antrag wird in 30 Tagen abgelehnt."


@pytest.fixture
def memory(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield Memory(database)


def unit(italian=ITALIAN, german=GERMAN, legal_system="IT-BZ", **more):
    return MemoryUnit(texts={"it-IT": italian, "de-DE": german}, legal_system=legal_system, **more)


def test_a_unit_serves_both_directions_of_its_own_legal_system(memory):
    assert memory.add([unit(), unit()]) == 1
    assert memory.exact([ITALIAN, "Altro."], *SCOPE) == {ITALIAN: GERMAN}
    assert memory.exact([GERMAN], "de", "it", "IT-BZ") == {GERMAN: ITALIAN}
    assert memory.exact([ITALIAN], "it", "de", "AT") == {}
    assert memory.exact([ITALIAN], "it", "de-CH", "IT-BZ") == {}


@pytest.mark.parametrize(
    ("sentence", "is_exact"),
    [
        ("L'istanza  è\nrespinta entro 30\xa0giorni.", True),
        (ITALIAN.replace("è", "e\u0300"), True),
        (ITALIAN.replace("30", "60"), False),
        (ITALIAN.replace("è", "non è"), False),
        (ITALIAN.upper(), False),
        (ITALIAN.replace(".", "?"), False),
    ],
)
def test_only_spacing_and_apostrophes_may_differ_in_an_exact_match(memory, sentence, is_exact):
    memory.add([unit()])
    assert bool(memory.exact([sentence], *SCOPE)) is is_exact
    [match] = memory.near(sentence, *SCOPE)
    assert (match.target, match.similarity == 100) == (GERMAN, is_exact)


def test_near_matches_come_best_first_and_distant_ones_not_at_all(memory):
    memory.add(
        [unit("L’istanza è accolta entro 90 giorni.", "B"), unit(), unit("Due giorni.", "C")]
    )
    sentence = ITALIAN.replace("30", "60")
    assert [match.target for match in memory.near(sentence, *SCOPE)] == [GERMAN, "B"]
    assert [target for _, target in memory.examples(sentence, *SCOPE)] == [GERMAN, "B", "C"]


@pytest.mark.parametrize("text", ["", "…", 'a" OR b* NEAR(', "text:x -y ^z", "\0"])
def test_any_text_can_be_searched_for(memory, text):
    memory.add([unit()])
    assert memory.near(text, *SCOPE) == []


def test_an_approval_replaces_earlier_translations_and_outranks_older_imports(memory):
    memory.add([unit()])
    [approved] = memory.approve([(ITALIAN, "Alt."), (ITALIAN, "Neu.")], *SCOPE, author="office")
    assert memory.near(ITALIAN, *SCOPE) == [approved]
    memory.add([unit(created="2019-01-01T00:00:00.000Z")])
    assert memory.exact([ITALIAN], *SCOPE) == {ITALIAN: "Neu."}


def test_a_removed_unit_is_gone_and_each_change_is_a_revision(memory):
    revisions = [memory.revision()]
    [approved] = memory.approve([(ITALIAN, GERMAN)], *SCOPE, author="office")
    revisions.append(memory.revision())
    assert memory.remove(approved.id)
    assert revisions[0] < revisions[1] < memory.revision()
    assert (memory.near(ITALIAN, *SCOPE), memory.holdings()) == ([], [])
    assert not memory.remove(approved.id) and not memory.remove(10**30)
