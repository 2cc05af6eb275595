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


class Devices:
    """It asks the database each time, so a sign-out holds at once in every process."""

    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    async def identify(self, sender: Visitor) -> Visitor:
        """The sender with her player's ID and identity, if she is one."""
        if sender.device is None:
            return sender
        return await read(self._database, lambda connection: identified(connection, sender))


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
