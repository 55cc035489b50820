"""DeepL's own client, unmodified, against gunicorn."""

from io import BytesIO

import deepl
import docx
import pytest
import requests
from deepl.api_data import MultilingualGlossaryDictionaryEntries
from lxml import etree

TERM = "Il contratto collettivo è in vigore."
RIGHT, WRONG = "La tassa è di 10 euro.", "La spesa è di 30 euro."
PAIR = {"source_lang": "IT", "target_lang": "DE"}


@pytest.fixture
def connect(server, new_key):
    def connect(name=None, **defaults):
        return deepl.DeepLClient(new_key(name, **defaults), server_url=server.url)

    return connect


@pytest.fixture
def cms(connect):
    return connect(on_flagged="pass")


def translate_file(client, content, filename, **options):
    output = BytesIO()
    client.translate_document(content, output, filename=filename, **PAIR, **options)
    return output.getvalue()


def logged(server, caller):
    query = {"caller": caller, "kind": "number_mismatch"}
    reply = requests.get(f"{server.url}/v1/violations", query, headers=server.bearer("auditor"))
    return reply.json()["violations"]


def test_texts_come_back_in_order_with_their_terms_and_are_counted(cms):
    first, empty, last = cms.translate_text(
        [TERM, "", RIGHT], target_lang="de", formality="more", split_sentences="nonewlines"
    )
    assert "Kollektivvertrag" in first.text
    assert (empty.text, last.text) == ("", "Die Gebühr beträgt 10 Euro.")
    assert (first.detected_source_lang, first.billed_characters) == ("IT", len(TERM))
    usage = cms.get_usage()
    assert usage.character.count == len(TERM + RIGHT)
    assert not usage.any_limit_reached


def test_html_keeps_its_markup_and_ignored_tags(cms):
    html = '<p class="a">Il <b>contratto collettivo</b> vale &lt;oggi&gt;. <x>non toccare</x></p>'
    text = cms.translate_text(html, **PAIR, tag_handling="html", ignore_tags="X,pre").text
    page = etree.fromstring(text)
    assert (page.get("class"), page.findtext(".//x")) == ("a", "non toccare")
    assert sorted(child.tag for child in page.iterdescendants()) == ["b", "x"]
    assert "Kollektivvertrag" in text


def test_xml_keeps_its_placeholders(cms):
    xml = f'<Doc><Id>non toccare</Id><T>{TERM} <x id="1"/></T></Doc>'
    text = cms.translate_text(xml, **PAIR, tag_handling="xml", ignore_tags=["Id"]).text
    tree = etree.fromstring(text)
    assert (tree.findtext("Id"), tree.find("T/x").get("id")) == ("non toccare", "1")
    assert "Kollektivvertrag" in text


def test_a_word_file_is_translated(cms):
    document = docx.Document()
    document.add_paragraph().add_run(RIGHT).bold = True
    document.save(data := BytesIO())
    result = docx.Document(BytesIO(translate_file(cms, data.getvalue(), "delibera.docx")))
    (run,) = result.paragraphs[0].runs
    assert (run.text, run.bold) == ("Die Gebühr beträgt 10 Euro.", True)


def test_a_document_is_only_for_its_key(cms, connect):
    handle = cms.translate_document_upload(RIGHT, filename="a.txt", **PAIR)
    with pytest.raises(deepl.DeepLException, match="no such document"):
        connect().translate_document_get_status(handle)
    with pytest.raises(deepl.DeepLException, match="no such document"):
        cms.translate_document_get_status(deepl.DocumentHandle(handle.document_id, "guess"))


def test_languages(cms):
    assert {o.code: o.name for o in cms.get_source_languages()} == {"DE": "German", "IT": "Italian"}
    targets = {one.code: one.supports_formality for one in cms.get_target_languages()}
    assert targets == {"DE": False, "IT": False}
    pairs = {(one.source_lang, one.target_lang) for one in cms.get_glossary_languages()}
    assert pairs == {("de", "it"), ("it", "de")}


def test_a_key_brings_its_legal_system_and_a_request_may_override_it(connect):
    swiss = connect(legal_system="CH", on_flagged="pass")
    assert "Gesamtarbeitsvertrag" in swiss.translate_text(TERM, **PAIR).text
    other = swiss.translate_text(TERM, **PAIR, extra_body_parameters={"legal_system": "DE"})
    assert "Tarifvertrag" in other.text


def test_flagged_text_is_marked_by_default(connect):
    cms = connect()
    right, wrong = (one.text for one in cms.translate_text([RIGHT, WRONG], **PAIR))
    assert right == "Die Gebühr beträgt 10 Euro."
    assert wrong.startswith("Die Ausgabe beträgt 40 Euro. [⚠ number mismatch: 40")
    html = cms.translate_text(f'<p title="{WRONG}">{WRONG}</p>', **PAIR, tag_handling="html").text
    assert html == f'<p title="{wrong}">{wrong}</p>'
    assert translate_file(cms, WRONG, "a.txt").decode() == wrong


def test_a_file_whose_fault_cannot_be_marked_is_withheld(connect):
    with pytest.raises(deepl.DocumentTranslationException, match="unchanged"):
        translate_file(connect(), "12345", "a.txt")


def test_flagged_text_can_be_refused(server, connect, key_name):
    strict = connect(key_name, on_flagged="refuse")
    assert strict.translate_text(RIGHT, **PAIR).text
    with pytest.raises(deepl.DeepLException, match="flagged") as refusal:
        strict.translate_text([RIGHT, WRONG], **PAIR)
    assert refusal.value.http_status_code == 400
    assert logged(server, key_name)
    handle = strict.translate_document_upload(WRONG, filename="a.txt", **PAIR)
    assert "flagged" in strict.translate_document_wait_until_done(handle).error_message
    with pytest.raises(deepl.DeepLException, match="Bad request"):
        strict.translate_document_download(handle, BytesIO())


def test_passed_text_is_listed_for_review_once_however_often_it_is_retried(
    server, connect, key_name
):
    cms = connect(key_name, on_flagged="pass")
    assert cms.translate_text(WRONG, **PAIR).text == "Die Ausgabe beträgt 40 Euro."
    once = len(logged(server, key_name))
    cms.translate_text(WRONG, **PAIR)
    assert len(logged(server, key_name)) == once > 0
    cms.translate_text([RIGHT, WRONG], **PAIR)
    assert len(logged(server, key_name)) == 2 * once
    query = {"caller": key_name, "severity": "error", "review": "open"}
    page = requests.get(f"{server.url}/audit", query, headers=server.bearer("auditor"))
    assert "Die Ausgabe beträgt" in page.text


def test_a_glossary_is_private_and_applies_only_when_named(server, cms, connect):
    entries = {"contratto collettivo": "Rahmenvertrag", "tassa": "Gebühr"}
    glossary = cms.create_glossary("Haus, Süd", "IT", "DE", entries)
    assert (glossary.name, glossary.entry_count, glossary.ready) == ("Haus, Süd", 2, True)
    assert cms.get_glossary(glossary.glossary_id).creation_time == glossary.creation_time
    assert [one.glossary_id for one in cms.list_glossaries()] == [glossary.glossary_id]
    assert cms.get_glossary_entries(glossary) == entries
    assert "Rahmenvertrag" in cms.translate_text_with_glossary(TERM, glossary).text
    assert "Rahmenvertrag" in translate_file(cms, TERM, "a.txt", glossary=glossary).decode()
    assert "Kollektivvertrag" in cms.translate_text(TERM, **PAIR).text

    other = connect()
    assert other.list_glossaries() == []
    with pytest.raises(deepl.GlossaryNotFoundException):
        other.delete_glossary(glossary)
    with pytest.raises(deepl.DeepLException, match="no such glossary"):
        other.translate_text(TERM, **PAIR, glossary=glossary)
    shared = requests.get(f"{server.url}/v1/glossaries", headers=server.bearer("admin"))
    assert glossary.glossary_id not in shared.text

    cms.delete_glossary(glossary)
    assert cms.list_glossaries() == []


def test_a_glossary_from_csv(cms):
    csv = '\ufeff"tassa, imposta",Abgabe\r\n\r\nspesa,Ausgabe,it,de\r\nspesa,expense,it,en\r\n'
    glossary = cms.create_glossary_from_csv("CSV", "IT", "DE", csv)
    assert cms.get_glossary_entries(glossary) == {"tassa, imposta": "Abgabe", "spesa": "Ausgabe"}
    with pytest.raises(deepl.DeepLException, match="Line 2"):
        cms.create_glossary_from_csv("CSV", "IT", "DE", "tassa,Gebühr\nspesa")


def test_a_multilingual_glossary_can_be_edited(cms):
    def entries(source, target):
        reply = cms.get_multilingual_glossary_entries(glossary, source, target)
        return deepl.convert_tsv_to_dict(reply.dictionaries[0].entries)

    dictionary = MultilingualGlossaryDictionaryEntries
    forth, back = dictionary("IT", "DE", {"tassa": "Gebühr"}), dictionary("DE", "IT", {"Amt": "x"})
    glossary = cms.create_multilingual_glossary("Both", [forth, back])
    assert cms.update_multilingual_glossary_name(glossary, "Beide").name == "Beide"

    more = {"contratto collettivo": "Rahmenvertrag"}
    cms.update_multilingual_glossary_dictionary(glossary, dictionary("IT", "DE", more))
    assert entries("IT", "DE") == {"tassa": "Gebühr"} | more
    assert "Rahmenvertrag" in cms.translate_text(TERM, **PAIR, glossary=glossary).text
    cms.replace_multilingual_glossary_dictionary(glossary, forth)
    assert entries("IT", "DE") == {"tassa": "Gebühr"}
    assert "Kollektivvertrag" in cms.translate_text(TERM, **PAIR, glossary=glossary).text

    cms.delete_multilingual_glossary_dictionary(glossary, source_lang="IT", target_lang="DE")
    (listed,) = cms.list_multilingual_glossaries()
    assert [(one.source_lang, one.entry_count) for one in listed.dictionaries] == [("DE", 1)]
    with pytest.raises(deepl.DeepLException, match="no dictionary for it→de"):
        cms.translate_text(TERM, **PAIR, glossary=glossary.glossary_id)
    cms.delete_multilingual_glossary(glossary)
    with pytest.raises(deepl.GlossaryNotFoundException):
        cms.get_multilingual_glossary(glossary.glossary_id)


def test_errors_are_ones_that_the_client_explains_and_does_not_retry(server, cms):
    with pytest.raises(deepl.AuthorizationException, match="unknown or was revoked"):
        deepl.DeepLClient("guess", server_url=server.url).get_usage()
    with pytest.raises(deepl.DeepLException, match=r"Bad request.*it→ja is not supported"):
        cms.translate_text(TERM, source_lang="IT", target_lang="JA")
    with pytest.raises(deepl.DeepLException, match=r"Bad request.*tag_handling"):
        cms.translate_text(TERM, **PAIR, tag_handling="markdown")
    with pytest.raises(deepl.DeepLException, match=r"Bad request.*must end in"):
        cms.translate_document_upload(b"%PDF", filename="a.pdf", **PAIR)
    with pytest.raises(deepl.DeepLException, match=r"Bad request.*output_format"):
        cms.translate_document_upload(TERM, filename="a.txt", output_format="docx", **PAIR)


def test_forms_as_the_drupal_and_wordpress_plugins_send_them(server, new_key):
    url, outside = f"{server.url}/v2/translate", {"X-Forwarded-For": "192.0.2.1"}
    form = {"text": [RIGHT, RIGHT], "source_lang": "", "target_lang": "DE", "tag_handling": "0"}
    assert requests.post(url, form, headers=outside).status_code == 403
    drupal = requests.post(url, form | {"auth_key": new_key()}, headers=outside).json()
    assert [one["text"] for one in drupal["translations"]] == ["Die Gebühr beträgt 10 Euro."] * 2

    form = {"text": f"<p>{RIGHT}</p><pre>{RIGHT}</pre>", "target_lang": "DE"}
    form |= {"tag_handling": "html", "ignore_tags": "x,code,pre", "preserve_formatting": "1"}
    headers = outside | {"Authorization": f"DeepL-Auth-Key {new_key()}"}
    (wordpress,) = requests.post(url, form, headers=headers).json()["translations"]
    assert wordpress["text"] == f"<p>Die Gebühr beträgt 10 Euro.</p><pre>{RIGHT}</pre>"
