import gzip
import io
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from storage.memory import MemoryUnit
from training.likelihood import find_engine, likelihoods
from training.review.doubts import Doubt, Signal, of_length
from training.review.ranking import rank
from training.review.tables import read_corpus
from training.review.workbook import read_revisions, write
from training.tables import TableError
from translation.tmx import write_tmx

PAIR = ("it", "de")
ROWS = [("Il comune è qui.", "Die Gemeinde ist hier."), ('"Sì", dice.', '"Ja", sagt sie; für uns.')]
TSV = "it\tde\n" + "".join(f"{one}\t{other}\n" for one, other in ROWS)
CSV = 'Italiano;Deutsch\r\n{};{}\r\n"""Sì"", dice.";"""Ja"", sagt sie; für uns."\r\n'.format(
    *ROWS[0]
)
UNITS = [MemoryUnit(texts={"it-IT": one, "de-AT": other}, legal_system="AT") for one, other in ROWS]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.tsv", TSV.encode()),
        ("packed.tsv.gz", gzip.compress(TSV.encode())),
        ("windows.txt", (TSV + "\n").replace("\n", "\r\n").encode("utf-16")),
        ("excel.csv", CSV.encode("cp1252")),
        ("marked.CSV", CSV.encode("utf-8-sig")),
        ("titled.csv", f"sep=;\r\nOur corpus;\r\n{CSV};\r\n".encode()),
        ("memory.tmx", b"".join(write_tmx(UNITS))),
    ],
)
def test_a_corpus_is_read_however_it_was_saved(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    assert read_corpus(path, PAIR) == ROWS


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("empty.tsv", b"", "no text headed it"),
        ("header.tsv", b"it\tde\n", "0 rows"),
        ("french.tsv", b"it\tfr\na\tb\n", "no text headed de. Its languages: it, fr"),
        ("cut.tsv.gz", gzip.compress(TSV.encode())[:-9], "cannot be read: Compressed file ended"),
        ("binary.tsv", b"PK\x03\x04\0\0\0", "not text"),
        ("tab.tsv", b'it\tde\na\tb\n"c\td"\te\n', "Line 3 of .* --quoted"),
        ("break.tsv", b'it\tde\n"c\nd"\te\n', "Line 2 of .* --quoted"),
        ("open.csv", b'it,de\n"a,b\n', "cannot be read"),
    ],
)
def test_a_bad_corpus_is_refused_with_the_cause(tmp_path, name, data, cause):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(TableError, match=cause):
        read_corpus(path, PAIR)


TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\t\n\r")).map(
    str.strip
)


@given(
    st.lists(st.tuples(TEXTS, TEXTS | st.sampled_from(["=1+1", "#N/A"])), min_size=1, max_size=3)
)
def test_any_text_stays_text_and_comes_back_unrevised(tmp_path_factory, rows):
    data = write(rows, PAIR, rank(rows, list(of_length(rows)), {0: rows[0][1]}), {0: rows[0][1]})
    cells = [cell for line in load_workbook(io.BytesIO(data)).active for cell in line]
    assert not {cell.data_type for cell in cells} & {"f", "e"}
    (path := tmp_path_factory.getbasetemp() / "any.xlsx").write_bytes(data)
    assert read_revisions(path, rows, PAIR) == {0: rows[0][1]}


def test_a_reviser_s_changes_raise_the_same_words_and_the_rows_nearby():
    rows = [("a b c", f"uno due n{row}") for row in range(1000)]
    for row in (100, 300, 500, 900):
        rows[row] = ("a b c", f"uno modelli n{row}")
    read = {row: rows[row][1] for row in range(0, 1000, 4) if row != 900}
    read |= {row: rows[row][1].replace("modelli", "schemi") for row in (100, 300, 500)}
    read |= {row: rows[row][1] + "!" for row in range(700, 740, 4)}
    first, *others = rank(rows, [], read)
    assert (first.row, first.reasons) == (900, ["“modelli” was changed in 3 of 3 rows read."])
    assert all(690 < one.row < 750 for one in others[:10])
    assert others[0].reasons == ["Rows near it were often changed."]
    assert {one.row for one in (first, *others)} == set(range(1000)) - read.keys()


def test_a_signal_that_the_reviser_overrules_weighs_less():
    rows = [("a", "b")] * 200
    doubts = [Doubt(row, Signal.SPELLING, 1, "") for row in range(0, 200, 2)]
    read = {row: "bb"[: 1 + row % 2] for row in range(100)}
    assert rank(rows, doubts, read)[0].odds < rank(rows, doubts, {})[0].odds


def test_a_model_finds_true_pairs_likelier_than_shuffled_ones():
    shipped = Path("training/recipes/legal-it-de/administration.tsv")
    rows = random.Random(0).sample(read_corpus(shipped, PAIR), 12)
    shuffled = [(one, rows[index - 1][1]) for index, (one, _) in enumerate(rows)]
    engine = find_engine("bundled", Path("no home"))
    *scores, empty = likelihoods(engine, PAIR, [*rows, *shuffled, (rows[0][0], "")])
    assert min(scores[:12]) > max(*scores[12:], empty)
