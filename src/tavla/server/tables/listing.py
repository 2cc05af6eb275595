"""The database queries over many tables: lists of matches, and results by opponent."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from tavla.server.db.schema import events, named_seats, seats, tables
from tavla.server.db.schema.people import players
from tavla.server.db.transactions import snapshot
from tavla.server.players.blocks.store import IS_UNWANTED_REMATCH
from tavla.server.tables import rows
from tavla.table.ladder import Finished, ladder_view, recent_wins
from tavla.table.schemas import LadderView, OpponentView, TurnsView
from tavla.table.state import Summary, TableState, is_shared_screen
from tavla.table.views import summary_view

_TABLES_PER_READ = 500
_FINISHED = (tables.c.score_0 >= tables.c.length) | (tables.c.score_1 >= tables.c.length)
# A table that its tournament has dropped before the first throw waits for nobody.
_IS_HIDDEN = IS_UNWANTED_REMATCH | (tables.c.dropped & (tables.c.sequence == 0))
_CLOCK_RUNS = (
    tables.c.clock_reserve.is_not(None) & tables.c.clock_started & (tables.c.awaited != rows.EITHER)
)


def summaries(
    database: sa.Engine,
    identity: bytes | None,
    *,
    finished: bool | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[Summary]:
    """A visitor's tables, or with None everyone's; the most recently played first.

    They are read a few at a time, so a slow caller keeps no transaction open.
    """
    query = sa.select(tables.c.id).order_by(tables.c.updated_at.desc(), tables.c.id)
    if identity is not None:
        query = query.where(_is_held_by(identity, ~_IS_HIDDEN))
    if finished is not None:
        query = query.where(_FINISHED if finished else ~_FINISHED)
    with snapshot(database) as connection:
        ids = connection.scalars(query.limit(limit).offset(offset)).all()
    for first in range(0, len(ids), _TABLES_PER_READ):
        with snapshot(database) as connection:
            found = list(_summaries_of(connection, ids[first : first + _TABLES_PER_READ]))
        yield from found


def turns(connection: sa.Connection, identity: bytes) -> TurnsView:
    """A visitor's unfinished matches with people: which await her, and where a clock runs."""
    any_seat = seats.alias()
    query = (
        sa.select(tables.c.id, tables.c.awaited, seats.c.seat, _CLOCK_RUNS.label("runs"))
        .join_from(seats, tables)
        .where(seats.c.identity == identity, ~_FINISHED, ~_IS_HIDDEN)
        .where(sa.exists().where(any_seat.c.table_id == tables.c.id, any_seat.c.invite))
        .order_by(tables.c.updated_at.desc(), tables.c.id)
    )
    found = connection.execute(query).all()
    ids = [row.id for row in found if row.awaited in (rows.EITHER, row.seat)][:_TABLES_PER_READ]
    views = [summary_view(one, identity) for one in _summaries_of(connection, ids)] if ids else []
    return {
        "yours": [view for view in views if view["your_turn"]],
        "under_way": len(found),
        "running": [row.id for row in found if row.runs],
    }


def slow_matches(connection: sa.Connection, identity: bytes) -> list[Summary]:
    """A visitor's latest slow matches under way, in which somebody else has the other seat."""
    own, other = seats.alias(), seats.alias()
    query = sa.select(tables.c.id).select_from(_facing(own, other))
    query = query.where(own.c.identity == identity, other.c.identity != identity)
    query = query.where(_is_held_by(identity, ~_IS_HIDDEN))
    query = query.where(tables.c.slow, ~_FINISHED).order_by(tables.c.updated_at.desc())
    return list(_summaries_of(connection, connection.scalars(query.limit(_TABLES_PER_READ)).all()))


def results(connection: sa.Connection, identity: bytes) -> list[OpponentView]:
    """A visitor's finished matches, counted by opponent. Of two own seats, the first counts."""
    own, other = seats.alias(), seats.alias()
    both = other.c.identity.is_not_distinct_from(own.c.identity)
    matches = (
        sa.select(
            other.c.level,
            sa.case(
                (both, other.c.name), else_=sa.func.coalesce(players.c.name, other.c.name, "")
            ).label("name"),
            sa.case((both, own.c.name)).label("first_name"),
            (players.c.id.is_not(None) & players.c.name.is_(None)).label("deleted"),
            players.c.bot.is_(True).label("bot"),
            _person_at(other).label("person"),
            _is_won_by(own).label("won"),
            tables.c.assisted,
        )
        .select_from(_facing(own, other).outerjoin(players, players.c.id == other.c.player_id))
        .where(own.c.identity == identity, _FINISHED, (own.c.seat == 0) | ~both)
        .subquery()
    )
    shown = matches.c["level", "name", "first_name", "deleted", "bot"]
    opponent = *shown, matches.c.person
    query = sa.select(
        *shown,
        sa.func.count().filter(matches.c.won).label("won"),
        sa.func.count().filter(~matches.c.won).label("lost"),
        sa.func.count().filter(matches.c.assisted).label("assisted"),
    ).group_by(*opponent)
    found = connection.execute(query.order_by(*(column.nulls_last() for column in opponent)))
    return [OpponentView(**row) for row in found.mappings()]  # type: ignore[typeddict-item]


def ladder(connection: sa.Connection, identity: bytes) -> LadderView:
    """A visitor's record at each level, and whether she is ready for the next."""
    own, other = seats.alias(), seats.alias()
    query = (
        sa.select(tables.c.id, other.c.level, _is_won_by(own), tables.c.dice_source == "typed")
        .add_columns(tables.c.start_position, tables.c.start_score)
        .select_from(_facing(own, other))
        .where(own.c.identity == identity, other.c.level.is_not(None), _FINISHED)
        .order_by(tables.c.updated_at.desc(), tables.c.id)
    )
    matches = [Finished(*row) for row in connection.execute(query)]
    taken_back = sa.select(events.c.table_id).where(
        events.c.table_id.in_(recent_wins(matches)), events.c.kind == "taken_back"
    )
    return ladder_view(matches, set(connection.scalars(taken_back)))


def tally(connection: sa.Connection, state: TableState, seat: int) -> tuple[int, int]:
    """The matches that each seat has won against the other, of those that `seat`'s holder has."""
    own, other = seats.alias(), seats.alias()
    identity, rival = state.holders[seat].identity, state.setup.seats[1 - seat]
    same_rival: sa.ColumnElement[bool]
    if rival.level:
        same_rival = other.c.level == rival.level
    elif is_shared_screen(state.setup):  # only the names tell people apart
        same_rival = (other.c.identity == identity) & (other.c.name == rival.name)
        same_rival &= own.c.name == state.setup.seats[seat].name
        same_rival &= (own.c.seat == 0) | (own.c.name != rival.name)
    else:
        person = sa.select(_person_at(seats)).filter_by(table_id=state.id, seat=1 - seat)
        same_rival = (_person_at(other) == person.scalar_subquery()) | (tables.c.id == state.id)
    won = _is_won_by(own)
    query = sa.select(sa.func.count().filter(won), sa.func.count().filter(~won))
    query = query.select_from(_facing(own, other))
    wins, losses = connection.execute(
        query.where(own.c.identity == identity, _FINISHED, same_rival)
    ).one()
    return (losses, wins) if seat else (wins, losses)


def without_help(connection: sa.Connection, identity: bytes, limit: int) -> list[tuple[str, int]]:
    """The ID and revision of a visitor's latest matches that are under way and allow no help."""
    any_seat = sa.exists().where(seats.c.table_id == tables.c.id)
    query = (
        sa.select(tables.c.id, tables.c.revision)
        .where(_is_held_by(identity), ~_FINISHED, ~tables.c.teaching)
        .where(any_seat.where(seats.c.invite), ~any_seat.where(seats.c.seed.is_(None)))
        .order_by(tables.c.updated_at.desc())
    )
    return [(row.id, row.revision) for row in connection.execute(query.limit(limit))]


def _facing(own: sa.FromClause, other: sa.FromClause) -> sa.Join:
    """Each seat with its table and the other seat there."""
    opposite = (other.c.table_id == own.c.table_id) & (other.c.seat != own.c.seat)
    return own.join(tables, tables.c.id == own.c.table_id).join(other, opposite)


def _is_won_by(seat: sa.FromClause) -> sa.ColumnElement[bool]:
    return (seat.c.seat == 0) == (tables.c.score_0 > tables.c.score_1)


def _person_at(seat: sa.FromClause) -> sa.ColumnElement[bytes]:
    """What tells people apart, also at a seat that was given up: a player's ID, or an identity."""
    player = sa.cast(seat.c.player_id, sa.LargeBinary)
    return sa.func.coalesce(player, seat.c.identity, seat.c.left_by)


def _is_held_by(identity: bytes, *also: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    return tables.c.id.in_(sa.select(seats.c.table_id).filter_by(identity=identity).where(*also))


def _summaries_of(connection: sa.Connection, ids: Sequence[str]) -> Iterator[Summary]:
    seat_rows = defaultdict(list)
    query = named_seats.select().where(named_seats.c.table_id.in_(ids)).order_by("seat")
    for seat in connection.execute(query).mappings():
        seat_rows[seat["table_id"]].append(seat)
    query = tables.select().where(tables.c.id.in_(ids))
    table_rows = {row["id"]: row for row in connection.execute(query).mappings()}
    for table_id in filter(table_rows.__contains__, ids):  # one may have been deleted meanwhile
        with contextlib.suppress(ValueError):  # one damaged match must not hide the others
            yield rows.read_summary(table_rows[table_id], seat_rows[table_id])
