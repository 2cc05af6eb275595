"""Reads a match file of any known format, chosen by the file's content and not its name."""

import os
import re
from collections.abc import Callable

from tavla.formats import mat_layout, mat_reading, record_games, sgf
from tavla.formats.decoding import content_of, decode
from tavla.formats.transcript import Transcript, Variant, variant_for
from tavla.rules.errors import FileError
from tavla.rules.options import Rules

Reader = Callable[[str, Variant], Transcript]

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
    from tavla.formats import binary  # here, so that `import tavla` needs no other package

    content, untagged = content_of(source), variant_for(rules)
    if transcript := binary.read_binary(content, untagged):
        return transcript
    text = decode(content)
    found = [(at.start(), read) for signature, read in READERS if (at := signature.search(text))]
    if found:
        _, read = min(found, key=lambda entry: entry[0])
        if (transcript := read(text, untagged)).games:
            return transcript
    raise FileError.of("file_foreign")
