"""A file's bytes as text, whichever program and system saved it."""

import codecs
import re
from pathlib import Path

from tavla.rules.errors import FileError

MAX_BYTES = 32 * 2**20

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")
_PADDING = "\x00\x1a"  # old systems fill the last block, or mark the end


def read_bytes(path: Path) -> bytes:
    """A file, up to just past the size that is refused."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(error.strerror or str(error)) from error


def decode(content: bytes) -> str:
    """The text, with plain line ends."""
    if len(content) > MAX_BYTES:
        raise FileError.of("file_too_large", megabytes=MAX_BYTES // 2**20)
    text = content.decode(_encoding(content), errors="replace").rstrip(_PADDING)
    if not text.strip():
        raise FileError.of("file_binary" if len(content) > 4 and not text else "file_empty")
    if len(_CONTROLS.findall(text, 0, 4000)) > min(len(text), 4000) // 100:
        raise FileError.of("file_binary")
    return re.sub("\r+\n?", "\n", text) if "\r\r\n" in text else re.sub("\r\n?", "\n", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:400]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if head.count(0) < len(head) * 0.6 and high_bytes.count(0) > len(head) * 0.4:
            return encoding
    try:
        codecs.getincrementaldecoder("utf-8")().decode(content)  # a cut last letter is no fault
    except UnicodeDecodeError:
        # It differs from Windows-1252 in six letters of Icelandic, and in Ž.
        return "cp1252" if re.search(b"[\x8e\x9e]", content) else "cp1254"
    return "utf-8"
