import pytest

from glossaries.files import read_glossary
from glossaries.reading import BadGlossaryError
from terminology.concepts import Concept, Gender, PartOfSpeech, Status, Term, Use

TBX_2 = """<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX"><text><body><termEntry id="c1">
  <descripGrp><descrip type="subjectField">Labour law</descrip></descripGrp>
  <langSet xml:lang="DE"><ntig><termGrp><term>Kollektiv<hi>vertrag</hi></term>
    <termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>
    <termNote type="geographicalUsage">Austria</termNote></termGrp></ntig></langSet>
</termEntry></body></text></martif>"""
TBX_3_DCA = """<tbx style="dca" xmlns="urn:iso:std:iso:30042:ed-2"><text><body>
<conceptEntry id="c1"><descrip type="subjectField">Labour
    law</descrip><langSec xml:lang="de"><termSec><term>Kollektivvertrag</term><!-- old -->
  <termNote type="usageStatus">deprecated</termNote>
  <termNote type="geographicalUsage">AT</termNote></termSec></langSec>
</conceptEntry></body></text></tbx>"""
TBX_3_DCT = """<tbx style="dct" xmlns="urn:iso:std:iso:30042:ed-2"
  xmlns:m="http://www.tbxinfo.net/ns/min" xmlns:b="http://www.tbxinfo.net/ns/basic"><text><body>
<conceptEntry id="c1"><m:subjectField>labour law</m:subjectField>
  <transacGrp><b:transactionType>origination</b:transactionType></transacGrp>
  <langSec xml:lang="de"><termSec><term>Kollektivvertrag</term>
  <m:administrativeStatus>deprecatedTerm-admn-sts</m:administrativeStatus>
  <b:geographicalUsage>AT</b:geographicalUsage></termSec></langSec>
</conceptEntry></body></text></tbx>"""


def field(name, text):
    return f'<descripGrp><descrip type="{name}">{text}</descrip></descripGrp>'


def term(text, **fields):
    return f"<termGrp><term>{text}</term>{''.join(map(field, fields, fields.values()))}</termGrp>"


def bistro(*german):
    return f"""<?xml version="1.0" encoding="UTF-16"?><mtf><conceptGrp><concept>41</concept>
    {field("Fachgebiet", "Arbeitsrecht|Vertragsrecht (allgemein, besonders)")}
    <languageGrp><language type="Italiano" lang="IT"/>{term("contratto", Grammatik="n.m.")}
    </languageGrp><languageGrp><language type="Deutsch"/>{"".join(german)}</languageGrp>
    </conceptGrp></mtf>""".encode("utf-16")


@pytest.mark.parametrize("text", [TBX_2, TBX_3_DCA, TBX_3_DCT])
def test_every_version_and_style_of_tbx_reads_alike(text):
    expected = Term(
        language="de", text="Kollektivvertrag", legal_systems=("AT",), status=Status.DEPRECATED
    )
    reading = read_glossary(text.encode())
    assert reading.flawless() == [Concept(id="c1", terms=(expected,), domains=("labour law",))]
    assert not reading.warnings


def test_the_fields_of_bistro_carry_over():
    data = bistro(
        term("Genormt", Sprachgebrauch="Südtirol|AT", Termstatus="Südtirol genormt"),
        term("Empfohlen", Termstatus="in Südtirol empfohlen"),
        term("Vorschlag", Sprachgebrauch="Südtirol", Termstatus="Übersetzungsvorschlag"),
        term("Variante", Sprachgebrauch="Südtirol", Kontext="Ein Satz."),
        term("Fremd", Sprachgebrauch="DE|CH"),
        term("landes…", Sprachgebrauch="Südtirol"),
        term("KV", Sprachgebrauch="AT", Termstatus="Abkürzung"),
    )
    (concept,) = read_glossary(data).flawless()
    assert concept.id == "41"
    assert concept.domains == ("arbeitsrecht", "vertragsrecht (allgemein, besonders)")
    italian, *german = concept.terms
    assert italian == Term(language="it", text="contratto", gender=Gender.MASCULINE)
    assert [(one.language, one.legal_systems, one.status, one.use) for one in german[:-1]] == [
        ("de", ("IT-BZ", "AT"), Status.STANDARDISED, None),
        ("de", ("IT-BZ",), Status.PREFERRED, None),
        ("de", ("IT-BZ",), Status.PROPOSED, None),
        ("de", ("IT-BZ",), Status.ADMITTED, None),
        ("de", ("DE", "CH"), Status.PREFERRED, None),
        ("de", ("IT-BZ",), Status.ADMITTED, Use.OFF),
    ]
    assert german[3].note == "Context: Ein Satz."
    assert german[-1].pos is PartOfSpeech.ABBREVIATION


def test_a_problem_names_its_line_and_concept():
    (problem,) = read_glossary(TBX_3_DCA.replace("deprecated", "great").encode()).problems
    assert (problem.place.row, problem.concept) == (3, "c1")


def test_entries_with_one_id_stay_apart():
    entry = (
        '<termEntry id="a"><langSet xml:lang="de"><tig><term>x</term></tig></langSet></termEntry>'
    )
    reading = read_glossary(f"<martif>{entry}{entry}</martif>".encode())
    assert len(reading.flawless()) == 2
    assert "taken" in reading.warnings[0].cause


@pytest.mark.parametrize("declared", ['"inside"', 'SYSTEM "{uri}"'])
def test_entities_are_never_resolved(declared, tmp_path):
    (file := tmp_path / "own.txt").write_text("outside")
    doctype = f"<!DOCTYPE tbx [<!ENTITY e {declared.format(uri=file.as_uri())}>]>"
    with pytest.raises(BadGlossaryError, match="never resolved"):
        read_glossary((doctype + TBX_3_DCA.replace("Kollektiv", "&e;")).encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TBX_3_DCA.replace("</term>", ""), "row 5: The file is not well-formed"),
        (TBX_3_DCA[:-20], "not well-formed"),
        ("<", "not well-formed"),
        ("<html><p>Glossar</p></html>", "not TBX"),
        (TBX_2.replace("Kollektiv", "&auml;"), "&auml; is an entity"),
        (TBX_3_DCA.replace(' xml:lang="de"', ""), "language is missing"),
        (TBX_3_DCA.replace("<!-- old -->", "<term>x</term>"), "more than one term"),
        ('<martif><termEntry id="a"/></martif>', "no term"),
    ],
)
def test_bad_xml_names_the_cause(text, cause):
    with pytest.raises(BadGlossaryError, match=cause):
        read_glossary(text.encode()).flawless()
