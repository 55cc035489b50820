import pytest

from app import close_app, create_app
from settings import Settings

SOURCE = "Il contratto collettivo vale per 30 giorni."
FAULTY = "Der Tarifvertrag gilt für 60 Tage."
RIGHT = "Der Kollektivvertrag gilt für 30 Tage."


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return Settings(home=tmp_path_factory.mktemp("form"), max_characters=600_000)


@pytest.fixture(scope="module")
def app(settings):
    yield (app := create_app(settings))
    close_app(app)


def checked(visit, role=None, source=SOURCE, target=FAULTY):
    return visit("/check", role).press("Check", source_text=source, target_text=target)


def test_it_translates_in_the_direction_that_the_text_needs(visit):
    form = visit("/").press("Translate", source_text=SOURCE)
    assert form.texts("#source-underlay mark.term") == ["contratto collettivo"]
    assert "Kollektivvertrag" in form.texts("#target-underlay mark.term")[0]
    assert form.texts("#source [selected]") == ["Italian (detected)"]
    assert "machine draft" in form.texts(".verdict")[0]

    form.press("Translate", source_text=RIGHT)
    assert form.value("target") == "it"
    assert "contratto collettivo" in form.value("target_text").lower()


def test_options_reach_the_pipeline_and_are_remembered(visit, logged):
    options = {"legal_system": "DE", "domain": "labour law", "reference": "A/7"}
    form = visit("/check").press("Check", source_text=SOURCE, target_text=RIGHT, **options)
    assert form.texts("#findings .fix [lang]") == ["Tarifvertrag"]
    assert options.items() <= logged()[0].items()
    form.open("/")
    assert [form.value(name) for name in options] == ["DE", "labour law", ""]


def test_one_click_fixes_a_finding_wherever_it_is(visit):
    opening = "\r\n😀 <b>&amp;\r\n\r\n"
    form = checked(visit, source=opening + SOURCE, target=opening + FAULTY)
    assert form.texts("#target-underlay mark.error") == ["Tarifvertrag", "60"]
    assert form.texts("#source-underlay mark.error") == ["contratto collettivo", "30"]
    form.press("Replace with Kollektivvertrag").press("Replace with 30")
    assert form.value("target_text") == opening + RIGHT
    assert form.texts("#verdict") == ["The checks found nothing"]
    assert "the meaning was not" in form.texts(".verdict")[0]


def test_all_errors_are_fixed_at_once(visit):
    assert checked(visit).press("Fix 2 errors").value("target_text") == RIGHT


def test_a_fix_does_not_touch_a_text_that_changed_under_it(visit):
    form = checked(visit).press("Replace with 30", target_text=f"Ja: {FAULTY}")
    assert form.value("target_text") == f"Ja: {FAULTY}"
    assert "nothing was replaced" in form.texts("#review .notice")[0]


def test_the_draft_and_the_text_taken_are_logged_but_no_edit_between(visit, logged):
    form = checked(visit).press("Replace with Kollektivvertrag").press("Check again")
    assert [(one["action"], one["outcome"]) for one in logged()] == [("check", None)] * 2

    saved = form.press("Download").response
    assert saved.data.decode("utf-8-sig") == "Der Kollektivvertrag gilt für 60 Tage."
    assert [(one["action"], one["kind"], one["outcome"]) for one in logged()] == [
        ("check", "foreign_term", "corrected"),
        ("check", "number_mismatch", "kept"),
        ("take", "number_mismatch", None),
    ]


@pytest.mark.parametrize("change", ["source", "token", "browser", "key"])
def test_a_check_is_logged_unless_it_follows_this_visitors_draft(visit, logged, bearer, change):
    form = checked(visit)
    fields = {"do": "recheck", "draft": form.value("draft"), "source_text": SOURCE}
    fields |= {"source": {"source_text": f"{SOURCE} "}, "token": {"draft": "x"}}.get(change, {})
    if change == "browser":
        form = visit("/")
    elif change == "key":
        form.headers |= bearer("translator")
        fields["draft"] = checked_by(form).value("draft")
    before = len(logged())
    form.open("/", "POST", data=fields | {"target_text": FAULTY})
    assert len(logged()) == before + 2


def checked_by(visitor):
    return visitor.open("/check").press("Check", source_text=SOURCE, target_text=FAULTY)


def test_advice_on_the_source_outlasts_edits_and_is_not_logged_as_corrected(visit, logged):
    form = visit("/").press("Translate", source_text="I candidati presentano la domanda.")
    form.press("Check again", target_text="Die Bewerberinnen und Bewerber stellen den Antrag.")
    assert any("The source itself is masculine" in one for one in form.texts("#findings li"))
    form.press("Download")
    advice = [
        one for one in logged(kind="gender_exclusive", action="translate") if not one["target"]
    ]
    assert [one["outcome"] for one in advice] == ["kept"]


def test_a_text_without_a_source_is_checked_in_its_own_language(visit):
    form = checked(visit, source="", target="Ogni candidato deve presentare la domanda.")
    assert form.value("target") == "it"
    assert form.texts("#findings h3") == ["Not inclusive"]
    assert "Without a source text" in form.texts(".verdict")[0]


def test_changing_the_pages_language_keeps_the_texts(visit, logged):
    form = checked(visit).press("IT")
    assert (form.page.html["lang"], form.value("target_text")) == ("it", FAULTY)
    assert "Il testo di partenza dice «30», la traduzione «60»." in form.texts("#findings p")
    assert form.open("/").page.html["lang"] == "it"
    assert len(logged()) == 2


@pytest.mark.parametrize(("source", "swapped"), [("", ""), ("it", "de")])
def test_swapping_exchanges_languages_and_texts(visit, source, swapped):
    fields = {"do": "swap", "source": source, "source_text": SOURCE, "target_text": RIGHT}
    form = visit("/").open("/", "POST", data=fields)
    names = ("source", "target", "source_text", "target_text")
    assert list(map(form.value, names)) == [swapped, "it", RIGHT, SOURCE]


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"source_text": " "}, 422, "Enter a text first"),
        ({"source_text": "è" * 600_001}, 413, "more than 600,000 characters"),
        ({"source": "fi"}, 422, "not supported"),
        ({"legal_system": "Mars"}, 422, "is unknown"),
        ({"gender": "x"}, 422, "gender: Must be one of"),
        ({"fix": "[[", "target_text": RIGHT}, 422, "a button of the form"),
    ],
    ids=range(6),
)
def test_bad_input_is_explained_and_the_text_stays(visit, fields, status, words):
    fields = {"source_text": SOURCE} | fields
    form = visit("/").press("Translate", **fields)
    assert (form.status, form.value("source_text")) == (status, fields["source_text"])
    assert words in form.texts("#problem")[0]


def test_an_approved_sentence_is_offered_to_staff_for_a_similar_one(visit):
    assert (
        "One sentence is now in"
        in checked(visit, "terminologist", target=RIGHT).press("Approve").texts("#review")[0]
    )
    similar = {"source": SOURCE.replace("30", "90"), "target": "Er gilt 90 Tage."}
    assert checked(visit, **similar).texts(".match") == []

    form = checked(visit, "translator", **similar)
    assert (form.texts(".match del"), form.texts(".match ins")) == (["30"], ["90"])
    form.press("Use this translation")
    assert (form.value("target_text"), form.texts("#findings h3")) == (RIGHT, ["Figure differs"])


def test_only_a_terminologist_approves(visit):
    form = checked(visit, "translator", target=RIGHT)
    assert "Approve" not in form.texts("#form")[0]
    fields = {"do": "approve", "source_text": "Sì.", "target_text": "Ja."}
    assert form.open("/check", "POST", data=fields).status == 403
    assert checked(visit, "translator", source="Sì.", target="Nein.").texts(".match") == []


def test_terms_can_be_looked_up(visit):
    form = checked(visit, target=RIGHT)
    assert "Tarifvertrag" in form.follow("Look up").texts("#found .term")
    assert "contratto collettivo" in form.press("Search", q="kollektivv").texts("#found .term")
    assert form.press("Search", q="<zzz>").texts("#found li") == ["No entry was found."]
