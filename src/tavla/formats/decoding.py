"""Gets a file's bytes, and unpacks them or turns them into text."""

import io
import logging
import os
import re
import zlib
from pathlib import Path

from tavla.formats.meter import MARK, Meter
from tavla.rules.errors import FileError, TavlaError, quoted
from tavla.text.user_text import without_codes

MAX_BYTES = 32 * 2**20

_PACKED_AT_ONCE = 256  # which unpack to at most a thousand times as many
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")
_MARKS = b"\n\r\x1b,:;([{"  # each line, terminal code, SGF node and JSON value brings one
_PADDING = "\x00\x1a"  # old systems fill the last block, or mark the end

# It would print a warning of its own for an empty or a binary file, above our refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_bytes(path: Path) -> bytes:
    """A file's bytes, or of a larger one enough for `decode` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(error.strerror or str(error)) from error


def content_of(source: str | os.PathLike[str] | bytes) -> bytes:
    """The bytes that a program has given, or those at its path."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike) or re.search("[\n\0]", os.fspath(source)):
        raise TavlaError(f"expected a file's path or its bytes, not {quoted(source)}")
    try:
        return read_bytes(Path(source))
    except FileError as error:
        raise FileError(f"{quoted(os.fspath(source))}: {error}") from error


def unpack(packed: bytes, meter: Meter) -> bytes:
    """The first stream of zlib or gzip. One that would fill the memory is refused."""
    stream, content = zlib.decompressobj(zlib.MAX_WBITS | 32), io.BytesIO()
    for start in range(0, len(packed), _PACKED_AT_ONCE):
        try:
            piece = stream.decompress(packed[start : start + _PACKED_AT_ONCE])
        except zlib.error:
            break
        meter.unpacked += content.write(piece)
        if content.tell() > MAX_BYTES:
            raise FileError.of("file_unpacks", megabytes=MAX_BYTES // 2**20)
        if stream.eof:
            return content.getvalue()
    raise FileError.of("file_damaged")


def decode(content: bytes, meter: Meter | None = None) -> str:
    """The text as an editor or a terminal shows it, with plain line ends.

    A file that is too large, too full, empty or binary is refused.
    """
    import bs4  # here, because it is slow to load

    if len(content) > MAX_BYTES:
        raise FileError.of("file_too_large", megabytes=MAX_BYTES // 2**20)
    (meter or Meter()).count(MARK * sum(map(content.count, _MARKS)))
    decoded = bs4.UnicodeDammit(content, user_encodings=["utf-8", "cp1254"]).unicode_markup
    text = without_codes(decoded or "").rstrip(_PADDING)
    if not text.strip():
        raise FileError.of("file_binary" if len(content) > 4 and not text else "file_empty")
    if len(_CONTROLS.findall(text, 0, 4000)) > min(len(text), 4000) // 100:
        raise FileError.of("file_binary")
    return re.sub("\r+\n?", "\n", text) if "\r\r\n" in text else re.sub("\r\n?", "\n", text)
