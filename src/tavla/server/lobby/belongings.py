"""What a change of an account does to its offers, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players
from tavla.server.lobby.store import offers as store
from tavla.server.players.belongings import Player


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Nothing: a visitor without a name has no offers."""


def refresh(connection: sa.Connection, player: Player) -> None:
    """End a barred player's offers, so that they do not come back with her."""
    if player.barred:
        store.hold_offers(connection)
        store.change(
            connection,
            _of(player) & (offers.c.state == "open"),
            state="ended",
            expires_at=offers.c.created_at,
        )


def erase(connection: sa.Connection, player: Player) -> None:
    """Delete the offers by and to a player."""
    store.hold_offers(connection)
    connection.execute(offers.delete().where(_of(player)))


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """The offers that a player has made, as far as they are still kept."""
    query = sa.select(offers, players.c.name).where(offers.c.maker_id == player.id)
    query = query.outerjoin(players, players.c.id == offers.c.opponent_id)
    rows = connection.execute(query.order_by(offers.c.created_at))
    return {
        "offers": [
            {"created_at": row.created_at, "opponent": row.name, **store.terms_of(row)}
            for row in rows
        ]
    }


def _of(player: Player) -> sa.ColumnElement[bool]:
    return sa.or_(offers.c.maker_id == player.id, offers.c.opponent_id == player.id)
