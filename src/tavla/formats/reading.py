"""Reading a match from any file that Tavla knows, going by what is in it."""

import re

from tavla.formats import mat_layout, sgf
from tavla.formats.decoding import decode
from tavla.formats.mat_reading import read_mat
from tavla.formats.record import read_record
from tavla.formats.record_games import games_of
from tavla.formats.transcript import WESTERN, Transcript, Variant
from tavla.rules.errors import FileError

_JSON = re.compile(r'^[^\S\n]*+\{\s*+"', re.M)
_EVENT = re.compile(r'(?<!\\)"kind"\s*:')


def read_match(content: bytes, untagged: Variant = WESTERN) -> Transcript:
    """The games in a file. `untagged` is its variant unless it says itself that it is Tavla."""
    text = decode(content)
    begins = {
        reader: found.start()
        for reader, signature in (("mat", mat_layout.SIGNATURE), ("sgf", sgf.SIGNATURE))
        if (found := signature.search(text))
    }
    if (record := _JSON.search(text)) and all(record.start() < n for n in begins.values()):
        transcript = _read_record(text, record.start())
    elif begins and min(begins, key=begins.__getitem__) == "sgf":
        transcript = sgf.read_sgf(text, untagged)
    else:
        transcript = read_mat(text, untagged) if begins else Transcript([], [])
    if not transcript.games:
        raise FileError.of("file_foreign")
    return transcript


def _read_record(text: str, start: int) -> Transcript:
    record = read_record(text[start:])
    rows = enumerate(text.split("\n"), start=1)
    lines = [number for number, row in rows for _ in _EVENT.finditer(row)]
    return games_of(record, lines if len(lines) == len(record.events) else ())
