from collections import Counter
from dataclasses import replace
from io import BytesIO
from random import Random

import docx
import pytest

from terminology.spans import Span
from terminology.violations import Kind, Violation
from tests.translation.formats.answers import TO_GERMAN, answer, scramble, texts, unspaced, write
from tests.translation.formats.office_files import (
    W,
    field,
    member,
    paragraph,
    run,
    table,
    text_box,
    word_file,
)
from translation.formats.docx import Docx
from translation.formats.xml import name_of

BOLD, ITALIC = "<w:b/>", "<w:i/>"
NOTE_MARK = '<w:r><w:footnoteReference w:id="2"/></w:r>'
SWAPPED = (
    "das neue Gesetz gilt",
    {"la": "das", "legge": "Gesetz", "nuova": "neue", "vale": "gilt"},
)


def word(*body, **parts):
    return Docx(word_file(*body, **parts), TO_GERMAN)


def first_paragraph(saved):
    return docx.Document(BytesIO(saved)).paragraphs[0]


def body_text(saved):
    return "".join(text.text for text in member(saved, "word/document.xml").iter("{*}t"))


def test_every_part_is_read():
    picture = '<w:r><w:drawing><wp:docPr id="1" name="a" descr="Stemma"/></w:drawing></w:r>'
    document = word(
        paragraph("Corpo", text_box("Riquadro"), picture),
        table(["Cella", "5"], [table(["Interna"]) + "<w:p/>", ""]),
        f"<w:sdt><w:sdtContent>{paragraph('Modulo')}</w:sdtContent></w:sdt>",
        header=paragraph("Testata"),
        footer=paragraph("Pagina ", field("PAGE", "1")),
        footnotes=f'<w:footnote w:id="2">{paragraph("Nota")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("Fine")}</w:endnote>',
        numbering='<w:abstractNum><w:lvl><w:lvlText w:val="Articolo %1"/></w:lvl></w:abstractNum>',
        chart="<a:p><a:r><a:t>Spese</a:t></a:r></a:p><c:strCache><c:v>Scuola</c:v></c:strCache>",
    )
    assert texts(document) == [
        *["Corpo", "Riquadro", "Riquadro", "Stemma", "Cella", "Interna", "Modulo", "Testata"],
        *["Pagina 1", "Nota", "Fine", "Articolo %1", "Spese", "Scuola"],
    ]
    assert [unit.repeat for unit in document.units[:3]] == [False, False, True]
    answers = [f"Neu {text}" for text in texts(document)]
    assert texts(Docx(write(document, *answers), TO_GERMAN)) == answers


def test_a_word_that_is_split_over_runs_is_one_word():
    pieces = [
        '<w:r w:rsidR="00A1"><w:t>deli</w:t></w:r><w:proofErr w:type="spellStart"/>',
        '<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/>',
        run("bera", '<w:lang w:val="it-IT"/><w:spacing w:val="-2"/>'),
        "<w:r><w:lastRenderedPageBreak/><w:softHyphen/><w:t>zione</w:t></w:r>",
    ]
    document = word(paragraph(*pieces))
    assert texts(document) == ["deliberazione"]
    assert [one.text for one in first_paragraph(write(document, "Beschluss")).runs] == ["Beschluss"]


def test_formatting_lands_on_the_matching_words():
    document = word(paragraph("la ", run("legge", BOLD), " ", run("nuova", ITALIC), " vale"))
    runs = first_paragraph(write(document, SWAPPED)).runs
    assert "".join(one.text for one in runs) == "das neue Gesetz gilt"
    assert [one.text for one in runs if one.bold] == ["Gesetz"]
    assert [one.text for one in runs if one.italic] == ["neue"]


def test_a_paragraph_keeps_its_style_and_font():
    font = '<w:rFonts w:ascii="Arial"/>'
    document = word(paragraph('<w:pPr><w:jc w:val="center"/></w:pPr>', run("Ciao a tutti", font)))
    written = first_paragraph(write(document, "Hallo an alle hier"))
    assert [(one.text, one.font.name) for one in written.runs] == [("Hallo an alle hier", "Arial")]
    assert written.alignment == 1


def test_a_link_and_a_note_mark_follow_their_word():
    link = f'<w:hyperlink w:anchor="a">{run("legge")}</w:hyperlink>'
    written = first_paragraph(
        write(word(paragraph("la ", link, NOTE_MARK, " nuova vale")), SWAPPED)
    )
    assert [one.text for one in written.hyperlinks] == ["Gesetz"]
    assert name_of(written._p.find("{*}hyperlink").getnext()[0]) == "footnoteReference"


def test_a_field_keeps_its_code():
    document = word(paragraph("Pagina ", field("PAGE", "3"), ": ", field("REF a", "allegato")))
    assert [span.text for span in document.units[0].passage.protected] == ["3"]
    saved = write(document, ("Seite 3: Anlage", {"Pagina": "Seite", "allegato": "Anlage"}))
    runs = member(saved, "word/document.xml").iter("{*}r")
    assert [one[-1].text or one[-1].get(f"{{{W}}}fldCharType") for one in runs] == [
        *["Seite ", "begin", "PAGE", "separate", "3", "end"],
        *[": ", "begin", "REF a", "separate", "Anlage", "end"],
    ]


def test_tracked_changes_are_read_as_accepted():
    deleted = '<w:del w:id="1"><w:r><w:delText>non </w:delText></w:r></w:del>'
    inserted = f'<w:ins w:id="2">{run("sempre ")}</w:ins>'
    assert texts(word(paragraph("È ", deleted, inserted, "ammesso"))) == ["È sempre ammesso"]


def test_the_proofing_language_becomes_the_target():
    document = word(paragraph(run("Ciao", '<w:lang w:val="it-IT"/>')))
    language = member(write(document, "Hallo"), "word/document.xml").find(".//{*}lang")
    assert language.get(f"{{{W}}}val") == "de-DE"


@pytest.mark.parametrize(
    ("content", "skipped"),
    [
        ('<w:altChunk r:id="a"/>', True),
        ('<w:p><w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r></w:p>', True),
        ('<w:p><w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r></w:p>', False),
    ],
)
def test_an_embedded_document_is_not_passed_over_in_silence(content, skipped):
    assert bool(word(content).skipped) is skipped


def test_a_violation_becomes_a_comment_on_its_words():
    data = word_file(paragraph("Il contratto vale"), footer=paragraph("Piè"))
    document = Docx(data, replace(TO_GERMAN, comments=True))
    wrong = Violation(kind=Kind.FOREIGN_TERM, target=Span("Tarifvertrag", 4, 16), message="Wrong.")
    for unit in document.units:
        unit.write(answer(unit.passage, "Der Tarifvertrag gilt", violations=(wrong,)))
    saved = docx.Document(BytesIO(document.save()))
    assert [comment.text for comment in saved.comments] == [
        "foreign_term (error): Wrong.",
        "“Der Tarifvertrag gilt”: foreign_term (error): Wrong.",
    ]
    start = saved.element.find(f".//{{*}}commentRangeStart[@{{{W}}}id='1']")
    assert start.getnext().text == "Tarifvertrag"
    assert name_of(start.getnext().getnext()) == "commentRangeEnd"


def test_everything_in_a_paragraph_survives_any_answer():
    pieces = ["parola ", "due parole", ". ", run("forte ", BOLD), run("corsivo", ITALIC), NOTE_MARK]
    pieces += ["<w:r><w:tab/></w:r>", "<w:r><w:t>a</w:t><w:br/><w:t>b</w:t></w:r>"]
    pieces += [field("PAGE", "7"), field("HYPERLINK x", "il sito"), "<w:r><w:drawing/></w:r>"]
    pieces += [f"<w:hyperlink>{run('qui ')}{run('sotto', BOLD)}</w:hyperlink>"]
    pieces += [f'<w:bookmarkStart w:id="1"/>{run("segno ")}<w:bookmarkEnd w:id="1"/>']

    def things(data):
        names = map(name_of, member(data, "word/document.xml").iter())
        return [name for name in names if name not in ("r", "t", "rPr", "b", "i")]

    for seed in range(150):
        random = Random(seed)
        data = word_file(paragraph("di ", *random.choices(pieces, k=7)))
        saved, [translation] = scramble(Docx(data, TO_GERMAN), random)
        assert Counter(things(saved)) == Counter(things(data)), seed
        assert unspaced(body_text(saved)) == unspaced(translation.text), seed
        bookmarks = ([n for n in things(one) if n.startswith("bookmark")] for one in (data, saved))
        assert next(bookmarks) == next(bookmarks), seed
