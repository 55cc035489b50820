import pytest

from tests.translation.formats.answers import TO_GERMAN, texts, write
from translation.formats.base import BadFileError
from translation.formats.plain import PlainText


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    text = "L’attività è\nsospesa.\n\n\n12\n \n  Più tardi: 5 €\n"
    file = PlainText(text.replace("\n", line_end).encode(encoding), TO_GERMAN)
    assert texts(file) == ["L’attività è\nsospesa.", "  Più tardi: 5 €\n"]
    expected = "Ruht ✓\n\n\n12\n \n  Später\n".replace("\n", line_end)
    assert write(file, "Ruht ✓", "  Später\n").decode("utf-8-sig") == expected


def test_a_binary_file_is_refused():
    with pytest.raises(BadFileError, match="not text"):
        PlainText(b"PK\x03\x04\x14\x00\x00\x00", TO_GERMAN)
