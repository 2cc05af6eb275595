"""`tavla matches`: lists the matches, and makes recovery links for lost seats."""

import contextlib
import datetime
from dataclasses import replace
from typing import Annotated

import typer

from tavla.cli.common.options import Database
from tavla.cli.common.storage import database_location, existing_store
from tavla.formats.setup import Seat
from tavla.rules.state import PLAYERS
from tavla.text.user_text import printable

_MOST = 2**31 - 1


def matches(
    recover: Annotated[
        str | None, typer.Option(metavar="ID", help="Print a recovery link for each nameless seat.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=_MOST, help="List only so many.  [default: all]")
    ] = None,
    offset: Annotated[int, typer.Option(min=0, max=_MOST, help="Skip so many of the newest.")] = 0,
    database: Database = None,
) -> None:
    """List everyone's matches in the database, or give a lost seat back."""
    from tavla.server.tables.listing import summaries

    if recover is not None:
        return _print_recovery_links(database_location(database), recover)
    with existing_store(database) as store:
        for table in summaries(store.database, None, limit=limit, offset=offset):
            when = datetime.datetime.fromtimestamp(table.updated_at)
            names = " - ".join(_name(seat, n) for n, seat in enumerate(table.setup.seats))
            score = f"{table.score[0]}-{table.score[1]} to {table.setup.length}"
            print(f"{table.id}  {when:%Y-%m-%d %H:%M}  {score}  {names}")
    return None


def _print_recovery_links(location: str, table_id: str) -> None:
    from tavla.api.credentials import new_secret
    from tavla.server.db.connect import open_database
    from tavla.server.tables.store import Change, TableStore
    from tavla.table.seating import offer_recovery

    lines = ["Put a player's link after the server's address, such as http://127.0.0.1:8565"]
    with contextlib.closing(TableStore(open_database(location, create=False))) as store:
        before = after = store.load(table_id)
        for seat in PLAYERS:
            holder, name = before.holders[seat], _name(before.setup.seats[seat], seat)
            if not holder.identity or before.seats_of(holder.identity)[0] != seat:
                continue
            if holder.player_id:
                lines.append(f"{name} has an account: use Help back in, on the owner's page")
            else:
                after = offer_recovery(after, holder.identity, code := new_secret())
                lines.append(f"{name}: /#/table/{table_id}/{code}")
        store.save([Change(before, replace(after, revision=before.revision + 1))])
    print("\n".join(lines))


def _name(seat: Seat, number: int) -> str:
    if seat.level:
        return f"computer, level {seat.level}"
    return printable(seat.name) or f"player {number + 1}"
