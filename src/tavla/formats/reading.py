"""Reads a match file of any known format, chosen by the file's content and not its name."""

import re
from collections.abc import Callable

from tavla.formats import binary, mat_layout, mat_reading, record_games, sgf
from tavla.formats.decoding import decode
from tavla.formats.transcript import WESTERN, Transcript, Variant
from tavla.rules.errors import FileError

Reader = Callable[[str, Variant], Transcript]

# A comment in one format can look like another, so the signature that is found first counts.
READERS: list[tuple[re.Pattern[str], Reader]] = [
    (mat_layout.SIGNATURE, mat_reading.read_mat),
    (sgf.SIGNATURE, sgf.read_sgf),
    (record_games.SIGNATURE, record_games.read_games),
]


def read_match(content: bytes, untagged: Variant = WESTERN) -> Transcript:
    """The games in a file. `untagged` is their variant, unless the file says that it is Tavla."""
    if transcript := binary.read_binary(content, untagged):
        return transcript
    text = decode(content)
    found = [(at.start(), read) for signature, read in READERS if (at := signature.search(text))]
    if found:
        _, read = min(found, key=lambda entry: entry[0])
        if (transcript := read(text, untagged)).games:
            return transcript
    raise FileError.of("file_foreign")
