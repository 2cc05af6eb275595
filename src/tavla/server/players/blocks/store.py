"""The queries of blocks."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import ConflictError
from tavla.rules.errors import TavlaError
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.people import blocks, players
from tavla.server.news.bus import News, announce
from tavla.server.players.store import player

PlayerId = str | sa.ColumnElement[str]

MAX_BLOCKS = 1000  # for each player


def has_blocked(player_id: PlayerId, other_id: PlayerId) -> sa.ColumnElement[bool]:
    """The condition that the first player has blocked the second."""
    return sa.exists().where(blocks.c.player_id == player_id, blocks.c.blocked_id == other_id)


def are_kept_apart(one: PlayerId, other: PlayerId) -> sa.ColumnElement[bool]:
    """The condition that either of two players has blocked the other."""
    return has_blocked(one, other) | has_blocked(other, one)


def has_blocked_opponent(seat: sa.FromClause) -> sa.ColumnElement[bool]:
    """The condition that the player in a row of `seats` has blocked the one in the other seat."""
    other = seats.alias()
    return (
        sa.exists()
        .where(other.c.table_id == seat.c.table_id, other.c.seat != seat.c.seat)
        .where(blocks.c.player_id == seat.c.player_id, blocks.c.blocked_id == other.c.player_id)
        .correlate_except(other, blocks)
    )


def _is_unwanted_rematch() -> sa.ColumnElement[bool]:
    table = tables.alias()
    is_rematch = sa.exists().where(table.c.id == seats.c.table_id, table.c.first_match.is_not(None))
    return seats.c.seed.is_(None) & has_blocked_opponent(seats) & is_rematch.correlate_except(table)


IS_UNWANTED_REMATCH = _is_unwanted_rematch()
"""The condition that a row of `seats` waits for a player at a rematch with one she has blocked.

Her lists leave such a table out. To him it is a rematch like any other that gets no answer.
"""


def blocked_by(connection: sa.Connection, player_id: str) -> Sequence[sa.Row[Any]]:
    """The rows of the players whom one has blocked, by name."""
    query = players.select().join(blocks, blocks.c.blocked_id == players.c.id)
    query = query.where(blocks.c.player_id == player_id, players.c.name.is_not(None))
    return connection.execute(query.order_by(players.c.search_key, players.c.id)).all()


def block(connection: sa.Connection, player_id: str, other_id: str) -> None:
    """Have a player block another, unless she has. The caller holds the accounts' lock alone."""
    if player(connection, other_id).id == player_id:
        raise TavlaError.of("block_self")
    blocked = [row.id for row in blocked_by(connection, player_id)]
    if other_id in blocked:
        return
    if len(blocked) >= MAX_BLOCKS:
        raise ConflictError.of("block_limit", most=MAX_BLOCKS)
    connection.execute(blocks.insert(), {"player_id": player_id, "blocked_id": other_id})
    _announce_change(connection, player_id)


def unblock(connection: sa.Connection, player_id: str, other_id: str) -> None:
    """End a player's block of another, if she has one."""
    hers = blocks.delete().filter_by(player_id=player_id, blocked_id=other_id)
    if connection.execute(hers).rowcount:
        _announce_change(connection, player_id)


def tell_blockers(connection: sa.Connection, blocked_id: str) -> None:
    """Have all who have blocked a player read their lists again."""
    theirs = sa.select(players.c.identity).where(has_blocked(players.c.id, blocked_id))
    announce(connection, *(News("blocks", one.hex()) for one in connection.scalars(theirs)))


def erase_blocks(connection: sa.Connection, player_id: str) -> None:
    """Delete a player's blocks, and those of her."""
    either = (blocks.c.player_id == player_id) | (blocks.c.blocked_id == player_id)
    connection.execute(blocks.delete().where(either))


def _announce_change(connection: sa.Connection, player_id: str) -> None:
    """Her offers and her matches may differ too. Nothing is addressed to the other player."""
    hers = player(connection, player_id).identity.hex()
    announce(connection, News("blocks", hers), News("turns", hers), News("lobby"))
