import zipfile
from collections import Counter
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from odf import opendocument, teletype, text

from terminology.violations import Kind, Violation
from tests.translation.formats.answers import TO_GERMAN, answer, scramble, texts, write
from tests.translation.formats.office_files import member, odt_file, zipped
from translation.formats.base import BadFileError
from translation.formats.odt import Odt
from translation.formats.xml import name_of

STYLES = """
    <style:style style:name="T1"><style:text-properties fo:font-weight="bold"/></style:style>
    <style:style style:name="T2"><style:text-properties fo:language="it"/></style:style>"""
NOTE = """<text:note><text:note-citation>1</text:note-citation>
    <text:note-body><text:p>Nota</text:p></text:note-body></text:note>"""


def span(style, content):
    return f'<text:span text:style-name="{style}">{content}</text:span>'


def test_every_part_is_read():
    body = f"""<text:h>Titolo</text:h><text:p>Corpo{NOTE}<draw:frame><svg:desc>Stemma</svg:desc>
    <draw:text-box><text:p>Riquadro</text:p></draw:text-box></draw:frame><office:annotation>
    <text:p>Commento</text:p></office:annotation></text:p>
    <table:table-cell><text:p>Cella</text:p><text:p>5</text:p></table:table-cell>
    <text:list><text:list-item><text:p>Voce</text:p></text:list-item></text:list>"""
    footer = "<text:p>Pagina <text:page-number>1</text:page-number></text:p>"
    document = Odt(odt_file(body, footer=footer), TO_GERMAN)
    found = ["Titolo", "Corpo", "Nota", "Stemma", "Riquadro", "Cella", "Voce", "Pagina 1"]
    assert texts(document) == found
    answers = [f"Neu {one}" for one in found]
    assert texts(Odt(write(document, *answers), TO_GERMAN)) == answers


def test_formatting_lands_on_the_matching_words():
    body = f"<text:p>la {span('T1', 'leg')}{span('T1', 'ge')} nuo{span('T2', 'va')}</text:p>"
    document = Odt(odt_file(body, STYLES), TO_GERMAN)
    assert texts(document) == ["la legge nuova"]
    saved = write(document, ("das neue Gesetz", {"la": "das", "legge": "Gesetz", "nuova": "neue"}))
    written = member(saved, "content.xml").find(".//{*}p")
    assert (written.text, [one.text for one in written]) == ("das neue ", ["Gesetz"])


def test_the_result_is_a_valid_package():
    source = opendocument.OpenDocumentText()
    source.text.addElement(text.P(text="Ciao"))
    source.write(data := BytesIO())
    saved = BytesIO(write(Odt(data.getvalue(), TO_GERMAN), "Hallo"))
    assert teletype.extractText(opendocument.load(saved).text) == "Hallo"
    with zipfile.ZipFile(saved) as archive:
        first = archive.infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)


def test_a_violation_becomes_a_comment():
    document = Odt(odt_file("<text:p>Ciao</text:p>"), replace(TO_GERMAN, comments=True))
    [unit] = document.units
    lost = Violation(kind=Kind.OMISSION, message="Lost.")
    unit.write(answer(unit.passage, "Hallo", violations=(lost,)))
    comment = member(saved := document.save(), "content.xml").find(".//{*}p/{*}annotation")
    assert [one.text for one in comment] == ["Termbound", "omission (error): Lost."]
    assert texts(Odt(saved, TO_GERMAN)) == ["Hallo"]


def test_a_file_with_a_password_is_refused():
    data = zipped({"META-INF/manifest.xml": "<manifest><algorithm/></manifest>"})
    with pytest.raises(BadFileError, match="password"):
        Odt(data, TO_GERMAN)


def test_everything_in_a_paragraph_survives_any_answer():
    pieces = ["parola ", ". ", span("T1", "due parole") + ",", "<text:a>il sito</text:a>", NOTE]
    pieces += ["<text:tab/>", "<text:line-break/>", '<text:s text:c="3"/>', "<draw:frame/>"]
    pieces += ["<text:date>1.1.</text:date>", "<text:bookmark-start/>a <text:bookmark-end/>"]
    for seed in range(100):
        random = Random(seed)
        data = odt_file(f"<text:p>di {''.join(random.choices(pieces, k=7))}</text:p>", STYLES)
        saved, _ = scramble(Odt(data, TO_GERMAN), random)
        things = (Counter(map(name_of, member(one, "content.xml").iter())) for one in (data, saved))
        assert next(things) == next(things), seed
