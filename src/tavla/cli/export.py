"""`tavla export`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from tavla.cli.common.options import Database
from tavla.cli.common.storage import existing_store, output_file, record_in
from tavla.formats.mat_writing import write_mat
from tavla.formats.record import Record, write_record
from tavla.formats.record_games import games_of
from tavla.rules.errors import FileError, TavlaError


def export(
    match: Annotated[
        str, typer.Argument(metavar="MATCH", help="An ID from `tavla matches`, or a record's file.")
    ],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new file: .json, .mat or .txt.")],
    database: Database = None,
) -> None:
    """Save a match as Tavla's own record, or as .mat for other programs."""
    if (suffix := out.suffix.lower()) not in (".json", ".mat", ".txt"):
        raise TavlaError(f"{out} must end in .json for the record, or in .mat or .txt")
    if out.exists():
        raise TavlaError(f"{out} is there already: choose another name")
    record = _record(match, database)
    games, problems = games_of(record)
    if problems:
        raise FileError(
            f"{match}: event {problems[0].line} breaks the rules: {problems[0].reason()}"
        )
    with output_file(out) as file:
        file.write((write_record(record) if suffix == ".json" else write_mat(games)).encode())


def _record(match: str, database: str | None) -> Record:
    if re.fullmatch("[0-9a-f]{20}", match):
        with existing_store(database) as store:
            return store.load(match).record()
    return record_in(Path(match))
