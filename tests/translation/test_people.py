from contextlib import closing

from engines.base import Draft
from storage.database import Database
from storage.glossaries import GlossaryStore
from terminology.spans import Link
from translation.brief import Briefs
from translation.people import lost_people
from translation.request import Options
from translation.source_sentence import SourceSentence


def test_people_whom_a_draft_lost_are_reported_and_offered_for_forcing(tmp_path):
    with closing(Database(tmp_path)) as database:
        brief = Briefs(GlossaryStore(database)).of(Options(target="de"), "it", ())
    source = SourceSentence("Le nuotatrici e i nuotatori escono.", (), brief)
    start = source.words.text.index("nuotatori")
    draft = Draft(text="Die Alaune gehen hinaus.", links=[Link(start, start + 9, 4, 10)])
    [lost] = lost_people(source, draft)
    assert lost.warning.expected == ("Schwimmer",)
    assert lost.repair.texts[0] == "Die Schwimmer"
