from io import BytesIO

import pytest

TABLE = "id;it;de\nferie;ferie;Ferien\ncedolino;cedolino;Lohnstreifen\n"


def file(content, name="terms.csv"):
    return BytesIO(content.encode()), name


@pytest.fixture
def page(visit):
    return visit("/glossaries", "terminologist").press(
        "Import", file=file(TABLE), glossary="office"
    )


def terms(page):
    return page.open("/glossaries/office").texts(".term")


@pytest.mark.parametrize("address", ["/glossaries", "/glossaries/shipped/concept", "/memory"])
def test_the_pages_need_the_role(visit, address):
    assert visit(address).texts("h1") == ["Sign in"]
    assert visit(address, "auditor").open(address, "POST").status == 403


def test_a_preview_changes_nothing_and_an_import_removes_nothing_unasked(page):
    other = "id;it;de\nferie;ferie;Urlaub\n"
    page.press("Preview", file=file(other), replace="true")
    assert page.texts("#report p") == ["0 added, 1 changed, 1 removed"]
    assert "Ferien" in terms(page)
    page.open("/glossaries").press("Import", file=file(other), glossary="office")
    assert page.texts("#report h2") == ["Version 2 of office is in force"]
    assert set(terms(page)) == {"ferie", "Urlaub", "cedolino", "Lohnstreifen"}


def test_a_faulty_file_names_its_rows(page):
    page.press("Import", file=file("concept,language,term,status\na,it,ferie,odd\n"))
    assert page.status == 422 and "row 2" in page.texts("#problem")[0]


def test_saving_an_entry_unchanged_keeps_every_field(page, client):
    rows = (
        "concept,language,term,legal_system,domain,status,use,pos,gender,plural,forms,note,definition",
        'a/b,de,Amt,IT-BZ|AT,tax law|health,admitted,suggest,name,n,Ämter,Ambt|Ampt,"x, ""y""",z',
        "a/b,it,ufficio",
    )
    page.press("Import", file=file("\n".join(rows)), glossary="full")
    page.open("/glossaries/full").follow("Edit").press("Save")
    assert page.texts(".notice.done") == ["Version 1 of full is in force"]


def test_an_edit_is_in_force_at_once_and_can_be_compared_and_undone(page, client):
    page.open("/glossaries/office?q=ferie").follow("Edit").press("Another term")
    page.press("Save", text=["ferie", "", "Erholungsurlaub"], language=["it", "de", "de"])
    pair = {"source_text": "Le ferie.", "target_text": "Die Ferien.", "target": "de"}
    [violation] = client.post("/v1/check", json=pair).json["translations"][0]["violations"]
    assert "Erholungsurlaub" in violation["expected"][0]

    page.follow("Versions").follow("1 changed")
    assert page.texts(".sides .term[lang=de]") == ["Ferien", "Erholungsurlaub"]
    assert "Ferien" in terms(page.press("Restore"))


def test_a_faulty_entry_stays_in_the_form(page):
    page.open("/glossaries/office/concept").press(
        "Save", text=["ufficio", "Amt"], language=["it", "?"]
    )
    assert (page.status, page.value("text")) == (422, "ufficio")
    assert "terms[1].language" in page.texts("#problem")[0]


def test_someone_elses_edit_is_not_overwritten_unnoticed(page, visit):
    address = "/glossaries/office/concept?id=ferie"
    page.open(address)
    visit(address, "terminologist").press("Save", text=["ferie", "Urlaub"])
    assert page.press("Save", text=["ferie", "Freizeit"]).status == 409
    assert "Freizeit" in terms(page.press("Save"))


def test_a_shipped_entry_is_adapted_into_ones_own_glossary(page):
    page.open("/terms?q=contratto collettivo").follow("Adapt").press("Save")
    assert "Kollektivvertrag" in terms(page)


def test_entries_and_glossaries_are_deleted_and_restored(page):
    page.open("/glossaries/office/concept?id=ferie").press("Delete the entry")
    assert page.texts(".term") == ["Lohnstreifen", "cedolino"]
    page.follow("Versions").press("Delete the glossary")
    assert page.open("/glossaries/office").status == 404
    assert len(terms(page.open("/glossaries/office/versions").press("Restore: Version 1"))) == 4


def test_the_memory_is_imported_and_exported(visit):
    unit = '<tuv xml:lang="it"><seg>Sì.</seg></tuv><tuv xml:lang="de"><seg>Ja.</seg></tuv>'
    tmx = f'<tmx version="1.4"><header/><body><tu>{unit}</tu></body></tmx>'
    page = visit("/memory", "terminologist")
    assert page.press("Import", file=file("text", "a.tmx")).status == 422
    page.press("Import", file=file(tmx, "a.tmx"))
    assert page.texts("tbody tr") == ["South Tyrol German, Italian 1"]
    assert "<seg>Ja.</seg>" in page.follow("TMX").response.text
