"""The routes of the owner's page. Each takes his key in its body, or comes from his browser."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from tavla.server.core import CoreDep
from tavla.server.owner import schemas, store
from tavla.server.owner.access import AccessService
from tavla.server.owner.service import OwnerService
from tavla.server.players.accounts.routes import AccountsDep
from tavla.server.players.accounts.schemas import KeyView
from tavla.server.players.ratings.recount import recount_all
from tavla.server.web.auth import sender_of
from tavla.server.web.dependencies import provided


async def _service(core: CoreDep, accounts: AccountsDep) -> OwnerService:
    return OwnerService(core, accounts)


OwnerDep = Annotated[OwnerService, Depends(_service)]

private_router = APIRouter(prefix="/api/owner")


@private_router.post("/browser")
async def admit_browser(
    body: schemas.ByOwner, request: Request, owner: OwnerDep
) -> schemas.BrowserView:
    """Use up the key with which `tavla` opened this browser."""
    return {"is_owner": await owner.admit_browser(sender_of(request), body.key)}


@private_router.post("/access")
async def change_access(
    change: schemas.AccessChange,
    request: Request,
    owner: OwnerDep,
    access: Annotated[AccessService, provided(AccessService)],
) -> schemas.AccessView:
    """Who can reach the server, after any changes."""
    await owner.admit(sender_of(request), change.key)
    return await access.change(change)


@private_router.post("/club")
async def change_club(
    change: schemas.ClubChange, request: Request, owner: OwnerDep
) -> schemas.ClubView:
    """The club, after any changes."""
    await owner.admit(sender_of(request), change.key)
    return await owner.change_club(change)


@private_router.post("/invitation")
async def make_invitation(body: schemas.ByOwner, request: Request, owner: OwnerDep) -> KeyView:
    """An invitation for one new player."""
    await owner.admit(sender_of(request), body.key)
    return await owner.invite()


@private_router.post("/members")
async def list_members(
    body: schemas.MemberSearch, request: Request, owner: OwnerDep, core: CoreDep
) -> list[schemas.MemberView]:
    """The players, the newest first."""
    await owner.admit(sender_of(request), body.key)
    return await asyncio.to_thread(store.members, core.database, body.search, body.limit)


@private_router.post("/member", status_code=HTTPStatus.NO_CONTENT)
async def change_member(change: schemas.MemberChange, request: Request, owner: OwnerDep) -> None:
    """Rename a player, bar her or let her back in."""
    await owner.admit(sender_of(request), change.key)
    await owner.change_member(change)


@private_router.post("/link")
async def link_member(body: schemas.AboutMember, request: Request, owner: OwnerDep) -> KeyView:
    """A device link for a player."""
    await owner.admit(sender_of(request), body.key)
    return await owner.link(body.player)


@private_router.post("/ratings")
async def recompute_ratings(
    body: schemas.ByOwner, request: Request, owner: OwnerDep, core: CoreDep
) -> schemas.RecountView:
    """Count every rated match again."""
    await owner.admit(sender_of(request), body.key)
    return {"matches": await asyncio.to_thread(recount_all, core.database)}
