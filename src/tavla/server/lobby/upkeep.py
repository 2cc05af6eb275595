"""Calls off the tables to which a player has not come, and ends challenges that a block stops."""

import sqlalchemy as sa

from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.schema.lobby import offers
from tavla.server.db.transactions import read, write
from tavla.server.lobby.store import offers as store
from tavla.server.lobby.store import quick
from tavla.server.lobby.store.conditions import IS_BLOCKED, is_pending
from tavla.server.players.store import hold_accounts


async def keep_tidying(core: Core) -> None:
    """Run until cancelled. Any process may do the work, also for one that was killed."""

    async def tidy() -> float | None:
        due = await read(core.database, _next_due, now := core.clock.date())
        if due is not None and due <= now:
            await write(core.database, _tidy, now)
        return None if due is None else due - core.clock.date()

    with core.bus.waking("lobby", "account") as news:
        await repeat(tidy, core.clock, news)


def _next_due(connection: sa.Connection, now: float) -> float | None:
    blocked = sa.select(offers.c.id).where(is_pending(now), IS_BLOCKED)
    return now if connection.scalar(blocked.limit(1)) else quick.next_due(connection)


def _tidy(connection: sa.Connection, now: float) -> None:
    hold_accounts(connection)
    store.hold_offers(connection)
    # A block hides such a challenge at once. Lifting the block must not bring it back.
    store.end(connection, now, is_pending(now) & IS_BLOCKED)
    quick.call_off_missed(connection, now)
