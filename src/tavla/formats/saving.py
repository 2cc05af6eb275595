"""Writes a match to a file, and goes on with one that was saved."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tavla.files import replacing
from tavla.formats.converting import checked_mat
from tavla.formats.decoding import content_of, decode
from tavla.formats.mat.writing import write_mat
from tavla.formats.record import Record, read_record, write_record
from tavla.formats.record_games import computer_level, games_of, names_of
from tavla.formats.setup import Seat, Setup
from tavla.formats.transcript import Transcript
from tavla.rules.dice import DiceSource, Roll, keyed_dice
from tavla.rules.errors import FileError, TavlaError, quoted
from tavla.rules.events import Thrown
from tavla.rules.match import Match, first_state_of, state_of


def write_match(match: Match | Transcript | Record, path: str | os.PathLike[str]) -> None:
    """Save a match, over any file that is there: as Tavla's record (.json), or as .mat or .txt.

    What `read_match` gives is saved only as a .mat or .txt, and only if that holds the same games.
    """
    if not isinstance(path, str | os.PathLike):
        raise TavlaError(f"expected a path, not {quoted(path)}")
    if not isinstance(match, Match | Transcript | Record):
        raise TavlaError(f"expected a tavla.Match, or what read_match returns, not {quoted(match)}")
    file = Path(path)
    if (suffix := file.suffix.lower()) not in (".json", ".mat", ".txt"):
        raise FileError(f"{file} must end in .json for the record, or in .mat or .txt")
    if not isinstance(match, Transcript):
        text = match_text(match if isinstance(match, Record) else record_of(match), suffix)
    elif suffix == ".json":
        raise FileError(
            f"{file} must end in .mat or .txt: a record has every throw of a Tavla match, "
            "which the games read from a file do not have"
        )
    else:
        text = checked_mat(match)
    with output_file(file) as out:
        out.write(text.encode(errors="replace"))


@contextlib.contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which appears under its name only once it is complete."""
    try:
        with replacing(path) as file:
            yield file
    except BrokenPipeError:
        raise  # of standard output
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error


def match_text(record: Record, suffix: str) -> str:
    """What a file with this suffix holds."""
    return write_record(record) if suffix == ".json" else write_mat(games_of(record).games)


def record_of(match: Match) -> Record:
    """A match as a record, which has no proof of its dice."""
    first = first_state_of(match)
    one, other = (Seat(level=n) if (n := computer_level(x)) else Seat(x) for x in match.names)
    setup = Setup(
        (one, other),
        match.length,
        match.rules.hit_and_run,
        typed_dice=True,
        start=None if first.player is None else first.position.id,
        start_score=first.start_score if any(first.start_score) else None,
    )
    return Record(setup, match.events)


def resume_match(
    source: str | os.PathLike[str] | bytes, *, dice: DiceSource | None = None
) -> Match:
    """The match in a .json record, to play on. Without `dice`, the throws to come are random."""
    record = read_record(decode(content_of(source)))
    first, thrown, fresh = record.setup.first_state(), dict[int, Roll](), secrets.token_bytes()
    match = Match(
        first.rules,
        length=first.length,
        dice=dice or (lambda number: thrown.get(number) or keyed_dice(fresh)(number)),
        start=None if first.player is None else first.position,
        score=first.start_score,
        names=names_of(record.setup.seats),
    )
    for number, event in enumerate(record.events, start=1):
        if isinstance(event, Thrown):  # a take-back must bring the same dice again
            thrown[state_of(match).throws] = event.dice
        try:
            match.apply(event)
        except TavlaError as error:
            raise FileError(f"event {number} breaks the rules: {error}") from error
    return match
