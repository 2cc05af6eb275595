"""The routes of the owner's page. Each takes his key in its body, or comes from his browser."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Request

from tavla.api.errors import ForbiddenError
from tavla.club.names import checked_name
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.news.bus import News, announce
from tavla.server.owner import schemas, store
from tavla.server.owner.access import AccessService
from tavla.server.players import keys
from tavla.server.players import store as players
from tavla.server.players.accounts.routes import AccountsDep
from tavla.server.players.accounts.schemas import KeyView
from tavla.server.players.ratings.recount import recount_all
from tavla.server.web.auth import sender_of
from tavla.server.web.dependencies import provided

Admit = Callable[[schemas.ByOwner], Awaitable[None]]
"""Refuses a sender without the owner's key or browser. An address never counts."""

# These are sent as messages, which may lie unread for a while.
_LINK_SECONDS = 24 * 3600
_INVITATION_SECONDS = 14 * 24 * 3600


async def _admission(request: Request, core: CoreDep, accounts: AccountsDep) -> Admit:
    async def admit(body: schemas.ByOwner) -> None:
        sender = sender_of(request)
        if body.key:
            await accounts.count_guess(sender, body.key, "owner")
        if not await read(core.database, store.is_owner, body.key, sender.device):
            raise ForbiddenError.of("not_owner")

    return admit


AdmitDep = Annotated[Admit, Depends(_admission)]
AccessDep = Annotated[AccessService, provided(AccessService)]

private_router = APIRouter(prefix="/api/owner")


@private_router.post("/browser")
async def admit_browser(
    body: schemas.ByOwner, request: Request, core: CoreDep, accounts: AccountsDep
) -> schemas.BrowserView:
    """Make a browser the owner's, if it has the unused key that `tavla` opened it with."""

    def work(connection: sa.Connection) -> schemas.BrowserView:
        found = keys.find(connection, body.key, "start")
        if found and not keys.has_expired(found, now := core.clock.date()):
            keys.use_up(connection, found)
            keys.set_owners_browser(connection, device, now)
        return {"is_owner": keys.is_owners_browser(connection, device)}

    device = (sender := sender_of(request)).identified()
    await accounts.count_guess(sender, body.key, "start")
    return await accounts.change(work)


@private_router.post("/access")
async def change_access(
    change: schemas.AccessChange, admit: AdmitDep, access: AccessDep
) -> schemas.AccessView:
    """Who can reach the server, after any changes."""
    await admit(change)
    return await access.change(change)


@private_router.post("/club")
async def change_club(
    change: schemas.ClubChange, admit: AdmitDep, core: CoreDep, accounts: AccountsDep
) -> schemas.ClubView:
    """The club, after any changes: it is opened or closed, or its invitations are withdrawn."""

    def work(connection: sa.Connection) -> schemas.ClubView:
        if change.by_invitation is not None:
            players.set_club_setting(connection, "by_invitation", change.by_invitation)
            announce(connection, News("account"), News("lobby"))
        if change.withdraw_invitations:
            keys.withdraw(connection, "invitation")
        return store.club(connection, core.clock.date())

    await admit(change)
    return await accounts.change(work)


@private_router.post("/invitation")
async def make_invitation(body: schemas.ByOwner, admit: AdmitDep, accounts: AccountsDep) -> KeyView:
    """An invitation for one new player."""
    await admit(body)
    return await accounts.new_key("invitation", _INVITATION_SECONDS, lambda _: None)


@private_router.post("/members")
async def list_members(
    body: schemas.Search, admit: AdmitDep, core: CoreDep
) -> list[schemas.MemberView]:
    """The players, the newest first."""
    await admit(body)
    return await read(core.database, store.members, body.search, body.limit)


@private_router.post("/member", status_code=HTTPStatus.NO_CONTENT)
async def change_member(
    change: schemas.MemberChange, admit: AdmitDep, accounts: AccountsDep
) -> None:
    """Rename, mark or bar a player, or undo that. Barring closes her sockets."""

    def work(connection: sa.Connection) -> None:
        player = players.player(connection, change.player)
        if change.barred is not None:
            players.change_player(connection, player.id, barred=change.barred)
        if change.bot is not None:
            players.change_player(connection, player.id, bot=change.bot, marked_by_owner=change.bot)
        if change.name is not None:
            players.rename(connection, player.id, checked_name(change.name))
        accounts.refresh(connection, player.id)

    await admit(change)
    await accounts.change(work)


@private_router.post("/link")
async def link_member(body: schemas.AboutMember, admit: AdmitDep, accounts: AccountsDep) -> KeyView:
    """A device link for a player who has lost her way in."""
    await admit(body)
    return await accounts.new_key(
        "link", _LINK_SECONDS, lambda c: players.player(c, body.player).id
    )


@private_router.post("/ratings")
async def recompute_ratings(
    body: schemas.ByOwner, admit: AdmitDep, core: CoreDep
) -> schemas.RecountView:
    """Count every rated match again."""
    await admit(body)
    return {"matches": await asyncio.to_thread(recount_all, core.database)}
