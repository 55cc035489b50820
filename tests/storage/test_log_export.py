import csv
import io
import json
from contextlib import closing

import openpyxl
import pytest

from storage import log_export
from storage.database import Database
from storage.log import ViolationLog
from storage.log_queries import Selection
from tests.storage.logged import finding, request

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"]
AWKWARD = ['Šimić, "m²"\nzweite Zeile', "007", "#N/A"]


@pytest.fixture
def exported(tmp_path):
    def export(format_name, sentences):
        log.record(request(*(finding(target=sentence) for sentence in reversed(sentences))))
        return b"".join(log_export.export(log.queries, Selection(), format_name))

    with closing(Database(tmp_path)) as database:
        log = ViolationLog(database, sentence_days=30)
        yield export


def test_csv_holds_no_formula(exported):
    content = exported("csv", [*FORMULAS, "a;=1", *AWKWARD])
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    expected = [f"'{formula}" for formula in FORMULAS] + ["a;'=1", *AWKWARD]
    assert [row["target_sentence"] for row in rows] == expected


def test_a_workbook_holds_text_cells(exported):
    sheet = openpyxl.load_workbook(io.BytesIO(exported("xlsx", [*FORMULAS, *AWKWARD, "a\x0b"])))
    [cells] = (cells for title, *cells in sheet.active.columns if title.value == "target_sentence")
    assert [cell.value for cell in cells] == [*FORMULAS, *AWKWARD, "a\ufffd"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_json_lines_are_exact(exported):
    sentences = [*FORMULAS, *AWKWARD] * 60  # more than one page
    lines = exported("jsonl", sentences).splitlines()
    assert [json.loads(line)["target_sentence"] for line in lines] == sentences


def test_too_large_a_workbook_is_refused(exported, monkeypatch):
    small = log_export.FORMATS["xlsx"]._replace(most_rows=2)
    monkeypatch.setitem(log_export.FORMATS, "xlsx", small)
    with pytest.raises(log_export.ExportTooLargeError, match="csv"):
        exported("xlsx", AWKWARD)
