import time
from io import BytesIO


def translated(page, text):
    page.press("Translate", file=(BytesIO(text.encode()), "<b>nota.txt"))
    deadline = time.monotonic() + 60
    while page.page.select("[data-poll]") and time.monotonic() < deadline:
        time.sleep(0.05)
        page.follow("Refresh")
    return page


def test_a_file_is_translated_for_its_owner_alone(visit):
    page = translated(visit("/documents"), "I candidati leggono il contratto collettivo.")
    assert page.texts("#jobs strong") == ["<b>nota.txt"]
    assert "Kollektivvertrag" in page.follow("Download").response.text
    assert any("candidati" in one for one in page.follow("Findings").texts(".excerpt mark"))
    assert visit(page.address).status == 404
    assert page.open("/documents").press("Erase").texts("#jobs li") == []


def test_a_file_in_the_target_language_goes_the_other_way(visit):
    page = translated(
        visit("/documents"), "Der Kollektivvertrag gilt für das Land und die Gemeinden."
    )
    assert "contratto collettivo" in page.follow("Download").response.text.lower()


def test_a_file_that_cannot_be_read_is_refused_in_the_readers_language(visit):
    page = visit("/documents", language="de").press("Übersetzen", file=(BytesIO(b"%PDF"), "a.pdf"))
    assert (page.status, page.texts("#problem strong")) == (
        422,
        ["Die Datei kann nicht gelesen werden."],
    )
