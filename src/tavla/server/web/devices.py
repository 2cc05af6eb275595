"""Looks up the player to whom a token belongs."""

import sqlalchemy as sa

from tavla.api.errors import ForbiddenError, NoTokenError
from tavla.server.db.schema.people import devices, players
from tavla.server.db.transactions import read
from tavla.server.web.auth import Visitor

_PLAYER_OF = (
    sa.select(players.c.id, players.c.identity, players.c.barred, devices.c.signed_out)
    .join_from(devices, players)
    .where(devices.c.token_hash == sa.bindparam("device"))
)


async def identify(database: sa.Engine, sender: Visitor) -> Visitor:
    """Who a sender is. The database is asked each time, so a sign-out holds in every process."""
    return await read(database, identified, sender) if sender.device else sender


def identified(connection: sa.Connection, sender: Visitor, *, even_barred: bool = False) -> Visitor:
    """Who a sender's device is now. One that is signed out or barred is refused."""
    row = connection.execute(_PLAYER_OF, {"device": sender.device}).first()
    if row is None:
        return sender._replace(identity=sender.device, player_id=None)
    if row.signed_out:
        raise NoTokenError.of("signed_out")
    if row.barred and not even_barred:
        raise ForbiddenError.of("barred")
    return sender._replace(identity=row.identity, player_id=row.id)
