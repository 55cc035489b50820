import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import combinations

import pytest

from storage.database import Database
from storage.glossaries import Action, GlossaryNameTakenError, GlossaryStore
from terminology.concepts import Concept, Gender, PartOfSpeech, Status, Term, Use


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield GlossaryStore(database)


def concept(id, text="Wort"):
    return Concept(id=id, terms=(Term(language="de", text=text),))


def save(store, wanted, *, whole=False, **options):
    return store.save("g", wanted, whole=whole, action=Action.EDIT, author="a", **options).version


def test_a_concept_comes_back_as_it_was_stored(store):
    term = Term(
        language="de",
        text='Größe "😀" \\',
        legal_systems=("AT",),
        status=Status.PROPOSED,
        use=Use.OFF,
        pos=PartOfSpeech.NAME,
        gender=Gender.FEMININE,
        plural="-",
        forms=("Grösse",),
        note="n",
    )
    full = Concept(id="007", terms=(term,), domains=("d",), definition="x")
    save(store, {full.id: full})
    assert store.concepts("g", version=1) == [full]


@pytest.mark.parametrize("seed", range(3))
def test_changes_lead_from_any_version_to_any_later_one(store, seed):
    chance, states = random.Random(seed), {0: {}}
    for _ in range(15):
        ids, whole = chance.sample("abcde", 3), chance.random() < 0.3
        wanted = {id: chance.choice([None, concept(id), concept(id, "Anders")]) for id in ids}
        before = {} if whole else states[max(states)]
        head = save(store, wanted, whole=whole)
        states[head.version] = {id: one for id, one in (before | wanted).items() if one}
        assert head.concepts == len(states[head.version])
    for since, until in combinations(states, 2):
        applied = states[since] | store.changes("g", since=since, until=until)
        assert {id: one for id, one in applied.items() if one} == states[until]


def test_an_edit_is_only_what_it_changed(store):
    save(store, {id: concept(id) for id in "abc"})
    save(store, {"a": concept("a"), "b": concept("b", "Neu")}, whole=True)
    assert store.changes("g", since=1, until=2) == {"b": concept("b", "Neu"), "c": None}


def test_changing_nothing_makes_no_version(store):
    first, revision = save(store, {"a": concept("a")}), store.revision()
    assert save(store, {"a": concept("a")}) == first
    assert store.revision() == revision


def test_version_numbers_go_on_after_a_deletion(store):
    save(store, {"a": concept("a")})
    store.delete("g", author="a")
    assert store.heads() == []
    assert save(store, {"b": concept("b")}).version == 3
    assert store.changes("g", since=1, until=3) == {"a": None, "b": concept("b")}


def test_the_revision_shows_another_connections_changes(store, tmp_path):
    with closing(Database(tmp_path)) as database:
        other = GlossaryStore(database)
        save(other, {"a": concept("a")})
        other.edit_hierarchy("domains", lambda own: own | {"x": None})
    assert (store.revision(), store.domains(), store.legal_systems()) == (2, {"x": None}, {})


def test_simultaneous_edits_are_all_kept(store):
    with ThreadPoolExecutor(4) as pool:
        heads = list(pool.map(lambda id: save(store, {id: concept(id)}), "abcdefgh"))
    assert sorted(head.version for head in heads) == list(range(1, 9))
    assert store.heads()[0].concepts == len(store.concepts("g", version=8)) == 8


def test_only_its_owner_changes_a_private_glossary(store):
    assert save(store, {"a": concept("a")}, owner="key:1").owner == "key:1"
    for owner in (None, "key:2"):
        with pytest.raises(GlossaryNameTakenError):
            store.delete("g", author="a", owner=owner)
