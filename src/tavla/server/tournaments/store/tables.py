"""The online tables of tournaments. Each is rated itself, whatever becomes of its pairing."""

import functools
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from tavla.club.tournament.model import Pairing
from tavla.rules.state import PLAYERS
from tavla.server.db.schema import results, seats, tables
from tavla.server.db.schema.tournaments import pairings, tournament_tables
from tavla.server.players.ratings import store as ratings
from tavla.server.tables.store import change_tables
from tavla.server.tournaments.state import TournamentState


def open_tables(connection: sa.Connection) -> Sequence[sa.Row[Any]]:
    """Each open pairing that has a table, with that table's score and who has sat down at it."""
    return connection.execute(_open_tables()).all()


def count_of_rated(connection: sa.Connection, tournament_id: str) -> int:
    """How many rated matches have ended at a tournament's tables."""
    theirs = results.c.rated & results.c.table_id.in_(_rated_tables(tournament_id))
    return connection.scalars(sa.select(sa.func.count()).where(theirs)).one()


def save(connection: sa.Connection, before: TournamentState, after: TournamentState) -> None:
    """Note new tables, and tell the others whether they count. The ratings are locked last."""
    old, new = before.tournament.pairings, after.tournament.pairings
    is_all = (before.void, before.deleted) != (after.void, after.deleted)
    keys = new.keys() if is_all else new.changed
    were, are = ([one[key] for key in keys if key in one] for one in (old, new))
    known = {pairing.table_id for pairing in were}
    for pairing in (p for p in are if p.table_id and p.table_id not in known):
        row = {"tournament_id": after.id, "id": pairing.table_id, "rated": after.is_rated(pairing)}
        connection.execute(tournament_tables.insert(), row)
    counted, counting = _counting(before, were), _counting(after, are)
    _change(connection, counted - counting, dropped=True)
    _change(connection, (counting - counted) & known, dropped=False)
    if before.void != after.void:
        rated = connection.scalars(_rated_tables(after.id)).all()
        _change(connection, rated, rated=not after.void)
        ratings.set_rated(connection, rated, rated=not after.void)


def _counting(state: TournamentState, some: Iterable[Pairing]) -> set[str]:
    """A finished table is not dropped by a deletion, since its match was played to the end."""
    outcomes = () if state.void else ("played",) if state.deleted else ("played", None)
    return {p.table_id for p in some if p.table_id and p.outcome in outcomes}


def _change(connection: sa.Connection, table_ids: Collection[str], **columns: bool) -> None:
    if table_ids:
        change_tables(connection, tables.c.id.in_(table_ids), **columns)


def _rated_tables(tournament_id: str) -> sa.Select[Any]:
    return sa.select(tournament_tables.c.id).filter_by(tournament_id=tournament_id, rated=True)


@functools.cache
def _open_tables() -> sa.Select[Any]:
    query = sa.select(*pairings.c["tournament_id", "id", "table_id", "table_score", "deadline"])
    query = query.add_columns(*tables.c["length", "score_0", "score_1", "sequence"])
    is_timed = tables.c.clock_reserve.is_not(None)
    runs = is_timed & tables.c.clock_started & tables.c.awaited.in_(PLAYERS)
    query = query.add_columns(is_timed.label("is_timed"), runs.label("clock_runs"))
    query = query.outerjoin_from(pairings, tables, tables.c.id == pairings.c.table_id)
    for number in PLAYERS:
        seat = seats.alias()
        query = query.outerjoin(seat, (seat.c.table_id == tables.c.id) & (seat.c.seat == number))
        has_sat, is_gone = seat.c.seed.is_not(None), seat.c.gone
        query = query.add_columns(has_sat.label(f"sat_{number}"), is_gone.label(f"gone_{number}"))
    is_open = pairings.c.outcome.is_(None) & (pairings.c.table_id > "")
    return query.where(is_open, tables.c.dropped.is_not(True))
