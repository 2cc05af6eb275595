"""The routes of a player's own affairs."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from tavla.api.credentials import new_secret
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.players import store
from tavla.server.players.accounts import schemas, views
from tavla.server.players.accounts.labels import device_label
from tavla.server.players.accounts.service import AccountService
from tavla.server.players.club import note_seen
from tavla.server.players.profiles.schemas import PlayerView
from tavla.server.players.profiles.views import player_view
from tavla.server.web.auth import COOKIE, keep_cookie, sender_of, token_of
from tavla.server.web.dependencies import VisitorDep, provided
from tavla.server.web.devices import identified


async def _label(request: Request) -> str:
    return device_label(request.headers.get("user-agent", ""))


AccountsDep = Annotated[AccountService, provided(AccountService)]
LabelDep = Annotated[str, Depends(_label)]

router = APIRouter(prefix="/api/v1/me")
private_router = APIRouter(prefix="/api")


@router.get("")
async def read_me(core: CoreDep, visitor: VisitorDep) -> PlayerView:
    """You, once you have chosen a name."""
    return player_view(await read(core.database, store.player, visitor.as_player()))


@router.put("")
async def choose_name(
    naming: schemas.Naming, accounts: AccountsDep, visitor: VisitorDep, label: LabelDep
) -> PlayerView:
    """Become a player, with the matches that you have; or change your name or picture."""
    return await accounts.choose_name(visitor, naming, label)


@router.delete("", status_code=HTTPStatus.NO_CONTENT)
async def delete_me(accounts: AccountsDep, request: Request) -> None:
    """Erase your name, keys and remarks, and give up all your seats, for good."""
    await accounts.delete(sender_of(request))


@router.get("/export")
async def export_me(accounts: AccountsDep, request: Request) -> Response:
    """Your profile, devices, remarks and the record of each match, as `tavla-player` JSON."""
    return Response(await accounts.export(sender_of(request)), media_type="application/json")


@router.post("/link")
async def make_device_link(
    accounts: AccountsDep, core: CoreDep, visitor: VisitorDep
) -> schemas.KeyView:
    """A code that adds one device, for a short while. An earlier code stops working."""
    seconds = core.settings.device_link_seconds
    return await accounts.new_key("link", seconds, lambda c: identified(c, visitor).as_player())


@router.post("/recovery")
async def make_recovery_key(accounts: AccountsDep, visitor: VisitorDep) -> schemas.KeyView:
    """A key that adds devices until you make another."""
    return await accounts.new_key("recovery", None, lambda c: identified(c, visitor).as_player())


@router.get("/devices")
async def list_devices(core: CoreDep, visitor: VisitorDep) -> schemas.DevicesView:
    """The tokens that act as you."""
    return await read(core.database, views.devices_view, visitor)


@router.post("/devices")
async def add_device(
    key: schemas.DeviceKey, accounts: AccountsDep, visitor: VisitorDep, label: LabelDep
) -> PlayerView:
    """Make the token that sends this a device of the player whose code or key it has."""
    return await accounts.add_device(visitor, key.code, label)


@router.delete("/devices/{device_id}", status_code=HTTPStatus.NO_CONTENT)
async def sign_out(device_id: str, accounts: AccountsDep, visitor: VisitorDep) -> None:
    """Sign a device out. Its sockets close, and its token is refused from then on."""
    await accounts.sign_out(visitor, device_id)


@private_router.post("/key-holder")
async def read_key_holder(
    key: schemas.DeviceKey, accounts: AccountsDep, visitor: VisitorDep
) -> schemas.KeyHolderView:
    """Whose device link or recovery key this is. It is not used up."""
    return await accounts.key_holder(visitor, key.code)


@private_router.post("/visitor")
async def arrive(request: Request, response: Response, core: CoreDep) -> schemas.ArrivalView:
    """Say who a browser is, and renew its token. One that was signed out gets a new one."""
    view = await read(core.database, views.arrival_view, sender := sender_of(request))
    if view["player"]:
        await note_seen(core, sender)
    kept = None if view["news"] == "signed_out" else token_of(request)
    keep_cookie(request, response, COOKIE, kept or new_secret())
    return view
