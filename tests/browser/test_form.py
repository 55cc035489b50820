import random
import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.full

SOURCE = "😀 Il contratto collettivo vale per 30 giorni."
FAULTY = "😀 Der Tarifvertrag gilt für 60 Tage."
RIGHT = "😀 Der Kollektivvertrag gilt für 30 Tage."
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
DROP = """() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Vale il contratto collettivo."], "nota.txt"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def checked(visit, source=SOURCE, target=FAULTY, **options):
    page = visit("/check", **options)
    page.fill("#source-text", source)
    page.fill("#target-text", target)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#verdict")).to_be_visible()
    return page


def translated(visit, **options):
    page = visit("/", **options)
    page.fill("#source-text", SOURCE.removeprefix("😀 "))
    page.click("#start")
    expect(page.locator("#verdict")).to_be_visible()
    return page


def errors(page):
    return expect(page.locator("#target-underlay mark.error"))


def click_words(page, words):
    box = page.locator(".underlay mark", has_text=words).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_pasted_text_is_translated_at_once(visit):
    page = visit("/", **CLIPBOARD)
    page.evaluate("text => navigator.clipboard.writeText(text)", RIGHT.removeprefix("😀 "))
    page.press("#source-text", "Control+V")
    expect(page.locator("#target-underlay mark.term").first).to_contain_text("ontratto collettivo")
    expect(page.locator("#target")).to_have_value("it")


def test_edits_are_checked_unlogged_and_the_copied_text_is_logged(visit, logged):
    page = checked(visit, **CLIPBOARD)
    page.get_by_role("button", name="Show in the text").first.click()
    page.keyboard.type("Kollektivvertrag")
    expect(page.locator("#verdict")).to_have_text("1 error")
    expect(page.locator("#announcer")).to_have_text("1 error")
    errors(page).to_have_text(["60"])
    assert len(logged()) == 2

    with page.expect_response("**/check"):
        page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == RIGHT.replace("30", "60")
    outcomes = [(one["action"], one["outcome"]) for one in logged()]
    assert outcomes == [("check", "corrected"), ("check", "kept"), ("take", None)]


@pytest.mark.parametrize("keys", ["Control+C", "Control+X"])
def test_a_text_taken_by_keyboard_is_logged_too(visit, logged, keys):
    page = checked(visit)
    page.press("#target-text", "Control+A")
    with page.expect_response("**/check"):
        page.keyboard.press(keys)
    assert [one["action"] for one in logged()].count("take") == 2


def test_a_click_on_the_words_offers_the_fix_and_it_can_be_undone(visit, barriers):
    page = checked(visit)
    click_words(page, "Tarifvertrag")
    expect(page.locator("mark.lit")).to_have_text(["contratto collettivo", "Tarifvertrag"])
    assert barriers(page) == []
    page.locator("#bubble").get_by_role("button", name="Kollektivvertrag").click()
    errors(page).to_have_text(["60"])
    expect(page.locator("#target-text")).to_be_focused()
    page.keyboard.press("Control+Z")
    expect(page.locator("#target-text")).to_have_value(FAULTY)
    errors(page).to_have_text(["Tarifvertrag", "60"])


def test_fixing_a_long_text_changes_nothing_else_and_is_undone_in_one_step(visit):
    def long(sentence):
        return f"{sentence}\n\n<b>&amp;  \t\u00a0\n\n" * 8

    page = checked(visit, source=long(SOURCE), target=long(FAULTY))
    page.get_by_role("button", name="Fix 16 errors").click()
    expect(page.locator("#target-text")).to_have_value(long(RIGHT))
    page.press("#target-text", "Control+Z")
    expect(page.locator("#target-text")).to_have_value(long(FAULTY))


def test_the_keyboard_goes_from_fix_to_fix(visit):
    page = checked(visit)
    page.locator("button.fix").first.press("Enter")
    expect(page.get_by_role("button", name="Replace with 30")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#target-text")).to_have_value(RIGHT)
    expect(page.locator("#verdict")).to_be_focused()


def test_a_lacking_term_replaces_what_is_selected(visit):
    page = checked(visit, target="😀 Der Pakt gilt für 30 Tage.")
    page.locator("#target-text").evaluate("area => area.setSelectionRange(7, 11)")
    page.locator("#findings button.fix").first.click()
    expect(page.locator("#target-text")).to_have_value(RIGHT)
    expect(page.locator("#verdict")).to_have_text("The checks found nothing")


def test_what_is_typed_during_a_check_is_kept(visit):
    page = checked(visit)
    held = []
    page.route("**/check", lambda route: held.append(route), times=1)
    with page.expect_request("**/check"):
        page.locator("button.fix").first.click()
    page.press("#target-text", "Control+Home")
    page.keyboard.type("Ja: ")
    errors(page).to_have_text(["Tarifvertrag", "60"])
    with page.expect_response(lambda response: response.request != held[0].request):
        held[0].continue_()
    expect(page.locator("#target-text")).to_have_value(f"Ja: {FAULTY}")


def test_the_underlay_follows_any_edit(visit):
    page = checked(visit)
    page.route("**/check", lambda route: route.abort())
    chance, area = random.Random(1), page.locator("#target-text")
    for _ in range(25):
        text = area.input_value()
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 0, 1, 4]))
        edited = text[:start] + chance.choice(["", "r", "😁", "\n", " T"]) + text[end:]
        area.fill(edited)
        assert page.text_content("#target-underlay") == edited


def test_an_option_translates_anew_but_never_over_an_edit(visit):
    page = translated(visit)
    page.select_option("[name=legal_system]", "DE")
    expect(page.locator("#target-text")).not_to_have_value(re.compile("Kollektivvertrag"))
    page.fill("#target-text", FAULTY)
    page.select_option("[name=legal_system]", "IT-BZ")
    errors(page).to_have_text(["Tarifvertrag", "60"])

    page.click("#start")
    expect(page.locator("#target-underlay mark.term").first).to_contain_text("Kollektivvertrag")
    page.press("#target-text", "Control+Z")
    expect(page.locator("#target-text")).to_have_value(FAULTY)


def test_findings_are_withdrawn_when_the_source_changes(visit):
    page = checked(visit, target=RIGHT)
    page.fill("#source-text", SOURCE.replace("30", "31"))
    expect(page.locator("#verdict")).to_be_hidden()
    expect(page.locator("#stale")).to_be_visible()
    page.click("#start")
    expect(page.locator("#verdict")).to_have_text("1 error")


def test_an_unchecked_edit_is_never_shown_as_checked(visit):
    page = checked(visit, target=RIGHT)
    page.context.set_offline(True)
    page.fill("#target-text", FAULTY)
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    expect(page.locator("#verdict")).to_be_hidden()
    page.context.set_offline(False)
    page.click("#start")
    expect(page.locator("#verdict")).to_have_text("2 errors")
    expect(page.get_by_role("alert")).to_be_empty()


def test_leaving_asks_first_while_an_edit_has_not_been_taken(visit):
    page = checked(visit)
    page.press("#target-text", "Backspace")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Translate a file").click(no_wait_after=True)
    page.get_by_role("button", name="Copy").click()
    page.get_by_role("link", name="Translate a file").click()
    expect(page).to_have_url("/documents")
    assert asked == ["beforeunload"]


def test_highlights_lie_under_their_words_in_a_long_text(visit):
    filler = "\n" + "Zeile\tmit  Lücken und Donaudampfschifffahrtsgesellschaftskapitänsmützen. " * 9
    page = checked(visit, source="", target=f"{filler}\n{filler}{FAULTY}\n\n")
    area = page.locator("#target-text")
    assert area.evaluate("area => area.scrollHeight <= area.clientHeight")
    page.locator("mark", has_text="Tarifvertrag").evaluate(
        "m => m.scrollIntoView({block: 'center'})"
    )
    click_words(page, "Tarifvertrag")
    assert "vertrag" not in area.evaluate("area => area.value.slice(0, area.selectionStart)")
    expect(page.locator("#bubble")).to_contain_text("Kollektivvertrag")


def test_swapping_and_changing_the_pages_language_keep_the_texts(visit):
    page = checked(visit, target=RIGHT)
    page.get_by_role("button", name="Italiano").click()
    page.get_by_role("button", name="Inverti le lingue").click()
    expect(page.locator("#source-text")).to_have_value(RIGHT)
    expect(page.locator("#target-text")).to_have_value(SOURCE)


def test_a_term_is_looked_up_without_leaving_the_text(visit, barriers):
    page = checked(visit)
    page.get_by_role("searchbox").fill("kollektivvertrag")
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_contain_text("contratto collettivo")
    expect(page.locator("#target-text")).to_have_value(FAULTY)
    assert barriers(page) == []


def test_it_works_without_javascript(visit):
    page = translated(visit, java_script_enabled=False)
    page.fill("#source-text", SOURCE)
    page.fill("#target-text", f"\n{FAULTY}")
    page.get_by_role("button", name="Check again").click()
    page.get_by_role("button", name="Fix 2 errors").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text("utf-8-sig") == f"\n{RIGHT}"


def test_a_dropped_file_is_translated_and_no_text_is_lost(visit):
    page = visit("/")
    page.evaluate(DROP)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "nota.de.txt"
    assert "Kollektivvertrag" in download.value.path().read_text("utf-8-sig")

    page.goto("/")
    page.fill("#source-text", SOURCE)
    page.evaluate(DROP)
    expect(page.locator("#dropped")).to_be_visible()
    expect(page.locator("#source-text")).to_have_value(SOURCE)
