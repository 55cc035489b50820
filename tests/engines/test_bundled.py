"""The bundled model's notation, and the rungs above the first."""

from contextlib import closing

import pytest

from engines.base import Attempt, Draft, Hint, Task
from engines.catalogue import BUNDLED
from engines.inline_codec import InlineCodec
from engines.registry import Registry
from engines.runtime import Hardware
from terminology.grammar.base import Wordings
from terminology.spans import Link, Span
from terminology.violations import Kind, Violation
from training.recipe import SHIPPED_RECIPES

TEXT = "Il Consiglio federale approva il piano entro 30 giorni."


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with closing(Registry(tmp_path_factory.mktemp("engines"), Hardware())) as registry:
        yield registry.route("it", "de")[1][0]


def test_the_artefact_is_small():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 50_000_000


def test_terms_are_written_inline_and_figures_hidden():
    text = "Vale l'atto 12 di Rossi"
    task = Task(
        text=text,
        source="it",
        target="de",
        systems=("CH",),
        hints=(Hint(0, 4, "gelten"), Hint(7, 11, "Urkunde")),
        kept=(Span.of(text, 18, 23),),
    )
    codec = InlineCodec(BUNDLED / "sentencepiece.model", ["CH"])
    encoded = codec.encode(task, with_terms=True)
    assert encoded.lead == ["<de>", "<CH>"]
    assert encoded.marked.text == "⟦ Vale⟪ gelten⟫ l'⟦atto⟪ Urkunde⟫ ② di ①"
    assert codec.unmark(encoded, " ① hat ② ② ⑦ ⟫")[0].text == "Rossi hat 12"


def test_what_followed_an_apostrophe_is_set_off_from_the_word_before():
    text = "con l'AltoAdige Pass"
    task = Task(text=text, source="it", target="de", kept=(Span.of(text, 6, 15),))
    codec = InlineCodec(BUNDLED / "sentencepiece.model", [])
    output, [kept] = codec.unmark(codec.encode(task, with_terms=True), " mit dem① Pass")
    assert output.text == "mit dem AltoAdige Pass"
    assert output.text[kept.target_start : kept.target_end] == "AltoAdige"


def test_a_wider_beam_finds_likelier_drafts(engine, tmp_path):
    rows = (SHIPPED_RECIPES / "legal-it-de/commentary.tsv").read_text("utf-8").splitlines()[1:21]
    backwards = (" ".join(row.split("\t")[0].split()[::-1]) for row in rows)
    tasks = [Task(text=text, source="it", target="de") for text in backwards]
    with closing(Registry(tmp_path, Hardware(beam=4))) as registry:
        wide = registry.route("it", "de")[1][0].draft(tasks)
    assert sum(one.score for one in wide) > sum(one.score for one in engine.draft(tasks))


def test_a_text_is_not_doubted_for_being_short(engine):
    labels = ["Articolo 1", "Allegato A", "Entrata in vigore", "Il termine è di 60 giorni."]
    drafts = engine.draft([Task(text=text, source="it", target="de") for text in labels])
    assert not [draft.text for draft in drafts if draft.unsure]


@pytest.mark.parametrize(
    ("source", "text", "wanted", "foreign"),
    [
        ("it", "Il giudice provvede a norma dell'articolo 127.", "Artikel 127", "§"),
        ("it", "Le tariffe sono approvate dal ministro per le comunicazioni.", "Minister", "Bund"),
        ("it", "La ditta ha sede in provincia di Verona.", "Provinz Verona", "Land"),
        ("de", "Der Anspruch nach § 823 BGB verjährt in drei Jahren.", "§ 823", "articolo"),
    ],
)
def test_no_other_state_is_read_into_a_text(engine, source, text, wanted, foreign):
    [draft] = engine.draft(
        [Task(text=text, source=source, target="de" if source == "it" else "it")]
    )
    assert wanted in draft.text
    assert foreign not in draft.text


def test_words_are_linked_to_their_source(engine):
    [draft] = engine.draft([Task(text=TEXT, source="it", target="de")])
    linked = {(TEXT[a:b], draft.text[c:d]) for a, b, c, d in draft.links}
    assert {("30", "30"), ("giorni", "Tagen")} <= linked


def test_forcing_picks_the_grammatical_wording_and_lets_the_model_finish(engine):
    task = Task(text=TEXT, source="it", target="de")
    [draft] = engine.draft([task])
    repair = Wordings(0, draft.text.index("rat") + 3, ["Dem Behörde", "Die Behörde", "Des Behörde"])
    [[forced, spliced]] = engine.rungs[3]([Attempt(task, draft, [], [repair])])
    assert forced.text.startswith("Die Behörde ")
    assert "30 Tagen" in forced.text
    assert spliced.text == "Die Behörde" + draft.text[repair.end :]


def without_the_plan(*, concept):
    task = Task(text=TEXT, source="it", target="de", hints=(Hint(33, 38, "Bauleitplan"),))
    links = [Link(3, 21, 4, 13), Link(22, 29, 14, 23), Link(39, 44, 24, 33), Link(48, 54, 38, 43)]
    draft = Draft(text="Der Bundesrat genehmigt innerhalb von Tagen.", links=links)
    lacking = Span.of(TEXT, 33, 38)
    fault = Violation(kind=Kind.MISSING_TERM, source=lacking, concept=concept, message="")
    return Attempt(task, draft, [fault], [])


def test_a_dropped_term_is_looked_for_where_it_was_passed_over(engine):
    [[best, *others]] = engine.rungs[2]([without_the_plan(concept="plan")])
    assert "den Bauleitplan" in best.text
    assert best.unsure
    assert best.complete
    assert len({one.text for one in others}) > 10
    assert all(one.score <= best.score for one in others)


def test_nothing_but_a_term_is_looked_for_in_that_way(engine):
    [drafts] = engine.rungs[2]([without_the_plan(concept=None)])
    assert not list(drafts)


def test_a_term_is_looked_for_in_an_empty_draft_too(engine):
    attempt = without_the_plan(concept="plan")._replace(draft=Draft(text=""))
    [[best, *_]] = engine.rungs[2]([attempt])
    assert "Bauleitplan" in best.text


def test_mending_keeps_the_rest_of_the_draft_and_each_words_links(engine):
    task = Task(text=TEXT, source="it", target="de")
    links = [Link(0, 2, 0, 3), Link(3, 12, 4, 7), Link(13, 19, 8, 19)]
    draft = Draft(text="Dem Rat entscheidet.", links=links)
    mending = Wordings(0, 7, ["Des Rates", "Der Rat"])
    only = mending._replace(texts=["Des Rates"])
    attempts = [Attempt(task, draft, [], [one], [one]) for one in (mending, only)]
    [[chosen], [given]] = engine.rungs[0](attempts)
    assert chosen.text == "Der Rat entscheidet."
    assert [given.text[c:d] for *_, c, d in given.links] == ["Des", "Rates", "entscheidet"]
