import os
import signal
import time
from io import BytesIO

import docx
import requests
from click.testing import CliRunner

from cli.main import termbound
from tests.translation.formats.office_files import paragraph, table, word_file

SENTENCE = "La Giunta provinciale approva il piano."
WORD_FILE = word_file(paragraph(SENTENCE))


def upload(client, data=WORD_FILE, name="Città.docx", headers=None, **form):
    form = {"file": (BytesIO(data), name), "target": "de"} | form
    return client.post("/v1/documents", data=form, headers=headers)


def finished(read):
    deadline = time.monotonic() + 120
    while (job := read())["status"] in ("queued", "running"):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return job


def translated(client, *args, headers=None, **form):
    reply = upload(client, *args, headers=headers, **form)
    assert reply.status_code == 202, reply.json
    return finished(lambda: client.get(reply.location, headers=headers).json)


def test_a_file_is_translated_with_its_options_and_downloaded(client):
    terms = '[{"source": "piano", "target": "Masterplan"}]'
    job = translated(client, terms=terms, layout="columns", source="", domain="")
    assert (job["status"], job["progress"], job["report"]["translated"]) == ("done", 1, 1)
    file = client.get(f"/v1/documents/{job['id']}/file")
    assert "attachment" in file.headers["Content-Disposition"]
    assert "Citt%C3%A0.de.docx" in file.headers["Content-Disposition"]
    original, translation = docx.Document(BytesIO(file.data)).tables[0].rows[0].cells
    assert original.text == SENTENCE
    assert "Landesregierung" in translation.text and "Masterplan" in translation.text


def test_violations_are_reported_and_logged_under_the_callers_name(client, bearer):
    row = ["Si applica il contratto collettivo.", "Es gilt der Tarifvertrag."]
    headers = bearer("translator", name="registry")
    job = translated(client, word_file(table(row)), headers=headers, reference="Act 7")
    [passage] = job["report"]["passages"]
    assert (job["verdict"], passage["violations"][0]["kind"]) == ("flagged", "foreign_term")
    [logged] = client.get("/v1/violations", headers=bearer("auditor")).json["violations"]
    assert (logged["caller"], logged["reference"]) == ("registry", "Act 7")


def test_a_job_is_visible_to_its_owner_alone(app, bearer):
    browser = {"Sec-Fetch-Site": "same-origin"}
    callers = [(app.test_client(), headers) for headers in (bearer("admin"), browser, browser, {})]
    jobs = [translated(client, headers=headers)["id"] for client, headers in callers]
    for (client, headers), own in zip(callers, jobs, strict=True):
        listed = client.get("/v1/documents", headers=headers).json["documents"]
        assert [job["id"] for job in listed] == [own]
        for other in set(jobs) - {own}:
            for method, tail in (("GET", ""), ("GET", "/file"), ("DELETE", "")):
                reply = client.open(f"/v1/documents/{other}{tail}", method=method, headers=headers)
                assert reply.status_code == 404
    assert upload(app.test_client(), headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 401


def test_deleting_stops_a_job_and_leaves_no_file(client, settings):
    text = "\n\n".join(f"Il termine numero {number} scade." for number in range(200))
    address = upload(client, text.encode(), "a.txt").location
    assert client.get(f"{address}/file").status_code == 409
    assert client.delete(address).status_code == 204
    assert client.get(address).status_code == 404
    assert list((settings.home / "documents").iterdir()) == []


def test_the_audits_erasure_reaches_the_files(client, settings):
    job = translated(client)
    erase = ["audit", "erase", "--older-than", "0"]
    result = CliRunner(env={"TERMBOUND_HOME": str(settings.home)}).invoke(termbound, erase)
    assert "Erased 1 documents" in result.output
    assert client.get(f"/v1/documents/{job['id']}/file").status_code == 404
    assert list((settings.home / "documents").iterdir()) == []


def test_a_bad_request_names_its_field_and_queues_nothing(client):
    cases = [
        ("file", {"data": b"not a zip"}),
        ("file", {"name": ""}),
        ("file", {"file": "text instead"}),
        ("target", {"target": ""}),
        ("terms", {"terms": "piano=Plan"}),
        ("people", {"people": "[]"}),
        ("layout", {"layout": "columns", "name": "a.txt"}),
        ("legal_system", {"legal_system": "XY"}),
        ("legalsystem", {"legalsystem": "AT"}),
    ]
    for field, form in cases:
        reply = upload(client, **form)
        assert (reply.status_code, reply.json["errors"][0]["field"]) == (422, field)
    assert client.post("/v1/documents", json={"target": "de"}).status_code == 422
    assert client.get("/v1/documents").json == {"documents": []}


def test_openapi_describes_the_file_and_the_options_as_one_body(client):
    described = client.get("/openapi.json").json
    body = described["paths"]["/v1/documents"]["post"]["requestBody"]["content"]
    name = body["multipart/form-data"]["schema"]["$ref"].rpartition("/")[2]
    assert set(described["components"]["schemas"][name]["required"]) == {"file", "target"}


def test_a_job_survives_kill_9(serving, tmp_path):
    text = "\n\n".join(f"La Giunta provinciale approva il piano {n}." for n in range(80))
    with serving(tmp_path / "home") as server:
        form = {"files": {"file": ("a.txt", text)}, "data": {"target": "de"}}
        address = requests.post(f"{server.url}/v1/documents", **form).headers["Location"]
        os.killpg(server.process.pid, signal.SIGKILL)
    with serving(tmp_path / "home") as server:
        assert finished(lambda: requests.get(server.url + address).json())["status"] == "done"
        assert requests.get(f"{server.url}{address}/file").text.count("Landesregierung") == 80
