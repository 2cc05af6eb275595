"""Counts the results from a corrected one on again, in pieces between which the tables go on.

The order for a recount is stored with the correction, and is removed with the last piece. So a kill
loses nothing, and several processes may work on one recount: they store the same values.
"""

import asyncio
import itertools
import time
from collections.abc import Iterator

import sqlalchemy as sa

from tavla.club.rating import Standing
from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.players.ratings import store

PIECE = 50
"""The most results, or players, that one transaction stores."""

_PAUSE_SECONDS = 0.01  # SQLite has no queue: a waiting writer tries again after 1, 2, 5 and 10 ms


async def keep_recounting(core: Core) -> None:
    """Carry out each recount that is ordered, or was left unfinished, until cancelled."""
    with core.bus.waking("recount") as ordered:
        await repeat(lambda: recount(core.database), core.clock, ordered)


async def recount(database: sa.Engine, most_pieces: int | None = None) -> None:
    """Carry out the ordered recounts, or only so many pieces of them."""
    steps = itertools.islice(pieces(database), most_pieces)
    while await asyncio.to_thread(next, steps, False):  # noqa: ASYNC110
        await asyncio.sleep(_PAUSE_SECONDS)


def recount_all(database: sa.Engine) -> int:
    """Count every rated result again, and return how many there are. This blocks."""
    with transaction(database) as connection:
        store.order_full_recount(connection)
    for _ in pieces(database):
        time.sleep(_PAUSE_SECONDS)
    with snapshot(database) as connection:
        return store.count_of_results(connection)


def pieces(database: sa.Engine) -> Iterator[bool]:
    """Store a piece at each step, until no recount is ordered. A new order makes it start again."""
    started_for: dict[str, int] = {}
    while True:
        with snapshot(database) as connection:
            if not (orders := store.ordered_recounts(connection)):
                return
            if orders != started_for:
                started_for, first = orders, min(orders.values())
                done, unsaved = first - 1, store.players_to_recount(connection)
                standings: dict[str, Standing] = {}
            last = store.last_number(connection)
            found = store.numbered(connection, range(done + 1, done + 1 + PIECE))
            done = min(done + PIECE, last)
            unsaved |= (met := store.players_in(found))
            due = list(itertools.islice(unsaved, PIECE)) if done == last else []
            for player_id in met.union(due).difference(standings):
                standings[player_id] = store.standing_before(connection, player_id, first)
        history = store.history_of(found, standings)
        with transaction(database) as connection:
            store.lock_ratings(connection)
            if store.ordered_recounts(connection) != orders:
                continue
            is_last = store.last_number(connection) == done  # unless a match has just ended
            store.save(connection, history, {one: standings[one] for one in due if is_last})
            if is_last:
                unsaved.difference_update(due)
                if not unsaved:
                    store.end_recounts(connection)
                    return
        yield True
