from contextlib import closing
from io import BytesIO

import pytest
from flask import Flask
from flask_smorest import Api

from api import access, glossaries
from api.parts import provide
from api.problems import answer_errors_as_problems
from glossaries.builtin import shipped_concepts
from glossaries.files import EXPORT_FORMATS
from settings import Settings
from storage.database import Database
from storage.glossaries import Action, GlossaryStore
from storage.keys import Keys, Role

OFFICE = "/v1/glossaries/office"
TABLE = "id;it;de;domain\n1;unità zeta;Zetagröße;labour law\n2;unità zeta due;Zweitgröße;\n"
CONCEPT = {"terms": [{"language": "IT", "text": "zeta/eta"}, {"language": "de", "text": "Zett"}]}


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


@pytest.fixture
def client(database, tmp_path):
    app = Flask(__name__)
    app.config.update(TESTING=True, API_TITLE="t", API_VERSION="1", OPENAPI_VERSION="3.1.0")
    provide(app, keys := Keys(database), GlossaryStore(database))
    access.install(app, Settings(home=tmp_path))
    Api(app).register_blueprint(glossaries.blueprint)
    answer_errors_as_problems(app)
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {keys.create('terms', Role.TERMINOLOGIST)}"
    return client


def upload(client, content=TABLE, path=OFFICE, **form):
    data = content.encode() if isinstance(content, str) else content
    return client.put(path, data={"file": (BytesIO(data), "any.name"), **form})


def ids(client, query=""):
    return [concept["id"] for concept in client.get(f"{OFFICE}/concepts{query}").json["concepts"]]


def test_an_upload_makes_a_glossary(client):
    reply = upload(client)
    assert reply.status_code == 201
    assert [reply.json[name] for name in ("version", "concepts", "terms")] == [1, 2, 4]
    office, shipped = client.get("/v1/glossaries").json["glossaries"]
    assert (office["name"], office["author"], shipped["read_only"]) == ("office", "terms", True)
    assert client.get(OFFICE).json == office


def test_a_bad_file_changes_nothing_and_lists_every_problem(client):
    upload(client)
    reply = upload(client, "id;it;de\n1;a;\n3;b;c\n4;;d")
    assert (reply.status_code, reply.mimetype) == (422, "application/problem+json")
    assert [(one["field"], one["row"]) for one in reply.json["errors"]] == [
        ("file", 2),
        ("file", 4),
    ]
    assert ids(client) == ["1", "2"]


def test_a_skipped_entry_keeps_what_the_glossary_had(client):
    upload(client)
    reply = upload(client, "id;it;de\n1;a;\n3;b;c", f"{OFFICE}?skip_bad=true")
    assert [one["row"] for one in reply.json["skipped"]] == [2]
    assert ids(client) == ["1", "3"]


@pytest.mark.parametrize("content", ["it;de\n", "it;de\na;", "<mtf/>"])
def test_a_file_without_good_entries_never_empties_a_glossary(client, content):
    upload(client)
    assert upload(client, content, skip_bad="true").status_code == 422


def test_merging_keeps_the_other_concepts(client):
    upload(client)
    assert upload(client, "id;it;de\n3;b;c", merge="true").json["concepts"] == 3


def test_a_dry_run_only_reports(client):
    for reply in (upload(client, path=f"{OFFICE}?dry_run=1"), upload(client, dry_run="true")):
        assert (reply.status_code, reply.json["version"], reply.json["added"]) == (200, None, 2)
    assert upload(client, path=f"{OFFICE}?dryrun=1").status_code == 422
    assert upload(client, dryrun="true").status_code == 422
    assert client.get(OFFICE).status_code == 404


def test_conflicts_and_overrides_import_with_a_report(client):
    upload(client, "it,de,status\nzeta,Norm,standardised", "/v1/glossaries/bistro")
    reply = upload(client, "id,it,de,legal_system\n1,zeta,Eins,\n2,zeta,Norm,\n3,a,b,Tirol")
    assert reply.status_code == 201
    assert [(one["row"], one["concept"]) for one in reply.json["conflicts"]] == [(3, "2")]
    override, system = reply.json["warnings"]
    assert "'Norm', standardised in the glossary bistro" in override["detail"]
    assert "Tirol" in system["detail"]


def test_a_term_parted_from_its_equivalent_is_a_warning(client):
    reply = upload(client, "concept,language,term\nzeta,it,zeta\nzeat,de,Zett")
    assert [one["row"] for one in reply.json["warnings"]] == [2, 3]


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_importing_an_export_changes_nothing(client, format):
    upload(client)
    export = client.get(f"{OFFICE}/export?format={format}")
    assert export.headers["Content-Disposition"].startswith("attachment; filename=office.")
    assert upload(client, export.data).json["version"] == 1


def test_concepts_are_added_edited_and_deleted(client):
    first, second = (client.post(f"{OFFICE}/concepts", json=CONCEPT) for _ in range(2))
    assert [one.json["concept"]["id"] for one in (first, second)] == ["zeta-eta", "zeta-eta-2"]
    assert client.post(f"{OFFICE}/concepts", json=first.json["concept"]).status_code == 409
    concept = client.get(path := f"{OFFICE}/concepts/zeta-eta").json
    concept["terms"][1] |= {"text": " Neu ", "legal_systems": ["Südtirol"]}
    reply = client.put(path, json=concept)
    assert (reply.json["version"], len(reply.json["conflicts"])) == (3, 1)
    term = client.get(path).json["terms"][1]
    assert (term["text"], term["legal_systems"]) == ("Neu", ["IT-BZ"])
    assert client.delete(path).json["removed"] == 1
    assert client.get(path).status_code == client.delete(path).status_code == 404
    assert client.get(f"{path}?version=1").json == first.json["concept"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"terms": []}, "terms"),
        ({"terms": [{"language": "?", "text": "x"}]}, "terms[0].language"),
        ({"terms": [{"language": "de", "text": " \ud800"}]}, "terms"),
        (CONCEPT | {"id": "other"}, "id"),
    ],
)
def test_a_bad_concept_names_the_field(client, body, field):
    reply = client.put(f"{OFFICE}/concepts/a", json=body)
    assert (reply.status_code, reply.json["errors"][0]["field"]) == (422, field)


def test_versions_are_read_compared_and_restored(client):
    upload(client)
    upload(client, TABLE.replace("Zetagröße", "Neu"))
    (difference,) = client.get(f"{OFFICE}/compare?from=1").json["differences"]
    texts = [difference[side]["terms"][1]["text"] for side in ("before", "after")]
    assert texts == ["Zetagröße", "Neu"]
    assert client.delete(OFFICE).status_code == 204
    assert client.get(f"{OFFICE}/export").status_code == 404
    assert "Neu" in client.get(f"{OFFICE}/export?version=2").text
    assert client.post(f"{OFFICE}/versions/1/restore").json["version"] == 4
    assert client.get(f"{OFFICE}/compare?from=4&to=1").json["differences"] == []
    actions = [one["action"] for one in client.get(f"{OFFICE}/versions").json["versions"]]
    assert actions == ["restore", "delete", "import", "import"]
    assert client.post(f"{OFFICE}/versions/{10**30}/restore").status_code == 404


def test_search_ignores_case_and_accents_and_pages(client):
    upload(client)
    assert ids(client, "?q=UNITA ZETA") == ["1", "2"]
    assert ids(client, "?q=zweitgrosse") == ["2"]
    assert ids(client, "?q=zeta&language=de") == ids(client, "?domain=Labour Law") == ["1"]
    assert ids(client, "?q=%25") == []
    assert client.get(f"{OFFICE}/concepts?limit=1").json["next"] == 1
    assert ids(client, "?limit=1&offset=1") == ["2"]


def test_the_shipped_glossary_is_searched_and_read_only(client):
    text = shipped_concepts()[0].terms[0].text
    hit = client.get("/v1/terms", query_string={"q": text}).json["hits"][0]
    assert hit["glossary"] == "shipped"
    assert text.lower() in [term["text"].lower() for term in hit["concept"]["terms"]]
    assert upload(client, path="/v1/glossaries/shipped").status_code == 409
    assert client.delete("/v1/glossaries/shipped").status_code == 409


def test_a_private_glossary_is_out_of_sight(client, database):
    private = {concept.id: concept for concept in shipped_concepts()[:1]}
    options = {"whole": True, "action": Action.IMPORT, "author": "a", "owner": "key:9"}
    GlossaryStore(database).save("office", private, **options)
    assert [one["name"] for one in client.get("/v1/glossaries").json["glossaries"]] == ["shipped"]
    for path in ("", "/export?version=1", "/versions", "/concepts", "/compare?from=1"):
        assert client.get(OFFICE + path).status_code == 404
    assert upload(client).status_code == upload(client, dry_run="1").status_code == 409


def test_translators_read_and_only_terminologists_change(client, database):
    upload(client)
    key = Keys(database).create("reader", Role.TRANSLATOR)
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
    assert ids(client) == ["1", "2"]
    values = {"name": "office", "id": "1", "version": 1}
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods & {"PUT", "POST", "DELETE"}:
            assert client.open(rule.build(values, False)[1], method=method).status_code == 403


def test_domains_and_legal_systems_nest(client):
    assert client.put("/v1/domains/Sport, Spiel", json={"parent": "Public Law"}).status_code == 200
    assert client.put("/v1/domains/ski", json={"parent": "sport, spiel"}).status_code == 200
    for name, parent in (("public law", "ski"), ("ski", "ski"), ("ski", "unknown"), ("a|b", None)):
        assert client.put(f"/v1/domains/{name}", json={"parent": parent}).status_code == 422
    assert client.delete("/v1/domains/sport, spiel").status_code == 422
    assert client.delete("/v1/domains/ski").status_code == 204
    added = {"name": "sport, spiel", "parent": "public law", "labels": {}, "shipped": False}
    assert client.get("/v1/domains").json["domains"][-1] == added
    client.put("/v1/legal-systems/IT-TN", json={"parent": "IT"})
    assert client.get("/v1/legal-systems").json["legal_systems"][-1]["parent"] == "IT"
