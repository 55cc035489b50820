"""Chromium, as found on the PATH, on a real server."""

import shutil

import pytest
import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.api.pages.identity_provider import CLIENT, providing

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
TIMEOUT = 30_000


@pytest.fixture(scope="session")
def provider():
    with providing() as provider:
        yield provider


@pytest.fixture(scope="session")
def server(serving, tmp_path_factory, provider):
    home = tmp_path_factory.mktemp("browser") / "home"
    with serving(home, oidc_issuer=provider.issuer, **CLIENT) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = next(found, None) or pytest.fail("These tests need Chromium on the PATH.")
    expect.set_options(timeout=TIMEOUT)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, server):
    """`visit("/audit", "auditor")` opens a page in a new browser, signed in with that role.

    The test fails if a script does, or if the page asks for anything that its policy forbids.
    """
    contexts, faults = [], []

    def visit(address, role=None, **options):
        contexts.append(
            browser.new_context(**{"base_url": server.url, "locale": "en-GB"} | options)
        )
        if role:
            key = server.bearer(role)["Authorization"].removeprefix("Bearer ")
            contexts[-1].request.post("/signin", form={"key": key})
        page = contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def logged(server):
    """What has been logged since the test began, oldest first."""
    headers = server.bearer("auditor")

    def get(path):
        return requests.get(f"{server.url}/v1/violations{path}", headers=headers, timeout=30).json()

    head = get("/head")["entry"]
    return lambda: [one for one in get("")["violations"][::-1] if one["id"] > head]


@pytest.fixture(scope="session")
def barriers():
    """What axe finds against WCAG 2.2 AA and its own best practices."""
    axe = Axe()

    def barriers(page):
        found = axe.run(page, options={"runOnly": RULES}).response["violations"]
        return [(one["id"], node["html"]) for one in found for node in one["nodes"]]

    return barriers
