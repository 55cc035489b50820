import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from glossaries.files import EXPORT_FORMATS, read_glossary
from glossaries.formats import xlsx
from glossaries.reading import BadGlossaryError
from terminology.concepts import Concept, Gender, Status, Term, Use

PLAIN = """\
concept,language,term,legal_system,domain,status,gender,plural
c1,it,contratto collettivo,,Labour Law,,,
c1,de,Kollektivvertrag,IT-BZ|AT,labour law,standardised,m,Kollektivverträge
c1,DE,Tarifvertrag,Deutschland,"law (old, new)",,,
"""


def concepts(text, encoding="utf-8"):
    return read_glossary(text.encode(encoding)).flawless()


def terms(text):
    return [[(term.language, term.text) for term in one.terms] for one in concepts(text)]


def problems(data):
    with pytest.raises(BadGlossaryError) as raised:
        read_glossary(data.encode() if isinstance(data, str) else data).flawless()
    return [(problem.place.row, problem.cause) for problem in raised.value.problems]


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def test_the_plain_table_has_one_term_a_row():
    assert concepts(PLAIN) == [
        Concept(
            id="c1",
            domains=("labour law", "law (old, new)"),
            terms=(
                Term(language="it", text="contratto collettivo"),
                Term(
                    language="de",
                    text="Kollektivvertrag",
                    legal_systems=("IT-BZ", "AT"),
                    status=Status.STANDARDISED,
                    gender=Gender.MASCULINE,
                    plural="Kollektivverträge",
                ),
                Term(language="de", text="Tarifvertrag", legal_systems=("DE",)),
            ),
        )
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", [";", ",", "\t"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_table_reads_the_same_however_it_was_saved(encoding, delimiter, newline):
    rows = ["Glossar der Abteilung|", "", " Italiano | DEUTSCH ", "|", "unità d’ufficio |Größe"]
    (concept,) = concepts(newline.join(rows).replace("|", delimiter), encoding)
    assert [(t.language, t.text) for t in concept.terms] == [
        ("it", "unità d’ufficio"),
        ("de", "Größe"),
    ]


@pytest.mark.parametrize(
    ("header", "languages"),
    [
        ("it,de", ["it", "de"]),
        ("IT_it,DE-at", ["it-IT", "de-AT"]),
        ("Italienisch,Ladinisch", ["it", "lld"]),
        ("ita,ger", ["it", "de"]),
        ("Termine (IT),Benennung DE", ["it", "de"]),
        ("Italian (Italy),German (Germany)", ["it", "de"]),
    ],
)
def test_columns_may_be_headed_by_their_languages(header, languages):
    assert terms(f"Nr.,{header}\n1,a,b") == [list(zip(languages, "ab", strict=True))]
    assert not concepts(f"{header}\na,b")[0].terms[1].legal_systems


def test_a_heading_that_only_looks_like_a_tag_brings_no_terms():
    assert terms("it,de-1996,de_broader,de_name,ref\na,b,c,d,e") == [
        [("it", "a"), ("de-1996", "b")]
    ]


def test_several_columns_of_one_language_may_name_legal_systems():
    text = "Italiano;Deutsch (Südtirol);Deutsch (Deutschland)\nferie;Ferien;Urlaub"
    assert [t.legal_systems for t in concepts(text)[0].terms] == [(), ("IT-BZ",), ("DE",)]


def test_pairs_with_one_source_are_one_concept_unless_their_domains_differ():
    text = "it,de,domain,status\nx,Alt,a,deprecated\nx,Neu,a,\nx,Anders,b,"
    first, second = concepts(text)
    assert [(term.text, term.status) for term in first.terms] == [
        ("x", Status.PREFERRED),
        ("Neu", Status.PREFERRED),
        ("Alt", Status.DEPRECATED),
    ]
    assert second.domains == ("b",)


def test_a_glossary_may_be_monolingual():
    (concept,) = concepts("de,forbidden\nJänner,Januar|Hartung")
    assert [(term.text, term.status) for term in concept.terms] == [
        ("Jänner", Status.PREFERRED),
        ("Januar", Status.DEPRECATED),
        ("Hartung", Status.DEPRECATED),
    ]


@pytest.mark.parametrize("stub", ["landes…", "landes...", "…amt"])
def test_a_stub_is_switched_off(stub):
    assert concepts(f"it,de,use\nprovinciale,{stub},enforce")[0].terms[1].use is Use.OFF


def test_invisible_characters_and_decomposed_accents_are_cleaned():
    text = 'it,de\nunita\u0300\u00a0locale,"Orts\u00adein\u200bheit\n"'
    assert terms(text) == [[("it", "unità locale"), ("de", "Ortseinheit")]]


def test_quotation_marks_in_unquoted_tsv_belong_to_the_term():
    assert terms('it\tde\n"Visto" finale\t"Sicht\nb\tc')[0] == [
        ("it", '"Visto" finale'),
        ("de", '"Sicht'),
    ]


def test_every_problem_is_listed_with_its_row():
    found = problems(
        "Title\nconcept,language,term,status,use\n"
        "a,it,bene,,\n\nb,Klingonese,x,,\nc,de,,,\nd,de,x,great,often\n,de,x,,\n"
        f"e,de,x,,,extra\nf,de,{'x' * 301},,\ng,de,#REF!,,"
    )
    words = ["Klingonese", "empty", "great", "often", "concept", "more cells", "300", "damaged"]
    assert [row for row, _ in found] == [5, 6, 7, 7, 8, 9, 10, 11]
    assert all(word in cause for word, (_, cause) in zip(words, found, strict=True))


def test_a_problem_leaves_out_its_whole_concept():
    reading = read_glossary(b"concept,language,term\na,it,x\na,de,\nb,it,y")
    assert [concept.id for concept in reading.concepts] == ["b"]


@pytest.mark.parametrize(
    ("data", "row", "cause"),
    [
        (b" \n", None, "empty"),
        (b"contratto,Vertrag\n", 1, "No header"),
        (b"language,term\nde,x", 1, "concept is missing"),
        (b'it,de\na,b\nc,"d\ne,f\n', 3, "quotation mark"),
        (b"it,de\na,b\nc,\n", 3, "in de is empty"),
        (bytes(range(256)), 1, "No header"),
        (b"PK\x03\x04 cut short", None, "damaged"),
        (b"\xd0\xcf\x11\xe0 old Excel", None, "save it as"),
    ],
)
def test_an_unreadable_table_names_the_cause(data, row, cause):
    ((found_row, found_cause),) = problems(data)
    assert found_row == row
    assert cause in found_cause


def test_what_is_not_understood_but_harmless_is_a_warning():
    reading = read_glossary(b"concept,language,term,gender,colour\na,de,x,q,red")
    assert not reading.problems
    assert ["'q'" in str(one) or "colour" in str(one) for one in reading.warnings] == [True, True]


def test_every_sheet_with_a_header_is_read():
    reading = read_glossary(
        workbook(
            Info=[["Read me"]],
            Bau=[["Glossar"], [], [None, "id", "it", "de"], [None, 7, "piano", "Plan"]],
            Personal=[["it", "de"], ["ferie", "Ferien"], ["ruolo", None]],
        )
    )
    assert [concept.id for concept in reading.concepts] == ["7", "ferie"]
    assert [problem.place for problem in reading.problems] == [(3, "Personal")]
    assert [warning.place.sheet for warning in reading.warnings] == ["Info"]


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_UNPACKED_BYTES", 100_000)
    data = io.BytesIO(workbook(A=[["it", "de"], ["a", "b"]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", " " * 100_000)
    assert "unpacks" in problems(data.getvalue())[0][1]


def test_exported_cells_stay_text():
    concept = Concept(id="007", terms=(Term(language="de", text="=1+1", note="a;@SUM(A1)"),))
    assert "'=1+1" in (text := EXPORT_FORMATS["csv"].write([concept]).decode())
    assert "a;'@SUM" in text
    sheet = load_workbook(io.BytesIO(EXPORT_FORMATS["xlsx"].write([concept]))).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "C2")] == [
        ("007", "s"),
        ("=1+1", "s"),
    ]
