from io import BytesIO

import pytest

from storage.memory import MemoryUnit
from translation.tmx import read_tmx, write_tmx

ITALIAN = "Il contratto collettivo scade tra 30 giorni."
GERMAN = "Binnen 30 Tagen endet der Kollektivvertrag."
PAIR = {"source": "it", "target": "de"}


@pytest.fixture
def editor(app, bearer):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = bearer("terminologist")["Authorization"]
    return client


def approve(client, source=ITALIAN, target=GERMAN, **more):
    body = PAIR | {"source_text": source, "target_text": target} | more
    return client.post("/v1/memory/approvals", json=body)


def translate(client, text=ITALIAN, **more):
    return client.post("/v1/translate", json=PAIR | {"text": text} | more).json["translations"][0]


def import_file(client, data, **form):
    return client.post("/v1/memory/imports", data={"file": (BytesIO(data), "a.tmx"), **form})


def test_an_approved_text_is_reused_by_sentence_until_it_is_removed(editor):
    drafted = translate(editor)["text"]
    reply = approve(editor, f"È ammesso ricorso. {ITALIAN}", f"Rekurs ist zulässig.\n{GERMAN}")
    _, unit = reply.json["units"]
    assert (reply.status_code, unit["source"], unit["target"]) == (201, ITALIAN, GERMAN)
    assert translate(editor)["text"] == GERMAN
    marked = translate(editor, f"<p>{ITALIAN.replace('30', '<b>30</b>')}</p>", format="html")
    assert marked["text"] == f"<p>{GERMAN.replace('30', '<b>30</b>')}</p>"
    assert editor.delete(f"/v1/memory/units/{unit['id']}").status_code == 204
    assert editor.delete(f"/v1/memory/units/{unit['id']}").status_code == 404
    assert translate(editor)["text"] == drafted


def test_an_exact_match_is_still_checked(editor):
    approve(editor, target=GERMAN.replace("Kollektiv", "Tarif"))
    reused = translate(editor)
    assert [violation["kind"] for violation in reused["violations"]] == ["foreign_term"]


def test_a_near_match_is_shown_and_never_used(editor, bearer, client):
    approve(editor)
    text = "Premessa. " + (near := ITALIAN.replace("30", "90"))
    body, headers = {"text": text, "target": "de"}, bearer("translator")
    [found] = client.post("/v1/memory/matches", json=body, headers=headers).json["sentences"]
    assert found["source"] == {"text": near, "start": 10, "end": len(text)}
    [match] = found["matches"]
    assert match["target"] == GERMAN and 90 < match["similarity"] < 100
    assert "90" in translate(editor, near)["text"]


def test_tmx_goes_in_and_comes_out(editor):
    unit = MemoryUnit(texts={"it-IT": ITALIAN, "de-DE": GERMAN}, legal_system="")
    reply = import_file(editor, b"".join(write_tmx([unit, unit])), legal_system="at")
    assert reply.json == {"read": 2, "added": 1, "known": 1, "skipped": 0}
    holding = {"legal_system": "AT", "languages": ["de-DE", "it-IT"], "units": 1}
    assert editor.get("/v1/memory").json == {"holdings": [holding]}
    assert translate(editor, legal_system="AT")["text"] == GERMAN
    [exported] = read_tmx(editor.get("/v1/memory/export").data, "IT-BZ")
    assert (exported.texts, exported.legal_system) == (unit.texts, "AT")
    assert list(read_tmx(editor.get("/v1/memory/export?legal_system=DE").data, "DE")) == []


def test_a_bad_request_names_its_field_and_stores_nothing(editor):
    replies = [
        ("file", import_file(editor, b"<tmx><body>")),
        ("legal_system", import_file(editor, b"<tmx/>", legal_system="XY")),
        ("target_text", approve(editor, target=" ")),
        ("source_text", approve(editor, "", "")),
        (
            "source",
            editor.post(
                "/v1/memory/approvals",
                json={"source_text": "a", "target_text": "b", "source": "de", "target": "de"},
            ),
        ),
    ]
    for field, reply in replies:
        assert (reply.status_code, reply.json["errors"][0]["field"]) == (422, field)
    assert editor.get("/v1/memory").json == {"holdings": []}


def test_the_memory_is_closed_to_guests_and_changed_by_terminologists_alone(client, bearer):
    translator = bearer("translator")
    routes = [("GET", ""), ("GET", "/export"), ("POST", "/imports"), ("POST", "/approvals")]
    for method, path in [*routes, ("DELETE", "/units/1")]:
        assert client.open(f"/v1/memory{path}", method=method).status_code == 401
        assert (
            client.open(f"/v1/memory{path}", method=method, headers=translator).status_code == 403
        )
    assert client.post("/v1/memory/matches", json=PAIR | {"text": ITALIAN}).status_code == 401
