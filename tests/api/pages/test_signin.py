import socket

import pytest
import requests
from joserfc.jwk import RSAKey

from settings import Settings
from tests.api.pages.identity_provider import CLIENT, providing

CLAIMS = {"preferred_username": "mrossi", "department": "Abteilung 4", "roles": ["auditor", "x"]}
FAILED = "Signing in through the intranet did not work. Try again."


@pytest.fixture(scope="module")
def provider():
    with providing() as provider:
        yield provider


@pytest.fixture
def options():
    return {}


@pytest.fixture
def settings(tmp_path, provider, options):
    return Settings(home=tmp_path / "home", **{"oidc_issuer": provider.issuer} | CLIENT | options)


@pytest.fixture
def callback(provider):
    """The address that the provider sends a browser back to."""

    def callback(page, claims):
        provider.claims = claims
        address = page.client.get(page.page.select_one("a[href*=oidc]")["href"]).location
        return requests.post(address, allow_redirects=False, timeout=30).headers["Location"]

    return callback


@pytest.mark.parametrize(
    ("options", "name"), [({}, "Abteilung 4"), ({"log_people": True}, "mrossi")]
)
def test_the_provider_gives_roles_and_the_name_for_the_log(visit, callback, logged, name):
    page = visit("/audit?kind=omission")
    page.open(callback(page, CLAIMS))
    assert (page.status, page.address) == (200, "/audit?kind=omission")
    assert page.open("/glossaries").status == 403
    page.open("/check").press("Check", source_text="Sono 3.", target_text="Es sind 4.")
    assert {one["caller"] for one in logged()} == {name}
    assert page.press("Sign out").open("/audit").texts("h1") == ["Sign in"]


@pytest.mark.parametrize("options", [{"oidc_roles_claim": "access.termbound.roles"}])
def test_only_the_chosen_claim_gives_roles(visit, callback):
    page = visit("/signin")
    claims = {"roles": ["admin"], "access": {"termbound": {"roles": ["terminologist"]}}}
    assert page.open(callback(page, claims)).texts(".account span") == ["staff"]
    assert [page.open(address).status for address in ("/glossaries", "/audit")] == [200, 403]


def test_a_refusal_or_an_unsound_token_signs_nobody_in(visit, callback, provider, monkeypatch):
    def assert_refused(page, address):
        assert (page.open(address).status, page.texts("#problem")) == (403, [FAILED])
        assert page.open("/audit").texts("h1") == ["Sign in"]

    page = visit("/signin")
    assert_refused(page, callback(page, None))
    for fault in (
        {"exp": 1},
        {"aud": "other"},
        {"nonce": "other"},
        {"iss": "http://other.example"},
    ):
        assert_refused(page, callback(page, CLAIMS | fault))
    assert_refused(visit("/signin"), callback(page, CLAIMS))
    monkeypatch.setattr(provider, "signing_key", RSAKey.generate_key(2048))
    assert_refused(page, callback(page, CLAIMS))


class TestWithoutAProvider:
    @pytest.fixture
    def options(self):
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            yield {"oidc_issuer": f"http://127.0.0.1:{deaf.getsockname()[1]}"}

    def test_the_page_says_so_and_still_takes_keys(self, visit, bearer):
        page = visit("/signin").follow("through the intranet")
        assert (page.status, page.texts("#problem")) == (503, [FAILED])
        page.press("with the key", key="tb_wrong")
        assert page.texts("#problem") == ["This key is unknown or was revoked."]
        assert "tb_wrong" not in page.response.text
        key = bearer("auditor", name="audit")["Authorization"].removeprefix("Bearer ")
        assert page.press("with the key", key=key).texts(".account span") == ["audit"]
