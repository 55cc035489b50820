import pytest
import requests
from playwright.sync_api import expect

pytestmark = pytest.mark.full

PAIR = {
    "source_text": "Il contratto collettivo si applica a ogni candidato per 30 giorni.",
    "target_text": "Der Tarifvertrag gilt für jeden Bewerber für 60 Tage.",
}


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.fixture
def finding(server, logged):
    requests.post(f"{server.url}/v1/check", json=PAIR | {"target": "de"}, timeout=60)
    return logged()[-1]


def test_an_auditor_comes_through_the_intranet_and_reviews(visit, provider, finding, logged):
    provider.claims = {"department": "Prüfstelle", "roles": ["auditor"]}
    page = visit(f"/audit?request={finding['request']}")
    page.get_by_role("link", name="Sign in through the intranet").click()
    page.get_by_role("button", name="Continue").click()
    entry = page.locator(f"#finding-{finding['id']}")
    entry.get_by_text("Details and review").click()
    entry.get_by_label("Note").fill("Seen.")
    entry.get_by_role("button", name="Confirm").press("Enter")
    expect(entry.locator(".badge.confirmed")).to_be_visible()
    expect(entry.get_by_role("button", name="Confirm")).to_be_focused()
    assert (logged()[-1]["reviewer"], logged()[-1]["note"]) == ("Prüfstelle", "Seen.")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Seen." in download.value.path().read_text("utf-8-sig")


def test_a_file_is_chosen_once_for_the_preview_and_the_import(visit, barriers):
    page = visit("/glossaries", "terminologist")
    page.set_input_files("[name=file]", file("a.csv", "it;de\nbusta;Tüte\nbusta;Umschlag\n"))
    page.fill("[name=glossary]", "post")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#report")).to_contain_text("Conflicts (1)")
    expect(page.locator("#glossaries")).not_to_contain_text("post")
    assert barriers(page) == []
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="post")).to_be_visible()

    page.set_input_files("[name=file]", file("b.csv", "nonsense"))
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be used")
    expect(page.locator("#report")).to_be_empty()


@pytest.mark.parametrize(
    "screen",
    [
        {"locale": "it", "color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
        {"locale": "de", "color_scheme": "dark", "viewport": {"width": 320, "height": 640}},
    ],
    ids=["desk", "phone"],
)
def test_every_page_is_accessible(visit, server, barriers, finding, screen):
    found = {}

    def examine():
        for summary in page.locator("details:not([open]) > summary").all()[:3][::-1]:
            summary.click()
        overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        if problems := barriers(page) + ["scrolls sideways"] * overflows:
            found[page.url] = problems

    for table in ("it;de\nfoglio;Blatt\n", "it;de\nfoglio;Bogen\n"):
        address, headers = f"{server.url}/v1/glossaries/paper", server.bearer("terminologist")
        requests.put(address, files={"file": table}, headers=headers, timeout=60)
    page = visit("/check", "admin", **screen)
    for name, text in PAIR.items():
        page.fill(f"[name={name}]", text)
    page.click("#start")
    page.click("[value=approve]")
    page.fill("#source-text", PAIR["source_text"].replace("30", "90"))
    page.fill("#target-text", PAIR["target_text"].replace("Tarifvertrag", "Kollektivvertrag"))
    page.click("#start")
    expect(page.locator(".match")).to_be_visible()
    examine()

    page.goto("/documents")
    page.set_input_files("[name=file]", file("nota.txt", "I candidati leggono il bando."))
    page.click(".upload .primary")
    expect(page.locator("[id^=report]")).to_be_visible()
    examine()
    for address in (
        page.get_attribute("[id^=report]", "href"),
        "/",
        "/terms?q=contratto collettivo",
        "/glossaries",
        "/glossaries/paper",
        "/glossaries/paper/versions?changes=2",
        "/glossaries/shipped/concept",
        "/memory",
        f"/audit?request={finding['request']}",
        "/audit/trends",
        "/audit/0",
        "/signin",
    ):
        page.goto(address)
        examine()
    assert found == {}
