"""Excel workbooks. Every visible sheet that has a header is read."""

import io
import zipfile
from collections.abc import Sequence

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from glossaries.formats.base import ExportFormat
from glossaries.formats.header import MAX_COLUMNS, NO_HEADER, SEARCHED_ROWS, find_header
from glossaries.formats.table import Table, table_rows
from glossaries.reading import MAX_TERMS, BadGlossaryError, Collector, Place, Remark
from terminology.concepts import Concept

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20 * MAX_TERMS


class Xlsx(ExportFormat):
    extension = "xlsx"
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

    def recognises(self, data: bytes) -> bool:
        return data.startswith(b"PK\x03\x04")

    def read(self, data: bytes, collector: Collector) -> None:
        try:
            sheets = _sheets(data)
        except BadGlossaryError:
            raise
        except Exception as error:  # openpyxl passes on whatever a damaged part makes it raise
            cause = "The file is damaged or no Excel workbook; save it as XLSX or CSV."
            raise BadGlossaryError(Remark(cause)) from error
        headers = {name: find_header(rows[:SEARCHED_ROWS]) for name, rows in sheets.items()}
        if not any(headers.values()):
            raise BadGlossaryError(Remark(NO_HEADER, Place(1)))
        for name, header in headers.items():
            if header:
                Table(header, collector, sheet=name).read(sheets[name])
            elif any(map(any, sheets[name])):
                collector.warn(Place(sheet=name), "The sheet has no header row and was left out.")

    def write(self, concepts: Sequence[Concept]) -> bytes:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet("Glossary")
        sheet.freeze_panes = "A2"
        for column in "ACEJ":
            sheet.column_dimensions[column].width = 36
        for row in table_rows(concepts):
            sheet.append([_as_text(sheet, cell) for cell in row])
        output = io.BytesIO()
        workbook.save(output)
        return output.getvalue()


def _as_text(sheet: WriteOnlyWorksheet, text: str) -> Cell | str | None:
    if not text.startswith(("=", "#")):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # not a formula or an error
    return cell


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadGlossaryError(
                Remark(f"The file unpacks to over {MAX_UNPACKED_BYTES:,} bytes.")
            )
    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs record them wrongly
        rows = sheets[sheet.title] = []
        for row in sheet.iter_rows(values_only=True):
            if (cells := cells + len(row) + 1) > MAX_CELLS:
                raise BadGlossaryError(Remark(f"A workbook has at most {MAX_CELLS:,} cells."))
            rows.append(["" if cell is None else str(cell) for cell in row[:MAX_COLUMNS]])
    return sheets


XLSX = Xlsx()
