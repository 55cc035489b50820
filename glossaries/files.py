"""Reads a glossary file of any format, and names the formats that can be written."""

from glossaries.formats.base import ExportFormat, Format
from glossaries.formats.delimited import CSV, TSV
from glossaries.formats.multiterm import MULTITERM
from glossaries.formats.tbx import TBX_2, TBX_3, TBX_3_DCT
from glossaries.formats.xlsx import XLSX
from glossaries.reading import BadGlossaryError, Collector, Reading, Remark

MAX_FILE_BYTES = 100_000_000

EXPORT_FORMATS: dict[str, ExportFormat] = {
    "csv": CSV,
    "tsv": TSV,
    "xlsx": XLSX,
    "tbx": TBX_3,
    "tbx-dct": TBX_3_DCT,
    "tbx2": TBX_2,
}
_IMPORT_FORMATS: tuple[Format, ...] = (XLSX, TBX_3, MULTITERM, CSV)


def read_glossary(data: bytes) -> Reading:
    """Raises `BadGlossaryError` if the file as a whole cannot be read."""
    if not data.strip():
        raise BadGlossaryError(Remark("The file is empty."))
    if len(data) > MAX_FILE_BYTES:
        raise BadGlossaryError(Remark(f"A glossary file has at most {MAX_FILE_BYTES:,} bytes."))
    found = next((format for format in _IMPORT_FORMATS if format.recognises(data)), None)
    if found is None:
        cause = "The file is not TBX, MultiTerm XML, XLSX, CSV or TSV; save it as one of these."
        raise BadGlossaryError(Remark(cause))
    collector = Collector()
    found.read(data, collector)
    return collector.finish()
