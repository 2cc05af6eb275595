"""Packs files into the pieces that `client/js/device/python.js` unpacks.

An archive is a row of files. Each has the lengths of its path and of its content, as two
little-endian numbers of four bytes, and then those two. It is cut into parts that are compressed
one by one, so the pieces of several archives can simply follow each other.

What Pyodide needs in order to start is in gzip, which every browser unpacks. Python unpacks the
rest, which is in Zstandard and so a quarter smaller.
"""

import math
import struct
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import deflate
import zstandard

from tools.site.cache import Files, cached, digest, write_folder

MOST_BYTES = 2**19
"""Of one piece, and so the most that a broken download must fetch again."""


def gzip(content: bytes) -> bytes:
    """A few percent smaller than from zlib, and the same on every machine."""
    return bytes(deflate.gzip_compress(content, 12))


def zstd(content: bytes) -> bytes:
    """One frame."""
    return zstandard.compress(content, 19)


def pieces(files: Files, compress: Callable[[bytes], bytes]) -> list[bytes]:
    """The same files always give the same pieces."""
    entries = ((path.encode(), files[path]) for path in sorted(files))
    archive = b"".join(struct.pack("<II", len(p), len(c)) + p + c for p, c in entries)

    def make(folder: Path) -> None:
        write_folder(folder, {f"{n:04}": part for n, part in enumerate(_cut(archive, compress))})

    method = f"{compress.__name__} {version('deflate')} {version('zstandard')}".encode()
    key = digest(archive, method, Path(__file__).read_bytes())
    return list(cached("pieces", key, make).values())


def _cut(content: bytes, compress: Callable[[bytes], bytes]) -> Iterator[bytes]:
    length = len(zstandard.compress(content, 9))  # a quick estimate, about a tenth too high
    if length <= 1.2 * MOST_BYTES and (length := len(piece := compress(content))) <= MOST_BYTES:
        yield piece
        return
    size = math.ceil(len(content) / math.ceil(length / MOST_BYTES))
    for start in range(0, len(content), size):
        yield from _cut(content[start : start + size], compress)
