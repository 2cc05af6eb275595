"""`tavla backup` and `tavla restore`."""

from pathlib import Path
from typing import Annotated

import typer

from tavla.cli.common.options import Database
from tavla.cli.common.storage import database_location


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")],
    database: Database = None,
) -> None:
    """Copy the SQLite database into one file, and check it. The server may be running."""
    from tavla.server.db.backup import back_up

    print(f"Matches backed up to {file}: {back_up(database_location(database), file)}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `tavla backup`.")],
    database: Database = None,
) -> None:
    """Put a backup in the place of the SQLite database, which is kept. Stop the server first."""
    from tavla.server.db import backup

    matches, kept = backup.restore(database_location(database), file)
    print(f"Matches restored from {file}: {matches}.")
    if kept:
        print(f"The database that it replaced is kept in {kept}")
