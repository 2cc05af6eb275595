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
    """Copy all that a server keeps into another database. Exits with 1 if anything was left."""
    from tavla.server.db.connect import open_database
    from tavla.server.owner import comparing, copying
    from tavla.server.players.ratings.recount import recount_all
    from tavla.server.tables.store import TableStore

    refused = {}
    with (
        existing_store(database) as old,
        contextlib.closing(TableStore(open_database(target))) as new,
        progress_bar() as progress,
    ):
        both = old.database, new.database
        is_repeat, deleted = comparing.have_in_common(*both), copying.deleted_since(*both)
        there, here = new.revisions(), old.revisions()
        missing = [table for table in here if table not in there]
        players = copying.copy_players(*both)  # so no listed match lacks its players
        for table in progress.track(missing, description="Copying"):
            try:
                copying.copy_match(old, new, table, deleted)
            except TavlaError as error:
                if error.code == "store":
                    raise
                refused[comparing.Thing("match", table)] = str(error)
        counts = {"Players": players, "Reviews": copying.copy_reviews(*both, deleted)}
        counts["Tournaments"] = copying.copy_tournaments(*both)
        counts["Seasons"] = copying.copy_seasons(*both)
        recount_all(new.database)  # a player who was there already may have new results
        left = comparing.differences(*both, both_ways=is_repeat) | refused
    for line in left.values():
        complain(line)
    copied = len(missing) - len(refused)
    present = sum(comparing.Thing("match", table) not in left for table in here.keys() & there)
    print(f"Matches copied: {copied}. There already: {present}. Not copied: {len(left)}.")
    for name, count in counts.items():
        if count:
            print(f"{name} copied: {count}.")
    if left.keys() - refused:
        print("To get everything as it is now, stop the server and copy into an empty database.")
    raise typer.Exit(int(bool(left)))
