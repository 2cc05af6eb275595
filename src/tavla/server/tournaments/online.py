"""Follows the tables of online pairings, and fills in their results.

News only wakes it. It acts on what is stored, so it misses nothing across a kill, and any process
may do it.
"""

import functools
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import DamagedTableError, TemporaryError
from tavla.club.tournament import changes
from tavla.rules.errors import TavlaError
from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.news.bus import News
from tavla.server.tables.registry import TableRegistry
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.results import entry_for
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.service import TournamentService
from tavla.server.tournaments.store.tables import open_tables


async def follow_tables(core: Core, registry: TableRegistry, service: TournamentService) -> None:
    """Go on until cancelled."""
    timed = set[str | None]()

    def hear_of_move(move: News) -> None:
        if move.id in timed and move.id not in registry.loaded:  # its clock may have started
            news.set()

    async def follow() -> float | None:
        found, now = await read(core.database, open_tables), core.clock.date()
        timed.clear()
        timed.update(row.table_id for row in found if row.is_timed)
        for row in found:
            try:
                if _has_news(row, now):
                    update = functools.partial(_follow, row, now)
                    await service.change(row.tournament_id, None, update)
                if row.clock_runs and row.table_id not in registry.loaded:
                    await registry.get(row.table_id, None)  # a clock runs only at a loaded table
            except TavlaError as error:  # what lasts must not keep the other tables waiting
                if isinstance(error, TemporaryError) and not isinstance(error, DamagedTableError):
                    raise
        deadlines = [row.deadline for row in found if row.deadline and row.deadline > now]
        return min(deadlines) - core.clock.date() if deadlines else None

    with (
        core.bus.waking("score", "tournament") as news,
        core.bus.listening("table", None, hear_of_move),
    ):
        await repeat(follow, core.clock, news)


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


def _follow(row: sa.Row[Any], now: float, change: Change) -> LogEntry | None:
    if (state := change.state).void:
        return None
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
