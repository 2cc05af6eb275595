"""Follows the tables of online pairings, and fills in their results.

It reads only what is stored, so it misses nothing across a kill, and any process may do it.
"""

import asyncio
import contextlib
import functools
from typing import Any

import sqlalchemy as sa

from tavla.club.tournament import changes
from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS
from tavla.server.core import Core
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.tournaments import pairings
from tavla.server.db.transactions import snapshot
from tavla.server.tables.registry import TableRegistry
from tavla.server.tournaments.results import entry_for
from tavla.server.tournaments.schemas import LogEntry
from tavla.server.tournaments.service import TournamentService
from tavla.server.tournaments.state import TournamentState

_POLL_SECONDS = 1


def _open_tables() -> sa.Select[Any]:
    query = sa.select(*pairings.c["tournament_id", "id", "table_id", "table_score", "deadline"])
    query = query.add_columns(*tables.c["length", "score_0", "score_1", "sequence"])
    is_timed = tables.c.clock_reserve.is_not(None) & tables.c.clock_started
    query = query.add_columns((is_timed & tables.c.awaited.in_(PLAYERS)).label("clock_runs"))
    query = query.outerjoin_from(pairings, tables, tables.c.id == pairings.c.table_id)
    for number in PLAYERS:
        seat = seats.alias()
        query = query.outerjoin(seat, (seat.c.table_id == tables.c.id) & (seat.c.seat == number))
        has_sat, is_gone = seat.c.seed.is_not(None), seat.c.gone
        query = query.add_columns(has_sat.label(f"sat_{number}"), is_gone.label(f"gone_{number}"))
    return query.where(pairings.c.outcome.is_(None), pairings.c.table_id > "")


_OPEN_TABLES = _open_tables()


async def follow_tables(core: Core, registry: TableRegistry, service: TournamentService) -> None:
    """Go on until cancelled."""

    def follow() -> list[str]:
        with snapshot(core.database) as connection:
            found = connection.execute(_OPEN_TABLES).all()
        for row in found:
            if _has_news(row, now := core.clock.date()):
                with contextlib.suppress(TavlaError):  # a failure of the database is logged
                    service.change(row.tournament_id, None, functools.partial(_follow, row, now))
        return [row.table_id for row in found if row.clock_runs]

    while True:
        await core.clock.sleep(_POLL_SECONDS)
        with contextlib.suppress(TavlaError):
            for table_id in await asyncio.to_thread(follow):
                if table_id not in registry.loaded:  # a clock runs only at a loaded table
                    await registry.get(table_id, None)


def _score(row: sa.Row[Any]) -> tuple[int, int] | None:
    return (row.score_0, row.score_1) if row.sat_0 and row.sat_1 else None


def _is_dropped(row: sa.Row[Any]) -> bool:
    """Whether the table was given up before its first throw, or is deleted."""
    return row.length is None or (not row.sequence and (row.gone_0 or row.gone_1))


def _is_overdue(row: sa.Row[Any], now: float) -> bool:
    return row.deadline is not None and now >= row.deadline and row.sat_0 != row.sat_1


def _has_news(row: sa.Row[Any], now: float) -> bool:
    known = row.table_score and tuple(row.table_score)
    return _is_dropped(row) or _is_overdue(row, now) or _score(row) != known


def _follow(row: sa.Row[Any], now: float, state: TournamentState) -> LogEntry | None:
    tournament, pairing, score = state.tournament, state.pairing(row.id), _score(row)
    if pairing.outcome or (pairing.table_id, pairing.deadline) != (row.table_id, row.deadline):
        return None
    if score and max(score) >= row.length:
        changes.set_score(tournament, pairing._replace(table_score=None), score)
        return entry_for(state, "online", pairing)
    # Where boards are usual, opening a table must not win a match that is played on one.
    if tournament.terms.online and _is_overdue(row, now):
        changes.set_walkover(tournament, pairing, int(row.sat_1))
        return entry_for(state, "deadline", pairing)
    if _is_dropped(row):
        changes.set_table(tournament, pairing, None)
        return entry_for(state, "table_dropped", pairing)
    changes.set_table(tournament, pairing, pairing.table_id, score)
    return None
