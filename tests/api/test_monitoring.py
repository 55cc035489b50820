import json
import logging
import warnings

import pytest
from prometheus_client.parser import text_string_to_metric_families

from api.logs import JsonFormatter

WRONG = {
    "source_text": "Il contratto collettivo vale 3 anni.",
    "target_text": "Der Kollektivvertrag gilt 4 Jahre.",
    "source": "it",
    "target": "de",
}


@pytest.fixture
def lines(caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_a_request_is_logged_under_its_id_by_route_and_caller(client, bearer, lines):
    headers = bearer("translator", name="cms") | {"X-Request-ID": "proxy-17"}
    reply = client.get("/v1/glossaries/Rossi?q=Rossi", headers=headers)
    (line,) = lines()
    assert reply.headers["X-Request-ID"] == line["request_id"] == "proxy-17"
    assert (line["route"], line["caller"]) == ("/v1/glossaries/<name>", "cms")
    assert line["status"] == reply.status_code
    assert "Rossi" not in str(line)


def test_an_unusable_id_is_replaced(client):
    ids = {client.get("/health", headers={"X-Request-ID": "a b"}).headers["X-Request-ID"]}
    ids.add(client.get("/nowhere").headers["X-Request-ID"])
    assert [len(one) for one in ids] == [32, 32]


def test_a_crash_is_logged_with_its_stack_but_no_text(app, lines):
    @app.get("/crash/<text>")
    def crash(text):
        try:
            return int(text)
        except ValueError as error:
            raise KeyError(text) from error

    reply = app.test_client().get("/crash/Rossi")
    failure, request = lines()
    assert reply.status_code == request["status"] == 500
    assert failure["request_id"] == reply.headers["X-Request-ID"]
    assert [error["type"] for error in failure["errors"]] == ["KeyError", "ValueError"]
    assert failure["errors"][0]["stack"][-1].endswith(" crash")
    assert "Rossi" not in str(lines()) + reply.text


def test_what_libraries_quote_is_left_out(lines):
    logging.getLogger("urllib3").warning("Retrying %s", "/?q=Rossi")
    logging.getLogger("gunicorn.error").warning("Invalid request from ip=::1: 'GET /Rossi'")
    warning = warnings.formatwarning("Cell: Rossi", UserWarning, "sheet.py", 7)
    logging.getLogger("py.warnings").warning("%s", warning)
    messages = [line["message"] for line in lines()]
    assert messages[1:] == ["Invalid request", "sheet.py:7: UserWarning"]
    assert "Rossi" not in messages[0]


def test_metrics_count_requests_and_violations(client):
    client.post("/v1/check", json=WRONG)
    client.post("/v1/check", json={})
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
    }
    assert samples["termbound_requests_total", "POST", "/v1/check", "200"] == 1
    assert samples["termbound_requests_total", "POST", "/v1/check", "422"] == 1
    assert samples["termbound_request_seconds_count", "/v1/check"] == 2
    assert samples["termbound_violations_total", "number_mismatch"] >= 1
    assert samples["termbound_results_total", "flagged"] == 1
    assert samples["termbound_sentences_total",] == 1
    assert samples["termbound_requests_in_flight",] == 0
    assert client.get("/metrics", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 401
