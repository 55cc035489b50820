from contextlib import closing

import pytest

from storage.database import Database
from storage.memory import Memory, MemoryUnit
from translation.formats.base import BadFileError
from translation.tmx import import_tmx, read_tmx, write_tmx


@pytest.fixture
def memory(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield Memory(database)


def unit(italian="Città", german="Stadt"):
    return f"""<tu><tuv xml:lang="IT-it"><seg>{italian}</seg></tuv>
    <tuv lang="de_DE"><note>Nota</note><seg>{german}</seg></tuv></tu>"""


def tmx(*units, prologue=""):
    return f'{prologue}<tmx version="1.4"><header/><body>{"".join(units)}</body></tmx>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_file_reads_the_same_in_any_encoding(encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    text = tmx(unit(), prologue=f'{declaration}<!DOCTYPE tmx SYSTEM "tmx14.dtd">')
    [read] = read_tmx(text.encode(encoding), "it-bz")
    assert (read.texts, read.legal_system) == ({"it-IT": "Città", "de-DE": "Stadt"}, "IT-BZ")


def test_inline_codes_are_left_out():
    italian = '<bpt i="1">&lt;b></bpt>La<ept i="1">&lt;/b></ept> <hi>città</hi><ph type="lb"/>alta'
    [read] = read_tmx(tmx(unit(italian)).encode(), "IT-BZ")
    assert read.texts["it-IT"] == "La città alta"


def test_an_import_accounts_for_every_unit(memory):
    data = tmx(unit(), unit(), unit("Sola", ""), unit("Casa", "Haus")).encode()
    assert import_tmx(memory, data, "IT-BZ") == (4, 2, 1, 1)
    assert import_tmx(memory, data, "IT-BZ") == (4, 0, 3, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(*(unit(number) for number in range(2500)))[:-9], "not well-formed"),
        ("", "not well-formed"),
        (f"<xliff>{unit()}</xliff>", "not TMX"),
        (tmx(unit("&a;"), prologue='<!DOCTYPE tmx [<!ENTITY a "b">]>'), "entities"),
    ],
    ids=range(4),
)
def test_a_bad_file_changes_nothing(memory, text, cause):
    with pytest.raises(BadFileError, match=cause):
        import_tmx(memory, text.encode(), "IT-BZ")
    assert memory.holdings() == []


def test_an_export_reads_back_the_same():
    texts = {"it": 'a < b & "c"', "de": "]]> Šimić", "lld": "ć"}
    units = [
        MemoryUnit(texts=texts, legal_system="AT", author="é", created="2020-01-02T03:04:05.000Z")
    ]
    assert list(read_tmx(b"".join(write_tmx(units)), "IT-BZ")) == units
