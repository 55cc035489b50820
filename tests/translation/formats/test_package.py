from contextlib import suppress
from random import Random

import pytest

from tests.translation.formats.answers import TO_GERMAN, texts, write
from tests.translation.formats.office_files import field, odt_file, paragraph, word_file, zipped
from translation.formats import package
from translation.formats.base import BadFileError
from translation.formats.docx import Docx

GOOD = word_file(paragraph("Ciao " * 1000), footer=paragraph("Piè"))
FIELD_START = '<w:r><w:fldChar w:fldCharType="begin"/></w:r>'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "not DOCX"),
        (bytes.fromhex("d0cf11e0a1b11ae1"), "password or is in an old format"),
        (GOOD[: len(GOOD) // 2], "damaged"),
        (odt_file(""), "not DOCX"),
        (word_file("<w:p>"), "word/document.xml is not well-formed"),
        (word_file("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested"),
        (word_file(paragraph(FIELD_START * 30, field("PAGE", "1"))), "nested"),
        (zipped({"_rels/.rels": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "entities"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFileError, match=cause):
        Docx(data, TO_GERMAN)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_MEMBERS", 3, "parts"),
        ("MAX_UNPACKED_BYTES", 5000, "unpacks to more"),
        ("MAX_XML_BYTES", 5000, "of XML"),
    ],
)
def test_the_limits_count_unpacked_sizes(monkeypatch, limit, value, cause):
    assert len(GOOD) < 5000
    monkeypatch.setattr(package, limit, value)
    with pytest.raises(BadFileError, match=cause):
        Docx(GOOD, TO_GERMAN)


def test_damage_anywhere_is_refused_or_harmless():
    expected = texts(Docx(GOOD, TO_GERMAN))
    for seed in range(400):
        random, data = Random(seed), bytearray(GOOD)
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        with suppress(BadFileError):
            document = Docx(bytes(data), TO_GERMAN)
            write(document, *texts(document))
            assert texts(document) == expected, seed
