"""`tavla export`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from tavla.cli.common.options import Database
from tavla.cli.common.storage import existing_store, record_in
from tavla.formats.record import Record
from tavla.formats.record_games import games_of
from tavla.formats.saving import write_match
from tavla.rules.errors import FileError, TavlaError


def export(
    match: Annotated[
        str, typer.Argument(metavar="MATCH", help="An ID from `tavla matches`, or a record's file.")
    ],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new file: .json, .mat or .txt.")],
    database: Database = None,
) -> None:
    """Save a match as Tavla's own record, or as .mat for other programs."""
    if out.exists():
        raise TavlaError(f"{out} is there already: choose another name")
    record = _record(match, database)
    if problems := games_of(record).problems:
        raise FileError(
            f"{match}: event {problems[0].line} breaks the rules: {problems[0].reason()}"
        )
    write_match(record, out)


def _record(match: str, database: str | None) -> Record:
    if re.fullmatch("[0-9a-f]{20}", match):
        with existing_store(database) as store:
            return store.load(match).record()
    return record_in(Path(match))
