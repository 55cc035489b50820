import time
from contextlib import closing

import pytest
from flask import Flask, request

from api import access, pages
from api.access import Role
from api.parts import provide
from api.problems import answer_errors_as_problems
from settings import Settings
from storage.database import Database
from storage.keys import Keys

REMOTE = {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
PAGE = {"Accept": "text/html,*/*;q=0.8"}


@pytest.fixture
def keys(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield Keys(database)


@pytest.fixture
def open_access():
    return False


@pytest.fixture
def app(tmp_path, keys, open_access):
    app = Flask(__name__, static_folder=None)
    provide(app, keys)
    access.install(app, Settings(home=tmp_path, open_access=open_access))
    answer_errors_as_problems(app)
    pages.install(app)

    @app.route("/as/<role>", methods=["GET", "POST"])
    def who(role):
        access.use_key(request.form.get("api_key"))
        caller = access.require(Role(role))
        return {"name": caller.name, "owner": caller.owner}

    return app


@pytest.fixture
def client(app):
    return app.test_client()


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def roles_of(client, **options):
    return {role for role in Role if client.post(f"/as/{role}", **options).status_code == 200}


@pytest.mark.parametrize("role", Role)
def test_a_key_has_its_role_and_may_translate(client, keys, role):
    expected = set(Role) if role == Role.ADMIN else {role, Role.TRANSLATOR}
    secret = keys.create("cms", role)
    assert roles_of(client, headers=bearer(secret), **REMOTE) == expected
    assert roles_of(client, data={"api_key": secret}, **REMOTE) == expected


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_a_local_request_may_only_translate(client, host):
    assert roles_of(client, headers={"Host": host}) == {Role.TRANSLATOR}


@pytest.mark.parametrize(
    "options",
    [
        REMOTE,
        {"headers": {"X-Forwarded-For": "127.0.0.1"}},
        {"headers": {"X-Forwarded-Proto": "https"}},
        {"headers": {"Forwarded": "for=192.0.2.7"}},
        {"headers": {"X-Real-IP": "192.0.2.7"}},
        {"headers": {"Host": "intranet.example"}},
        {"headers": {"Host": "localhost.example"}},
        {"headers": bearer("wrong")},
        {"data": {"api_key": "wrong"}},
    ],
)
def test_others_need_a_valid_key(client, options):
    response = client.post("/as/translator", **options)
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("open_access", [True])
def test_open_access_opens_translating_alone(client):
    assert roles_of(client, **REMOTE) == {Role.TRANSLATOR}
    assert client.post("/as/translator", **REMOTE).json["name"] == "anonymous"


def test_revoking_a_key_ends_its_browser_session(client, keys):
    client.post("/signin", data={"key": keys.create("audit", Role.AUDITOR) + "\n"})
    assert client.get("/as/auditor").json["name"] == "audit"
    assert client.get("/as/admin").status_code == 403
    keys.revoke("audit")
    keys.create("audit", Role.AUDITOR)
    assert client.get("/as/auditor").status_code == 401


def test_a_session_ends_by_signing_out_or_by_age(client, keys):
    form = {"key": keys.create("audit", Role.AUDITOR)}
    client.post("/signin", data=form)
    client.post("/signout")
    assert client.get("/as/auditor").status_code == 401
    client.post("/signin", data=form)
    with client.session_transaction() as session:
        session["identity"] |= {"until": time.time() - 1}
    assert client.get("/as/auditor").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
    ],
)
def test_another_site_cannot_borrow_a_browser(client, keys, headers):
    secret = keys.create("operator", Role.ADMIN)
    assert client.post("/as/translator", headers=headers).status_code == 403
    assert client.post("/signin", data={"key": secret}, headers=headers).status_code == 403
    client.post("/signin", data={"key": secret})
    assert client.post("/signout", headers=headers).status_code == 403
    assert roles_of(client, headers=headers) == set()
    assert roles_of(client, headers=headers | bearer(secret)) == set(Role)


def test_own_pages_and_links_from_elsewhere_work(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert client.get("/as/translator", headers=link).status_code == 200
    assert client.post("/as/translator", headers={"Origin": "http://localhost"}).status_code == 200


def test_browsers_are_told_apart_and_local_programs_are_not(app):
    def owner(client, **headers):
        return client.get("/as/translator", headers=headers).json["owner"]

    one, other = app.test_client(), app.test_client()
    assert owner(one, **PAGE) == owner(one) != owner(other, **PAGE)
    assert owner(app.test_client()) == owner(app.test_client())


def test_a_browser_is_sent_to_sign_in_and_back(client, keys):
    location = client.get("/as/auditor?kind=omission", headers=PAGE).location
    response = client.post(location, data={"key": keys.create("audit", Role.AUDITOR)})
    assert response.location == "/as/auditor?kind=omission"


@pytest.mark.parametrize("target", ["//a.example", "/\\a.example", "/\t/a.example", "http://a.b"])
def test_signing_in_never_leads_to_another_site(client, keys, target):
    form = {"key": keys.create("audit", Role.AUDITOR), "next": target}
    assert client.post("/signin", data=form).location == "/"


def test_cookie_and_headers_are_strict(client, keys):
    form = {"key": keys.create("audit", Role.AUDITOR)}
    headers = client.post("/signin", data=form, headers={"X-Forwarded-Proto": "https"}).headers
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(headers["Set-Cookie"].split("; "))
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
