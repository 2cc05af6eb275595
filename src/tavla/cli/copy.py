"""`tavla copy`."""

import contextlib
from typing import Annotated

import typer

from tavla.cli.common.options import Database
from tavla.cli.common.output import complain
from tavla.cli.common.progress import progress_bar
from tavla.cli.common.storage import existing_store
from tavla.rules.errors import TavlaError


def copy(
    target: Annotated[str, typer.Argument(metavar="URL", help="Such as postgresql://host/name.")],
    database: Database = None,
) -> None:
    """Copy every match into another database. Exits with 1 if some could not be copied."""
    from tavla.server.db.connect import open_database
    from tavla.server.tables.store import TableStore

    copied = present = failed = 0
    with (
        existing_store(database) as old,
        contextlib.closing(TableStore(open_database(target))) as new,
        progress_bar() as progress,
    ):
        there = new.revisions()
        for table, revision in progress.track(old.revisions().items(), description="Copying"):
            try:
                if table not in there:
                    old.copy(table, new)
                    copied += 1
                elif there[table] < revision:
                    raise TavlaError(f"match {table} went on after an earlier copy, which is kept")
                else:
                    present += 1
            except TavlaError as error:
                if error.code == "store":
                    raise
                complain(str(error))
                failed += 1
    print(f"Matches copied: {copied}. There already: {present}. Not copied: {failed}.")
    raise typer.Exit(int(failed > 0))
