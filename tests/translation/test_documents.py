from contextlib import closing
from dataclasses import replace
from io import BytesIO
from itertools import count

import docx
import pytest

from storage.log_queries import Selection
from terminology.violations import Kind
from tests.translation.formats.answers import texts
from tests.translation.formats.office_files import (
    member,
    odt_file,
    paragraph,
    run,
    table,
    text_box,
    word_file,
)
from translation import documents
from translation.documents import check_document, examine, format_of, translate_document
from translation.formats.base import Layout, Order
from translation.request import Options, Passage, RequestError, RequestTerm
from translation.service import Service

OPTIONS = Options(target="de")
SENTENCE = "La Giunta provinciale approva la deliberazione."
CONTRACT = "Si applica il contratto collettivo."
RIGHT, WRONG = "Es gilt der Kollektivvertrag.", "Es gilt der Tarifvertrag."


def xliff(source, target=""):
    unit = f'<trans-unit id="1"><source>{source}</source><target>{target}</target></trans-unit>'
    return f'<xliff version="1.2"><file source-language="it">{unit}</file></xliff>'.encode()


FILES = {
    "a.txt": SENTENCE.encode(),
    "a.html": f"<p>{SENTENCE}</p>".encode(),
    "a.DOCX": word_file(paragraph(run(SENTENCE[:-6]), run(SENTENCE[-6:]))),
    "a.odt": odt_file(f"<text:p>{SENTENCE}</text:p>"),
    "a.xlf": xliff(SENTENCE),
}


def kinds(report):
    return [violation.kind for passage in report.passages for violation in passage.violations]


@pytest.mark.parametrize("name", FILES)
def test_every_format_gets_what_plain_text_gets(translator, name):
    [expected] = translator.translate([Passage(SENTENCE)], OPTIONS).translations
    file = translate_document(translator, FILES[name], name, OPTIONS)
    [unit] = format_of(name)(file.data, Order(source="it", target="de")).units
    assert (unit.existing or unit.passage.text) == expected.text
    assert "Landesregierung" in expected.text and "Beschluss" in expected.text
    assert (file.report.verdict, file.report.source) == (expected.status, "it")


def test_no_part_of_a_word_file_is_skipped(translator):
    data = word_file(
        paragraph(SENTENCE, text_box(SENTENCE)),
        table([SENTENCE, "5", "x"]),
        footer=paragraph(SENTENCE),
        footnotes=f"<w:footnote>{paragraph(SENTENCE)}</w:footnote>",
    )
    file = translate_document(translator, data, "a.docx", OPTIONS)
    found = texts(format_of("a.docx")(file.data, Order(source="de", target="it")))
    assert sum("Landesregierung" in text for text in found) == 6
    assert "5" in member(file.data, "word/document.xml").itertext()


def test_a_word_file_of_300_pages_works(translator):
    one_of_ten_a_page = paragraph(*[run(SENTENCE + " "), run(CONTRACT + " ", "<w:b/>")] * 3)
    shares = []
    data = word_file(*[one_of_ten_a_page] * 3000)
    file = translate_document(translator, data, "a.docx", OPTIONS, progress=shares.append)
    text = "".join(member(file.data, "word/document.xml").itertext())
    assert (file.report.translated, text.count("Landesregierung")) == (3000, 9000)
    assert shares == sorted(shares) and all(0 <= share <= 1 for share in shares)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("scan.docx", word_file(paragraph("<w:r><w:drawing/></w:r>"))),
        ("a.html", b'<p translate="no">La legge</p>'),
        ("a.txt", b"12345"),
        ("a.txt", b"info@example.org"),
        ("a.docx", word_file(paragraph(SENTENCE), "<w:altChunk/>")),
    ],
    ids=range(5),
)
def test_a_file_that_is_unchanged_or_partly_out_of_reach_is_flagged(translator, name, data):
    report = translate_document(translator, data, name, OPTIONS).report
    assert (report.verdict, kinds(report)[0]) == ("flagged", Kind.UNTRANSLATED)


def test_a_half_filled_table_is_filled_both_ways_and_checked(translator):
    rows = [[f"{SENTENCE} {CONTRACT}", f"Die Landesregierung genehmigt den Beschluss. {WRONG}"]]
    data = word_file(table(*rows, [SENTENCE, ""], ["", RIGHT]))
    file = translate_document(translator, data, "a.docx", OPTIONS, comments=True)
    saved = docx.Document(BytesIO(file.data))
    cells = [[cell.text for cell in row.cells] for row in saved.tables[0].rows]
    assert cells[0] == rows[0]
    assert "Landesregierung" in cells[1][1] and "contratto collettivo" in cells[2][0].lower()
    report = file.report
    assert (report.layout, report.translated, report.checked) == (Layout.FILL, 2, 1)
    assert (report.passages[0].source, report.passages[0].target) == (CONTRACT, WRONG)
    [wrong] = report.passages[0].violations
    assert WRONG[wrong.target.start : wrong.target.end] == "Tarifvertrag"
    assert any("Kollektivvertrag" in comment.text for comment in saved.comments)


def with_notes(*cells):
    """A full row. Each cell's notes are a kind and a text, and what the mark is wrapped in."""
    row, parts, ids = [], {"footnotes": "", "endnotes": ""}, count(1)
    for text, notes in zip((CONTRACT, RIGHT), cells, strict=True):
        marks = []
        for (kind, note, *wrapper), number in zip(notes, ids, strict=False):
            content = paragraph(f"<w:r><w:{kind}Ref/></w:r>", f" {note}")
            parts[f"{kind}s"] += f'<w:{kind} w:id="{number}">{content}</w:{kind}>'
            mark = f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'
            marks.append("<w:{1}>{0}</w:{1}>".format(mark, *wrapper) if wrapper else mark)
        row.append(paragraph(text, *marks))
    return word_file(table(row), **parts)


def fill(translator, data):
    options = replace(OPTIONS, source="it")
    return translate_document(
        translator, data, "a.docx", options, layout=Layout.FILL, comments=True
    )


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_the_notes_of_a_full_row_are_checked_in_pairs(translator, kind):
    file = fill(translator, with_notes([(kind, CONTRACT)] * 2, [(kind, RIGHT), (kind, WRONG)]))
    assert (file.report.checked, kinds(file.report)) == (3, [Kind.FOREIGN_TERM])
    notes = member(file.data, f"word/{kind}s.xml")
    assert ["".join(note.itertext()).strip() for note in notes] == [
        CONTRACT,
        CONTRACT,
        RIGHT,
        WRONG,
    ]
    assert [len(note.findall(".//{*}commentReference")) for note in notes] == [0, 0, 0, 1]


def test_notes_are_paired_by_kind_and_without_deleted_ones(translator):
    norm = "ISO 9001:2015"
    sources = [("footnote", SENTENCE, "del"), ("footnote", CONTRACT), ("endnote", norm)]
    report = fill(translator, with_notes(sources, [("endnote", norm), ("footnote", RIGHT)])).report
    assert (report.verdict, report.checked) == ("clean", 3)


@pytest.mark.parametrize(
    ("sources", "targets"), [([CONTRACT], []), ([], [RIGHT]), ([SENTENCE, CONTRACT], [RIGHT])]
)
def test_a_note_in_only_one_cell_of_a_full_row_is_reported(translator, sources, targets):
    data = with_notes(*([("footnote", text) for text in side] for side in (sources, targets)))
    [fault] = fill(translator, data).report.file_faults
    assert f"a note in only one language of the row “{CONTRACT}”" in fault.message
    assert check_document(translator, (data, "a.docx"), None, OPTIONS).verdict == "flagged"


def test_a_term_is_unused_only_if_no_row_has_it(translator):
    terms = (RequestTerm("contratto collettivo", "Kollektivvertrag"), RequestTerm("ponte", "Steg"))
    data = word_file(table([CONTRACT, RIGHT], [SENTENCE, ""]))
    options = replace(OPTIONS, terms=terms)
    report = translate_document(translator, data, "a.docx", options, layout=Layout.FILL).report
    assert report.unused_terms == ["ponte"]


@pytest.mark.parametrize(
    ("translation", "original", "kind"),
    [
        ((WRONG.encode(), "b.txt"), (word_file(paragraph(CONTRACT)), "a.docx"), Kind.FOREIGN_TERM),
        ((RIGHT.encode(), "b.txt"), (word_file(paragraph(CONTRACT)), "a.docx"), None),
        ((RIGHT.encode(), "b.txt"), (f"{CONTRACT}\n\n{SENTENCE}".encode(), "a.txt"), Kind.OMISSION),
        ((word_file(table([CONTRACT, WRONG])), "b.docx"), None, Kind.FOREIGN_TERM),
        ((xliff(CONTRACT, WRONG), "b.xlf"), None, Kind.FOREIGN_TERM),
        ((xliff(CONTRACT), "b.xlf"), None, Kind.OMISSION),
        ((RIGHT.encode(), "b.txt"), None, None),
    ],
    ids=range(7),
)
def test_a_file_is_checked_against_its_original_or_by_itself(
    translator, translation, original, kind
):
    found = kinds(check_document(translator, translation, original, OPTIONS))
    assert kind in found if kind else found == []


@pytest.mark.parametrize(
    ("data", "name", "options", "field", "cause"),
    [
        (b"%PDF", "a.pdf", OPTIONS, "file", "must end in"),
        (b"", "a.txt", OPTIONS, "file", "empty"),
        (b"<b>a" * 150 + b"</b>" * 150, "a.html", OPTIONS, "file", "nested"),
        (
            word_file(paragraph("<w:ins>" * 240 + "</w:ins>" * 240)),
            "a.docx",
            OPTIONS,
            "file",
            "nested",
        ),
        (b"a" * (documents.MAX_CHARACTERS + 1), "a.txt", OPTIONS, "file", "characters"),
        (b"La legge", "a.txt", replace(OPTIONS, legal_system="XY"), "legal_system", "unknown"),
        (b"La legge", "a.txt", replace(OPTIONS, engine="none"), "engine", "none"),
        (b"Der Antrag ist mit der Post zu senden.", "a.txt", OPTIONS, "source", "already"),
    ],
    ids=range(8),
)
def test_what_cannot_work_is_refused_beforehand(translator, data, name, options, field, cause):
    with pytest.raises(RequestError, match=cause) as refusal:
        examine(translator, data, name, options, None)
    assert refusal.value.field == field


def test_a_fault_of_the_whole_file_reaches_the_log(settings):
    with closing(Service(settings)) as service:
        translate_document(service.translator, b'<p translate="no">La legge</p>', "a.html", OPTIONS)
        [logged] = service.log.queries.all(Selection())
        service.log.verify()
    assert logged.kind == Kind.UNTRANSLATED


def test_a_word_link_that_is_left_without_words_is_flagged(translator):
    links = (
        f'<w:hyperlink w:anchor="a">{run(w)}</w:hyperlink>' for w in ("contratto", "collettivo")
    )
    data = word_file(paragraph(run(" ").join(links)))
    assert kinds(translate_document(translator, data, "a.docx", OPTIONS).report) == [Kind.OMISSION]
