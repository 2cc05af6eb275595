"""`tavla export`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from tavla.analysis.review_text import problem_text
from tavla.cli.common.options import Database
from tavla.cli.common.output import READ_IN_PART, complain
from tavla.cli.common.storage import existing_store, record_in
from tavla.formats.converting import cut_games
from tavla.formats.decoding import read_bytes
from tavla.formats.reading import read_match
from tavla.formats.record import Record
from tavla.formats.record_games import games_of
from tavla.formats.saving import write_match
from tavla.rules.errors import FileError, TavlaError


def export(
    match: Annotated[
        str, typer.Argument(metavar="MATCH", help="An ID from `tavla matches`, or any match file.")
    ],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new file: .json, .mat or .txt.")],
    database: Database = None,
) -> None:
    """Save a match as Tavla's own record, or convert it to .mat for other programs."""
    if out.exists():
        raise TavlaError(f"{out} is there already: choose another name")
    if re.fullmatch("[0-9a-f]{20}", match):
        with existing_store(database) as store:
            _save(store.load(match).record(), match, out)
    elif out.suffix.lower() == ".json":
        _save(_record_in(match), match, out)
    else:
        _convert(match, out)


def _convert(path: str, out: Path) -> None:
    try:
        transcript = read_match(read_bytes(Path(path)))
    except TavlaError as error:
        raise FileError(f"{path}: {error}") from error
    write_match(transcript, out)
    for problem in transcript.problems:
        complain(f"{path}, {problem_text(problem, 'en')}")
    if cut_games(transcript):
        raise typer.Exit(READ_IN_PART)


def _save(record: Record, match: str, out: Path) -> None:
    if problems := games_of(record).problems:
        raise FileError(
            f"{match}: event {problems[0].line} breaks the rules: {problems[0].reason()}"
        )
    write_match(record, out)


def _record_in(path: str) -> Record:
    try:
        return record_in(Path(path))
    except FileError as error:
        raise FileError(f"{error}; only a record can be saved as .json, others as .mat") from error
