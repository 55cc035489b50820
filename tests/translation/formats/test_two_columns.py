from dataclasses import replace
from io import BytesIO

import docx
import pytest

from tests.translation.formats.answers import TO_GERMAN, texts, write
from tests.translation.formats.office_files import W, member, paragraph, table, word_file
from translation.formats.base import BadFileError, Layout
from translation.formats.docx import Docx

COLUMNS, FILL = (replace(TO_GERMAN, layout=layout) for layout in (Layout.COLUMNS, Layout.FILL))
ITALIAN = ["La domanda è respinta dalla commissione.", "Il termine per il ricorso è di 60 giorni."]
GERMAN = ["Der Antrag wird von der Kommission abgelehnt.", "Die Frist für den Rekurs ist 60 Tage."]


def rows(saved):
    tables = docx.Document(BytesIO(saved)).tables
    return [[cell.text for cell in row.cells] for one in tables for row in one.rows]


def cell(text, width):
    return f'<w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{paragraph(text)}'


def values(saved, part, element, attribute="val"):
    found = member(saved, f"word/{part}.xml").iter(f"{{*}}{element}")
    return [one.get(f"{{{W}}}{attribute}") for one in found]


def test_each_paragraph_gets_a_row():
    data = word_file(paragraph("Uno"), "<w:p/>", paragraph("12"), paragraph("Due"), "<w:sectPr/>")
    saved = write(Docx(data, COLUMNS), "Eins", "Zwei")
    assert rows(saved) == [["Uno", "Eins"], ["12", "12"], ["Due", "Zwei"]]
    assert len(docx.Document(BytesIO(saved)).sections) == 1


def test_each_column_counts_its_own_list():
    source = docx.Document()
    for text in ("Uno", "Due"):
        source.add_paragraph(text, style="List Number")
    source.save(data := BytesIO())
    saved = write(Docx(data.getvalue(), COLUMNS), "Eins", "Zwei")
    first, second = values(saved, "document", "numId")
    assert first == second and first in values(saved, "numbering", "num", "numId")
    assert first not in values(data.getvalue(), "numbering", "num", "numId")


def test_notes_and_footers_stand_in_both_languages():
    data = word_file(
        paragraph(
            '<w:bookmarkStart w:id="1"/>', "Uno", '<w:r><w:footnoteReference w:id="2"/></w:r>'
        ),
        footnotes=f'<w:footnote w:id="2">{paragraph("Nota")}</w:footnote>',
        footer=paragraph("Piè"),
    )
    saved = write(Docx(data, COLUMNS), "Eins", "Fuß", "Anmerkung")
    assert texts(Docx(saved, replace(TO_GERMAN, layout=Layout.SAME))) == [
        *["Uno", "Eins", "Piè", "Fuß", "Nota", "Anmerkung"]
    ]
    assert values(saved, "document", "footnoteReference", "id") == ["2", "3"]
    assert values(saved, "document", "bookmarkStart", "id") == ["1"]


@pytest.mark.parametrize("arrange", [list, lambda row: row[::-1], lambda row: [row[1], "", row[0]]])
def test_a_half_filled_table_is_recognised_filled_and_checked(arrange):
    given = [[ITALIAN[0], GERMAN[0]], [ITALIAN[1], ""], ["", GERMAN[1]]]
    document = Docx(word_file(table(*map(arrange, given))), replace(TO_GERMAN, source=None))
    assert (document.layout, document.language) == (Layout.FILL, "it")
    assert [(unit.passage.text, unit.existing, unit.reverse) for unit in document.units] == [
        (ITALIAN[0], GERMAN[0], False),
        (ITALIAN[1], None, False),
        (GERMAN[1], None, True),
    ]
    expected = [given[0], [ITALIAN[1], "Neu"], ["Nuovo", GERMAN[1]]]
    assert rows(write(document, GERMAN[0], "Neu", "Nuovo")) == list(map(arrange, expected))


@pytest.mark.parametrize(
    "given",
    [
        [["Nome e cognome del richiedente", ""], ["Luogo e data di nascita", ""]],
        [["Ricorso", ITALIAN[1]], ["Esito", ITALIAN[0]]],
        [[cell("", 400), cell(sentence, 9000)] for sentence in ITALIAN],
    ],
)
def test_a_form_or_an_ordinary_table_is_translated_in_place(given):
    assert Docx(word_file(table(*given)), TO_GERMAN).layout is Layout.SAME


@pytest.mark.parametrize(
    ("title", "left_out"),
    [
        ("Decreto del sindaco", True),
        ("Decreto del sindaco / Dekret der Gemeinde", False),
        ("", False),
    ],
)
def test_text_around_the_table_is_reported_unless_it_has_both_languages(title, left_out):
    rows = table(*([cell(sentence, 4500), cell("", 4500)] for sentence in ITALIAN))
    document = Docx(word_file(paragraph(title), rows), TO_GERMAN)
    assert (document.layout, bool(document.skipped)) == (Layout.FILL, left_out)


def test_filling_needs_a_table():
    with pytest.raises(BadFileError, match="no table"):
        Docx(word_file(paragraph("Uno")), FILL)
