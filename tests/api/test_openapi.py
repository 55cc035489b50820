import re
from contextlib import closing

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from app import close_app, create_app
from settings import Settings
from storage.database import Database
from storage.keys import Keys, Role

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def app(home):
    app = create_app(Settings(home=home))
    yield app
    close_app(app)


@pytest.fixture(scope="module")
def admin(home):
    with closing(Database(home)) as database:
        return {"Authorization": f"Bearer {Keys(database).create('admin', Role.ADMIN)}"}


def test_the_description_is_valid_and_has_every_route(app, client):
    description = client.get("/openapi.json").json
    assert description["openapi"] == "3.1.0"
    schemathesis.openapi.from_dict(description).validate()
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/v1/")}
    assert {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", one) for one in routes} < set(description["paths"])


@pytest.mark.parametrize("path", ["/v1/translate", "/v1/check"])
def test_the_examples_can_be_sent_as_they_are(client, path):
    body = client.get("/openapi.json").json["paths"][path]["post"]["requestBody"]
    assert client.post(path, json=body["content"]["application/json"]["example"]).status_code == 200


def test_the_docs_page_needs_no_other_server(client):
    with client.get("/docs") as page:
        addresses = re.findall(r'(?:src|href)="(.*?)"', page.text)
    assert len(addresses) > 3
    for address in addresses:
        with client.get(f"/{address}") as linked:
            assert linked.status_code == 200, address


@pytest.mark.parametrize(
    ("body", "kind", "status", "cause"),
    [
        ("[" * 100_000, "application/json", 400, "not valid JSON"),
        ('{"text": "\\ud800", "target": "de"}', "application/json", 400, "surrogate"),
        ("text=a&target=de", "application/x-www-form-urlencoded", 415, "Content-Type"),
        ("", "application/json", 422, "target"),
    ],
    ids=["deep", "broken", "form", "empty"],
)
def test_a_body_that_cannot_be_read_is_explained(client, body, kind, status, cause):
    reply = client.post("/v1/translate", data=body, content_type=kind)
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert cause in reply.json["detail"]


@pytest.mark.full
# Werkzeug's test client never closes the temporary file of a large upload.
@pytest.mark.filterwarnings("ignore:unclosed file <_io.BufferedRandom:ResourceWarning")
@pytest.mark.parametrize("mode", GenerationMode)
def test_every_operation_answers_as_described(app, admin, subtests, mode):
    for found in schemathesis.openapi.from_wsgi("/openapi.json", app).get_all_operations():
        operation = found.ok()
        if mode is GenerationMode.NEGATIVE and not (operation.body or operation.query):
            continue  # nothing can be sent wrongly

        @given(operation.as_strategy(generation_mode=mode))
        @settings(max_examples=15, suppress_health_check=list(HealthCheck))
        def answers_as_described(case):
            case.call_and_validate(headers=admin, checks=CHECKS)

        with subtests.test(operation.label):
            answers_as_described()
