"""The ZIP container of office files: XML parts are edited, everything else is copied."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from translation.formats import xml
from translation.formats.base import BadFileError
from translation.formats.xml import Element

MAX_MEMBERS = 10_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_XML_BYTES = 50_000_000  # as a tree it takes some ten times as much

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0")


class Package:
    def __init__(self, data: bytes, kind: str) -> None:
        if data.startswith(_OLE_SIGNATURE):
            raise BadFileError(
                f"The file has a password or is in an old format; save it as plain {kind}."
            )
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise BadFileError(f"The file is damaged or is not {kind}.") from error
        self._kind = kind
        self._members = {member.filename: member for member in self._archive.infolist()}
        self._parts: dict[str, Element] = {}
        self._xml_bytes = 0
        if len(self._members) > MAX_MEMBERS:
            raise BadFileError(f"The file has more than {MAX_MEMBERS:,} parts.")
        if sum(member.file_size for member in self._members.values()) > MAX_UNPACKED_BYTES:
            raise BadFileError(f"The file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")

    def __contains__(self, name: str) -> bool:
        return name in self._members or name in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._members | self._parts)

    def part(self, name: str) -> Element:
        if name not in self:
            raise BadFileError(f"The file is damaged or is not {self._kind}: it lacks {name}.")
        if name not in self._parts:
            self._xml_bytes += self._members[name].file_size
            if self._xml_bytes > MAX_XML_BYTES:
                raise BadFileError(f"The file holds more than {MAX_XML_BYTES // 10**6} MB of XML.")
            self._parts[name] = xml.parse(self._unpack(name), name)
        return self._parts[name]

    def add(self, name: str, root: Element) -> None:
        self._parts[name] = root

    def save(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name in self:
                data = (
                    xml.serialise(self._parts[name]) if name in self._parts else self._unpack(name)
                )
                old = self._members.get(name)
                method = old.compress_type if old else zipfile.ZIP_DEFLATED
                archive.writestr(zipfile.ZipInfo(name), data, method)
        return output.getvalue()

    def _unpack(self, name: str) -> bytes:
        member = self._members[name]
        # Only these methods stop at the size asked for, should the stated size be a lie.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFileError(f"{name} is packed in a way that {self._kind} does not allow.")
        try:
            with self._archive.open(member) as stream:
                return stream.read(member.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise BadFileError(f"The file is damaged: {name} cannot be unpacked.") from error
