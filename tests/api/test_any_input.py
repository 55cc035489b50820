"""Seeded properties of every interface: no 500, spans point at their text, markup survives."""

import json
from contextlib import closing
from io import BytesIO
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from app import close_app, create_app
from settings import Settings
from storage.database import Database
from storage.keys import Keys, Role

FORM = "application/x-www-form-urlencoded"
PAIR = {"source": "it", "target": "de"}
WORDS = [
    *["il contratto collettivo", "Il sindaco", "le lavoratrici e i lavoratori", "non", "l’atto"],
    *["è abrogato", "art. 3-bis", "1.000,50 euro", "der Tarifvertrag", "die Lehrer"],
    *["Bürger*innen", "Größe", "İ", "ﬁ", "e\u0301", "😀", "m²"],
]
ODD = [*"\n\r\t\x00\xa0\xad\u200b\u2028\ufeff\ufffc.,;:()⟦⟪⚥①▁&<>\"'", "\n\n", "<de>", "</s>"]
TAGS = ["<p>", "</p>", "<b>", "</b>", "<br>", "<!--", "&amp;", "&#0;", "&#xD800;", '<a title="']

words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
pieces = st.sampled_from([f"{word} " for word in WORDS]) | st.sampled_from(ODD + TAGS)
texts = st.lists(pieces | st.text(max_size=3), max_size=10).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["it", "de", "html"]) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
inline = st.recursive(
    words | st.sampled_from(["<br/>", '<img src="a.png"/>', "&lt;", "&amp;", ". "]),
    lambda inner: st.builds(
        "<{0}>{1}</{0}>".format,
        st.sampled_from(["a", "b", "em"]),
        st.lists(inner, max_size=3).map(" ".join),
    ),
    max_leaves=5,
)
fragments = st.lists(inline, min_size=1, max_size=3).map(" ".join).map("<p>{}</p>".format)

DICTIONARY = {"source_lang": "it", "target_lang": "de", "entries": "tassa\tGebühr"}
DEEPL = {"text": ["la tassa"], "source_lang": "IT", "target_lang": "DE", "tag_handling": "xml"}
OWN_OPTIONS = ["legal_system", "domain", "gender", "people", "terms", "engine", "reference"]
CALLS = {  # a good body, and the other fields that are read
    "/v1/translate": ({"text": "la tassa", **PAIR}, ["format", *OWN_OPTIONS]),
    "/v1/check": ({"source_text": "la tassa", "target_text": "die Gebühr", **PAIR}, OWN_OPTIONS),
    "/v2/translate": (DEEPL, ["ignore_tags", "glossary_id", "glossary_ids", "auth_key", "terms"]),
    "/v2/languages": ({}, ["type"]),
    "/v2/glossaries": ({"name": "a", **DICTIONARY}, ["entries_format"]),
    "/v3/glossaries": ({"name": "a", "dictionaries": [DICTIONARY]}, []),
    "/v2/document/1/result": ({"document_key": "a"}, []),
    "/translate": ({"q": "la tassa", **PAIR}, ["format", "alternatives", "api_key", "people"]),
    "/detect": ({"q": "la tassa"}, []),
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(Settings(home=(home := tmp_path_factory.mktemp("home"))))
    client = app.test_client()
    with closing(Database(home)) as database:
        key = Keys(database).create("cms", Role.TRANSLATOR)
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
    yield client
    close_app(app)


def assert_spans_hold(reply, source):
    assert reply.status_code == 200, reply.text
    (translation,) = reply.json["translations"]
    for finding in translation["terms"] + translation["violations"]:
        for span, text in ((finding["source"], source), (finding["target"], translation["text"])):
            if span:
                assert 0 <= span["start"] <= span["end"] <= len(text)
                assert text[span["start"] : span["end"]] == span["text"]
    return translation["text"]


@settings(max_examples=50)
@given(texts | fragments, st.sampled_from(["text", "html"]), st.permutations(["it", "de"]))
def test_a_translations_spans_point_at_their_text(client, text, kind, languages):
    body = {"text": text, "format": kind, "source": languages[0], "target": languages[1]}
    assert_spans_hold(client.post("/v1/translate", json=body), text)


@settings(max_examples=100)
@given(st.none() | texts | fragments, texts | fragments, st.sampled_from(["text", "html"]))
def test_a_checks_spans_point_at_their_text(client, source, target, kind):
    body = {"source_text": source, "target_text": target, "format": kind, **PAIR}
    assert assert_spans_hold(client.post("/v1/check", json=body), source or "") == target


@settings(max_examples=40)
@given(fragments, st.sampled_from(["html", "xml"]))
def test_markup_survives_translating_and_marking(client, fragment, handling):
    def elements(markup):
        tree = etree.fromstring(markup.replace("&nbsp;", " "))
        return sorted((element.tag, element.items()) for element in tree.iter())

    reply = client.post("/v2/translate", json=DEEPL | {"text": fragment, "tag_handling": handling})
    assert elements(reply.json["translations"][0]["text"]) == elements(fragment)


@pytest.mark.parametrize("path", CALLS)
@settings(max_examples=40)
@given(data=st.data())
def test_no_field_gives_a_500(client, path, data):
    good, others = CALLS[path]
    name = data.draw(st.sampled_from([*good, *others]))
    value = data.draw(values)
    if isinstance(value, str) and data.draw(st.booleans()):
        reply = client.post(path, data=urlencode(good | {name: value}, doseq=True), mimetype=FORM)
    else:
        reply = client.post(
            path, data=json.dumps(good | {name: value}), mimetype="application/json"
        )
    assert reply.status_code < 500
    assert reply.json


@settings(max_examples=40)
@given(
    st.binary(max_size=30) | texts.map(str.encode) | texts.map(lambda text: text.encode("utf-16")),
    st.sampled_from([".txt", ".html", ".docx", ".odt", ".xlf", ""]),
    st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=4),
)
def test_no_file_gives_a_500(client, content, suffix, stem):
    reply = client.post("/translate_file", data={"file": (BytesIO(content), stem + suffix), **PAIR})
    assert reply.status_code < 500
    assert "could not be translated" not in reply.text
    if reply.status_code == 200:
        with client.get(reply.json["translatedFileUrl"]) as download:
            assert download.status_code == 200
