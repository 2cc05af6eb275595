"""Reads a match file of any known format, chosen by the file's content and not its name."""

import os
import re
import struct
from collections.abc import Callable

from tavla.formats import record_games, sgf
from tavla.formats.binary import bgf, xg
from tavla.formats.decoding import content_of, decode
from tavla.formats.fields import FieldError
from tavla.formats.mat import layout as mat_layout
from tavla.formats.mat import reading as mat_reading
from tavla.formats.meter import Meter
from tavla.formats.transcript import Transcript, Variant, variant_for
from tavla.rules.errors import FileError
from tavla.rules.options import Rules

BinaryReader = Callable[[bytes, Variant, Meter], Transcript]
Reader = Callable[[str, Variant, Meter], Transcript]

# All that the wrong bytes or values in a binary file can raise.
_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
    *(StopIteration, RecursionError, struct.error),
)

BINARY_READERS: list[tuple[re.Pattern[bytes], BinaryReader]] = [
    (xg.SIGNATURE, xg.read_xg),
    (bgf.SIGNATURE, bgf.read_bgf),
]
# A comment in one format can look like another, so the signature that is found first counts.
READERS: list[tuple[re.Pattern[str], Reader]] = [
    (mat_layout.SIGNATURE, mat_reading.read_mat),
    (sgf.SIGNATURE, sgf.read_sgf),
    (record_games.SIGNATURE, record_games.read_games),
]


def read_match(source: str | os.PathLike[str] | bytes, rules: Rules | None = None) -> Transcript:
    """The games in a file, given by its path or its bytes.

    A file that does not say that it is Tavla is western backgammon, unless `rules` are given.
    """
    return read_metered(content_of(source), rules, Meter())


def read_metered(content: bytes, rules: Rules | None, meter: Meter) -> Transcript:
    """The same, after which a new `meter` says what the reading cost, even if it was refused."""
    untagged = variant_for(rules)
    for signature, read_binary in BINARY_READERS:
        if signature.match(content):
            return _from_binary(read_binary, content, untagged, meter)
    text = decode(content, meter)
    found = [(at.start(), read) for signature, read in READERS if (at := signature.search(text))]
    if found:
        _, read = min(found, key=lambda entry: entry[0])
        if (transcript := read(text, untagged, meter)).games:
            return transcript
    raise FileError.of("file_foreign")


def _from_binary(read: BinaryReader, content: bytes, variant: Variant, meter: Meter) -> Transcript:
    try:
        games, problems = transcript = read(content, variant, meter)
    except _DAMAGE as error:
        if isinstance(error, FileError) and not isinstance(error, FieldError):
            raise
        raise FileError.of("file_damaged") from error
    if not (problems or any(game.turns for game in games)):
        raise FileError.of("file_no_play")
    return transcript
