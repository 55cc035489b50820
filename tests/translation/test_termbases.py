"""Users' glossaries in the running pipeline."""

import io

import pytest

HOMONYMS = """concept,language,term,domain,status
share,it,azione,company law,
share,de,Aktie,company law,
suit,it,azione,civil procedure,
suit,de,Klage,civil procedure,
release,it,rilascio,,
release,de,Freistellung,,
idea,it,sportello,,
idea,de,Bürgerfenster,,proposed
"""


@pytest.fixture
def upload(client, bearer):
    headers = bearer("terminologist")

    def put(table):
        files = {"file": (io.BytesIO(table.encode()), "own.csv")}
        assert client.put("/v1/glossaries/own", data=files, headers=headers).status_code < 300

    return put


def translate(client, text, **options):
    reply = client.post("/v1/translate", json={"text": text, "target": "de", **options})
    return reply.json["translations"][0]


def kinds(client, source, target, **options):
    body = {"source_text": source, "target_text": target, "target": "de", **options}
    [checked] = client.post("/v1/check", json=body).json["translations"]
    return [violation["kind"] for violation in checked["violations"]]


def test_an_edit_is_in_force_at_once_and_outranks_the_shipped_glossary(client, upload):
    for term in ("Zuschuss", "Beihilfe"):
        upload(f"it,de\ncontributo,{term}\n")
        result = translate(client, "Il contributo è versato dal Comune.")
        assert term in result["text"]
        assert result["terms"][0]["glossary"] == "own"


def test_homonyms_are_settled_by_domain_or_left_alone(client, upload):
    upload(HOMONYMS)
    source = "L'azione è ceduta."
    assert "Aktie" in translate(client, source, domain="company law")["text"]
    assert "Klage" in translate(client, source, domain="civil procedure")["text"]
    assert kinds(client, source, "Die Aktie wird abgetreten.", domain="commercial law") == []
    assert kinds(client, source, "Die Klage wird abgetreten.", domain="company law") == [
        "wrong_homonym"
    ]
    assert kinds(client, source, "Die Klage wird abgetreten.") == ["ambiguous_term"]


def test_neither_a_word_of_many_senses_nor_a_proposal_is_forced(client, upload):
    upload(HOMONYMS)
    result = translate(client, "Il rilascio dei documenti avviene allo sportello.")
    assert "Freistellung" not in result["text"]
    assert "Bürgerfenster" not in result["text"]
    assert "ambiguous_term" in [violation["kind"] for violation in result["violations"]]


def test_a_glossary_brings_its_legal_system(client, upload):
    upload("concept,language,term,legal_system\na,it,comune,\na,de,Ortsgemeinde,LI\n")
    assert "Ortsgemeinde" in translate(client, "Decide il comune.", legal_system="LI")["text"]


def test_a_monolingual_glossary_holds_a_text_to_its_variety(client, upload):
    upload("concept,language,term,status\nj,de,Jänner,preferred\nj,de,Januar,deprecated\n")
    assert kinds(client, "Vale da gennaio.", "Es gilt ab Januar.") == ["deprecated_term"]
