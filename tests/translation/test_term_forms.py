"""A caller's terms in a German draft: as words of their own, and in any inflection."""

from contextlib import closing

import pytest

from storage.database import Database
from storage.glossaries import GlossaryStore
from terminology.spans import Link
from translation.brief import Briefs
from translation.request import Options, RequestTerm
from translation.review import review_plain
from translation.source_sentence import SourceSentence


@pytest.fixture(scope="module")
def terms_of(tmp_path_factory):
    """Of a draft in which an engine wrote `rendering` for the source term."""
    with closing(Database(tmp_path_factory.mktemp("home"))) as database:
        briefs = Briefs(GlossaryStore(database))

        def report(term, source, draft, rendering, language="en"):
            own = (RequestTerm(*term),)
            options = Options(source=language, target="de", gender="source", terms=own)
            sentence = SourceSentence(source, (), briefs.of(options, language, ()))
            start, at = source.index(term[0]), draft.index(rendering)
            link = Link(start, start + len(term[0]), at, at + len(rendering))
            return review_plain(sentence, draft, [link])[1]

        yield report


@pytest.mark.parametrize(
    ("term", "source", "word", "apart"),
    [
        (("doping", "Doping"), "the doping scandal", "Dopingskandal", "Doping-Skandal"),
        (("trade", "Handel"), "the trade name", "Handelsname", "Handels-Name"),
        (("control", "Kontrolle"), "the size control", "Größenkontrolle", "Größen-Kontrolle"),
    ],
)
def test_a_compound_gets_a_hyphen_and_is_no_fault_without(terms_of, term, source, word, apart):
    closed = terms_of(term, source, f"Es ist {word}.", word)
    [mending] = closed.mendings
    assert (closed.violations, mending.start, mending.end) == ([], 7, 7 + len(word))
    assert apart in mending.texts
    assert {text.replace("-", "").lower() for text in mending.texts} == {word.lower()}
    mended = terms_of(term, source, f"Es ist {apart}.", apart)
    assert (len(mended.uses), mended.violations, mended.mendings) == (1, [], [])


def test_an_elided_term_is_written_out(terms_of):
    draft = "Es gibt Mittag- und Abendessen."
    [mending] = terms_of(("lunch", "Mittagessen"), "lunch and dinner", draft, "Mittag").mendings
    written = draft[: mending.start] + mending.texts[0] + draft[mending.end :]
    assert written == "Es gibt Mittagessen und Abendessen."


@pytest.mark.parametrize(
    ("term", "source", "draft", "rendering", "language"),
    [
        (("vigilanza", "Aufsicht"), "la vigilanza edilizia", "Bauaufsicht", "Bauaufsicht", "it"),
        (("safety", "Sicherheit"), "a safety zone", "Sicherheitszone", "Sicherheitszone", "en"),
        (("star", "Stern"), "a star", "ein Star in den Fenstern", "Star", "en"),
    ],
)
def test_other_compounds_stay_whole(terms_of, term, source, draft, rendering, language):
    assert terms_of(term, source, draft, rendering, language).mendings == []


@pytest.mark.parametrize(
    ("verb", "draft", "found"),
    [
        ("auswählen", "Die Datei wird ausgewählt.", "ausgewählt"),
        ("auswählen", "die ausgewählten Dateien", "ausgewählten"),
        ("auswählen", "Wählen Sie die Datei aus.", "Wählen"),
        ("auswählen", "Sie wählt aus der Liste.", None),
        ("bestimmen", "Sie bestimmt die Datei.", "bestimmt"),
        ("entnehmen", "Sie entnimmt die Datei.", "entnimmt"),
    ],
)
def test_a_verb_is_found_in_any_form(terms_of, verb, draft, found):
    report = terms_of(("select", verb), "They select the file.", draft, draft.split()[1])
    assert [use.target.text for use in report.uses] == ([found] if found else [])
    assert bool(report.violations) is not bool(found)


def test_a_verb_or_an_adjective_is_forced_in_a_form_that_fits(terms_of):
    report = terms_of(("share", "teilen"), "They share it.", "Es wird gesendet.", "gesendet")
    assert {"teilen", "teilt", "geteilt"} <= set(report.repairs[0].texts)
    report = terms_of(("rural", "ländlich"), "in rural parts", "in fernen Teilen", "fernen")
    assert report.violations[0].expected == ("ländlichen",)


def test_a_past_tense_is_not_made_a_noun(terms_of):
    texts = ("It was imported.", "Es wurde importiert.", "importiert")
    assert terms_of(("import", "Einfuhr"), *texts).violations == []
    assert terms_of(("import", "einführen"), *texts).violations[0].kind == "missing_term"
