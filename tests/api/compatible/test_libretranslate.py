"""LibreTranslate's own client, unmodified, and its other calls, against gunicorn."""

import json
from urllib.error import HTTPError

import pytest
import requests
from libretranslatepy import LibreTranslateAPI

RIGHT, WRONG = "La tassa è di 10 euro.", "La spesa è di 30 euro."
GERMAN = "Die Gebühr beträgt 10 Euro."
OUTSIDE = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
def cms(server, new_key):
    return LibreTranslateAPI(server.url, new_key())


def test_translate_detect_and_list(cms):
    assert "Kollektivvertrag" in cms.translate("Il contratto collettivo è in vigore.", "it", "de")
    assert cms.translate(RIGHT, "auto", "de") == GERMAN
    best = cms.detect("Der Antrag ist bei der Gemeinde zu stellen.")[0]
    assert best["language"] == "de"
    assert 50 < best["confidence"] <= 100
    assert [guess["confidence"] for guess in cms.detect("123")] == [0]
    assert {"code": "it", "name": "Italian", "targets": ["de"]} in cms.languages()


def test_the_key_says_what_happens_to_flagged_text(server, new_key, cms):
    assert "40 Euro. [⚠ number mismatch" in cms.translate(WRONG, "it", "de")
    passing = LibreTranslateAPI(server.url, new_key(on_flagged="pass"))
    assert passing.translate(WRONG, "it", "de") == "Die Ausgabe beträgt 40 Euro."
    with pytest.raises(HTTPError) as refusal:
        LibreTranslateAPI(server.url, new_key(on_flagged="refuse")).translate(WRONG, "it", "de")
    with refusal.value as reply:
        assert reply.status == 400
        assert "flagged" in json.load(reply)["error"]


def test_the_reply_is_shaped_like_the_request(server):
    body = {"q": [f"<p>{RIGHT}</p><p>&lt;</p>"], "source": "auto", "target": "de"}
    url = f"{server.url}/translate"
    reply = requests.post(url, json=body | {"format": "html", "alternatives": 3}).json()
    assert reply["translatedText"] == [f"<p>{GERMAN}</p><p>&lt;</p>"]
    assert [guess["language"] for guess in reply["detectedLanguage"]] == ["it"]
    assert reply["alternatives"] == [[]]
    single = requests.post(url, json={"q": RIGHT, "source": "it", "target": "de"}).json()
    assert single == {"translatedText": GERMAN, "status": "clean", "violations": []}


def test_a_file_is_fetched_from_its_address_without_the_key(server, new_key):
    form = {"source": "it", "target": "de", "api_key": new_key()}
    files = {"file": ("però.txt", RIGHT)}
    reply = requests.post(f"{server.url}/translate_file", form, files=files, headers=OUTSIDE)
    address = reply.json()["translatedFileUrl"]
    assert requests.get(address, headers=OUTSIDE).content.decode() == GERMAN
    assert requests.get(address.replace("_file/", "_file/x"), headers=OUTSIDE).status_code == 404
    assert ".txt" in requests.get(f"{server.url}/frontend/settings").json()["supportedFilesFormat"]


@pytest.mark.parametrize(
    ("form", "headers", "status", "cause"),
    [
        ({"target": "de"}, {}, 400, "q: Missing"),
        ({"q": RIGHT, "source": "it", "target": "ja"}, {}, 400, "not supported"),
        ({"q": RIGHT, "target": "de", "api_key": "guess"}, {}, 403, "unknown or was revoked"),
        ({"q": RIGHT, "target": "de"}, OUTSIDE, 403, "key"),
    ],
)
def test_errors(server, form, headers, status, cause):
    reply = requests.post(f"{server.url}/translate", form, headers=headers)
    assert reply.status_code == status
    assert cause in reply.json()["error"]
