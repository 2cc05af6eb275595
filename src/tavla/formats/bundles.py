"""The match files in a zip or a folder."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from tavla.formats.decoding import MAX_BYTES, read_bytes
from tavla.rules.errors import FileError

MAX_FILES = 5000

_ZIP = (b"PK\3\4", b"PK\5\6")
_ENTRY = b"PK\1\2"
_MOST_ENTRIES = 4 * MAX_FILES  # with the folders and hidden files
_NAME_IS_UTF_8 = 0x800
_MOST_UNPACKED = 256 * 2**20
_SUFFIXES = {".mat", ".txt", ".sgf", ".xg", ".xgp", ".bgf", ".json", ".zip"}
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks others without a limit
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


class Member(NamedTuple):
    """A file's name, and its bytes or the reason why they cannot be had.

    `wasted` counts the bytes that may have been unpacked before that reason was found.
    """

    name: str
    content: bytes | FileError
    wasted: int = 0

    @property
    def unpacked(self) -> int:
        """The bytes that it took to get this far."""
        return self.wasted if isinstance(self.content, FileError) else len(self.content)

    def read(self) -> bytes:
        """The bytes, or else raise the reason."""
        if isinstance(self.content, FileError):
            raise self.content
        return self.content


def is_zip(content: bytes | bytearray) -> bool:
    """Whether a file begins as a zip does."""
    return content.startswith(_ZIP)


def members(name: str, content: bytes, most: int = MAX_BYTES) -> Iterator[Member]:
    """The files in a zip, each of at most `most` bytes. Any other file is its own only member."""
    if not is_zip(content):
        yield Member(name, content)
        return
    try:
        archive, entries = _opened(content)
    except FileError as error:
        yield Member(name, error)
        return
    for entry in entries:
        yield _member(f"{name}/{_name_of(entry)}", archive, entry, most)


def members_at(name: str) -> Iterator[Member]:
    """The same for a path. In a folder and those below it, only match files' suffixes count."""
    names = [name]
    if Path(name).is_dir():
        found = (p for p in Path(name).rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file())
        names = sorted(str(path) for path in found if not _is_hidden(path.relative_to(name)))
        if not names:
            yield Member(name, FileError.of("file_no_matches"))
    for one in names:
        try:
            yield from members(one, read_bytes(Path(one)))
        except FileError as error:
            yield Member(one, error)


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith(".") or part.lower() in _SYSTEM_FILES for part in path.parts)


def _opened(content: bytes) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    if len(content) > MAX_BYTES:
        raise FileError.of("file_too_large", megabytes=MAX_BYTES // 2**20)
    if content.count(_ENTRY) > _MOST_ENTRIES:  # before zipfile makes an object of each
        raise FileError.of("file_many_files", most=MAX_FILES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        raise FileError.of("file_damaged") from error
    files = (entry for entry in archive.infolist() if not entry.filename.endswith("/"))
    entries = [entry for entry in files if not _is_hidden(PurePosixPath(entry.filename))]
    if not entries:
        raise FileError.of("file_no_matches")
    if len(entries) > MAX_FILES:
        raise FileError.of("file_many_files", most=MAX_FILES)
    if sum(entry.file_size for entry in entries) > _MOST_UNPACKED:
        raise FileError.of("file_unpacks", megabytes=_MOST_UNPACKED // 2**20)
    return archive, entries


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Without the flag, macOS still writes UTF-8, and a Turkish Windows one of its code pages."""
    if entry.flag_bits & _NAME_IS_UTF_8 or entry.filename != entry.orig_filename:
        return entry.filename
    written = entry.filename.encode("cp437")  # as zipfile has read it
    try:
        return written.decode()
    except UnicodeDecodeError:
        readings = (written.decode(page, errors="replace") for page in ("cp857", "cp1254"))
        return max(readings, key=lambda name: sum(map(str.isalpha, name)))


def _member(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> Member:
    if entry.file_size > most:
        return Member(name, FileError.of("file_too_large", megabytes=most // 2**20))
    if entry.flag_bits & 1 or entry.compress_type not in _BOUNDED:
        return Member(name, FileError.of("file_locked"))
    try:
        with archive.open(entry) as file:
            return Member(name, file.read(entry.file_size + 1))
    except _DAMAGE:
        return Member(name, FileError.of("file_damaged"), entry.file_size)
