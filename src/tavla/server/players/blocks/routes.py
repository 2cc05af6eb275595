"""The routes of a player's own blocks."""

from collections.abc import Callable

import sqlalchemy as sa
from fastapi import APIRouter

from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.players.accounts.routes import AccountsDep
from tavla.server.players.accounts.service import AccountService
from tavla.server.players.blocks import store
from tavla.server.players.profiles.schemas import PlayerView
from tavla.server.players.profiles.views import player_view
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import VisitorDep
from tavla.server.web.devices import identified

private_router = APIRouter(prefix="/api/blocks")


@private_router.get("")
async def list_blocked(core: CoreDep, visitor: VisitorDep) -> list[PlayerView]:
    """The players whom you have blocked, by name."""
    return await read(core.database, _blocked, visitor.as_player())


@private_router.put("/{player_id}")
async def block(player_id: str, accounts: AccountsDep, visitor: VisitorDep) -> list[PlayerView]:
    """Block a player, who is not told. Gives your list."""
    return await _change(accounts, visitor, store.block, player_id)


@private_router.delete("/{player_id}")
async def unblock(player_id: str, accounts: AccountsDep, visitor: VisitorDep) -> list[PlayerView]:
    """Unblock a player. Gives your list."""
    return await _change(accounts, visitor, store.unblock, player_id)


async def _change(
    accounts: AccountService,
    visitor: Visitor,
    change: Callable[[sa.Connection, str, str], None],
    other_id: str,
) -> list[PlayerView]:
    """As a change of her account, so that neither player is deleted meanwhile."""
    visitor.as_player()  # refused before the lock is taken

    def work(connection: sa.Connection) -> list[PlayerView]:
        change(connection, own_id := identified(connection, visitor).as_player(), other_id)
        return _blocked(connection, own_id)

    return await accounts.change(work)


def _blocked(connection: sa.Connection, player_id: str) -> list[PlayerView]:
    return [player_view(row) for row in store.blocked_by(connection, player_id)]
