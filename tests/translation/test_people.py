from contextlib import closing

import pytest

from engines.base import Draft
from storage.database import Database
from storage.glossaries import GlossaryStore
from terminology.spans import Link
from translation.brief import Briefs
from translation.people import lost_people
from translation.request import Options
from translation.source_sentence import SourceSentence


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("home"))) as database:
        briefs = Briefs(GlossaryStore(database))

        def run(text, source="it", target="de", gender=None):
            options = Options(target=target, gender=gender)
            return SourceSentence(text, (), briefs.of(options, source, ()))

        yield run


def lost(source, word, draft, rendering):
    start, there = source.words.text.index(word), draft.index(rendering)
    links = [Link(start, start + len(word), there, there + len(rendering))]
    return list(lost_people(source, Draft(text=draft, links=links)))


@pytest.mark.parametrize("rendering", ["Alaune", "Schwimmerbecken"])
def test_people_whom_a_draft_lost_are_reported_and_offered_for_forcing(read, rendering):
    source = read("Le nuotatrici e i nuotatori escono.")
    [person] = lost(source, "nuotatori", f"Die {rendering} gehen hinaus.", rendering)
    assert person.warning.expected == ("Schwimmer",)
    assert person.repair.texts[0] == "Die Schwimmer"


@pytest.mark.parametrize("rendering", ["Schwimmer", "Schwimmerz", "Sportler"])
def test_any_person_noun_at_the_place_will_do(read, rendering):
    source = read("Le nuotatrici e i nuotatori escono.")
    assert lost(source, "nuotatori", f"Die {rendering} gehen hinaus.", rendering) == []


def test_the_head_of_a_compound_is_offered_only_once_a_draft_has_lost_it(read):
    source = read("Die Zoobesucher*innen gehen.", "de", "it")
    assert source.task(("de", "it"), tuple).hints == ()
    [person] = lost(source, "Zoobesucher", "Gli esami escono.", "esami")
    assert source.words.text[person.hint.start : person.hint.end] == "besucher"
    assert (person.hint.term, person.repair) == ("visitatori", None)


def test_a_lost_pronoun_is_reported(read):
    source = read("Occorre informarlo/la.")
    [person] = lost(source, "informarlo", "Man muss es melden.", "melden")
    assert person.warning.source.text == "informarlo"
    assert lost(source, "informarlo", "Man muss es ihm melden.", "melden") == []


def test_the_name_after_an_office_is_kept_from_the_engine(read):
    task = read("Il sindaco Mario Rossi firma.").task(("it", "de"), tuple)
    assert [span.text for span in task.kept] == ["Mario Rossi"]


@pytest.mark.parametrize(
    ("text", "gender", "offered"),
    [
        ("I nuotatori escono.", "pair", ["Schwimmer"]),
        ("I nuotatori escono.", "source", []),
        ("Le nuotatrici escono.", "source", ["Schwimmerinnen"]),
        ("Le nuotatrici e i nuotatori escono.", "source", ["Schwimmer"]),
    ],
)
def test_a_person_noun_is_offered_only_if_its_gender_has_to_show(read, text, gender, offered):
    hints = read(text, gender=gender).task(("it", "de"), tuple).hints
    assert [hint.term for hint in hints] == offered
