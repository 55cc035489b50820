import pytest
import requests

from api.schemas import ResultSchema
from settings import Settings
from storage.keys import Defaults

SOURCE = "Si applica il contratto collettivo."


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path / "home", max_characters=1000)


def test_the_reply_is_as_documented_and_in_input_order(client):
    texts = [SOURCE, "5", "La Giunta provinciale approva la deliberazione."]
    reply = client.post("/v1/translate", json={"text": texts, "target": "DE"}).json
    assert ResultSchema().validate(reply) == {}
    assert (reply["source"], reply["target"], reply["legal_system"]) == ("it", "de", "IT-BZ")
    first, second, third = reply["translations"]
    assert first["terms"][0]["source"] == {"text": "contratto collettivo", "start": 14, "end": 34}
    assert second == {"text": "5", "status": "clean", "terms": [], "violations": []}
    assert "Landesregierung" in third["text"]


def test_a_key_brings_its_defaults(client, bearer):
    headers = bearer("translator", defaults=Defaults(legal_system="DE"))
    reply = client.post("/v1/translate", json={"text": SOURCE, "target": "de"}, headers=headers)
    assert "Tarifvertrag" in reply.json["translations"][0]["text"]


def test_bad_input_is_refused_by_field(client):
    good = {"text": SOURCE, "target": "de"}
    for change, status, field in [
        ({"text": None}, 422, "text"),
        ({"text": [1]}, 422, "text"),
        ({"text": "a" * 1001}, 413, "text"),
        ({"target": "??"}, 422, "target"),
        ({"target": "fr"}, 422, "target"),
        ({"gender": "star"}, 422, "gender"),
        ({"format": "pdf"}, 422, "format"),
        ({"legalsystem": "DE"}, 422, "legalsystem"),
        ({"terms": [{"source": "a"}]}, 422, "terms[0].target"),
        ({"terms": [{"source": "…", "target": "b"}]}, 422, "terms[0].source"),
    ]:
        reply = client.post("/v1/translate", json=good | change)
        assert (reply.status_code, reply.json["errors"][0]["field"]) == (status, field)
        assert reply.content_type == "application/problem+json"
    uneven = {"source_text": ["a", "b"], "target_text": ["a"], "target": "de"}
    assert client.post("/v1/check", json=uneven).json["errors"][0]["field"] == "target_text"


def test_a_foreign_term_is_flagged_and_logged_by_the_real_server(serving, tmp_path):
    body = {
        "source_text": f"Il piano è approvato. {SOURCE}",
        "target_text": "Der Plan wird genehmigt. Es gilt der Tarifvertrag.",
        "target": "de",
        "reference": "Akt 7",
    }
    with serving(tmp_path / "served") as server:
        reply = requests.post(f"{server.url}/v1/check", json=body, timeout=60).json()
        log = f"{server.url}/v1/violations?kind=foreign_term"
        assert requests.get(log, timeout=60).status_code == 401
        [logged] = requests.get(log, headers=server.bearer("auditor"), timeout=60).json()[
            "violations"
        ]
    [checked] = reply["translations"]
    assert checked["status"] == "flagged"
    assert checked["violations"][0]["target"] == {"text": "Tarifvertrag", "start": 37, "end": 49}
    assert (logged["request"], logged["reference"]) == (reply["id"], "Akt 7")
    assert logged["target_sentence"] == "Es gilt der Tarifvertrag."
