"""Who may see the club, when she was last here, and whether she is still who she was."""

import contextlib

import sqlalchemy as sa
from fastapi import Depends

from tavla.api.errors import ConflictError, ForbiddenError, StoreError
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read, write
from tavla.server.players import keys, store
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import VisitorDep
from tavla.server.web.devices import identified


def is_stranger(connection: sa.Connection, visitor: Visitor) -> bool:
    """Whether the club is by invitation, and the visitor is neither a player nor its owner."""
    return (
        visitor.player_id is None
        and store.is_by_invitation(connection)
        and not keys.is_owners_browser(connection, visitor.device)
    )


async def refuse_stranger(core: CoreDep, visitor: VisitorDep) -> None:
    """Refuse a stranger. She sees only the tables and tournaments that she has a link to."""
    if visitor.player_id is None and await read(core.database, is_stranger, visitor):
        raise ForbiddenError.of("members_only")


MEMBERS_ONLY = Depends(refuse_stranger)
"""For the `dependencies` of a route that lists the club's players, tables or tournaments."""


async def note_seen(core: CoreDep, sender: Visitor) -> None:
    """Store that a player's device is here. A full disk must not keep her out."""
    now = core.clock.date()
    with contextlib.suppress(StoreError):
        await write(core.database, lambda c: store.change_device(c, sender.device, seen_at=now))


def confirm_sender(connection: sa.Connection, visitor: Visitor | None) -> None:
    """Refuse a sender whose device has been linked, signed out, barred or deleted meanwhile.

    No account changes until the transaction ends. Call this before taking any other lock.
    A change by the owner, or by the server itself, has no sender.
    """
    store.hold_accounts(connection)
    if visitor and identified(connection, visitor) != visitor:
        raise ConflictError.of("account_changed")
