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
    """Copy all that a server keeps into another database. Exits with 1 if a match was left."""
    from tavla.server.db.connect import open_database
    from tavla.server.owner.copying import copy_match, copy_players, copy_reviews, copy_tournaments
    from tavla.server.ratings.store import recompute
    from tavla.server.tables.store import TableStore

    copied = present = failed = 0
    with (
        existing_store(database) as old,
        contextlib.closing(TableStore(open_database(target))) as new,
        progress_bar() as progress,
    ):
        there, here = new.revisions(), old.revisions()
        players = copy_players(old.database, new.database)  # so no listed match lacks its players
        for table, revision in progress.track(here.items(), description="Copying"):
            try:
                if table not in there:
                    copy_match(old, new, table)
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
        reviews = copy_reviews(old.database, new.database)
        tournaments = copy_tournaments(old.database, new.database)
        recompute(new.database)  # a player who was there already may have new results
    print(f"Matches copied: {copied}. There already: {present}. Not copied: {failed}.")
    for name, count in (("Players", players), ("Reviews", reviews), ("Tournaments", tournaments)):
        if count:
            print(f"{name} copied: {count}.")
    raise typer.Exit(int(failed > 0))
