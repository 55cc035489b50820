"""Text, as editors and spreadsheets save it."""

from bs4.dammit import UnicodeDammit


def with_encoding(data: bytes, declared: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it had."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", declared or "windows-1252"])
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"


def as_text(data: bytes) -> str:
    return with_encoding(data)[0]
