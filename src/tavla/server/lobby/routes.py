"""The routes of the lobby, and its WebSocket."""

from http import HTTPStatus

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from tavla.server.core import CoreDep
from tavla.server.db.transactions import read, write
from tavla.server.lobby import schemas, views
from tavla.server.lobby.offer_views import offer_view
from tavla.server.lobby.service import LobbyDep
from tavla.server.lobby.store import offers as store
from tavla.server.news.sockets import SocketsDep
from tavla.server.players.club import MEMBERS_ONLY
from tavla.server.web.dependencies import VisitorDep
from tavla.table.schemas import Ping, TableView

router = APIRouter(prefix="/api/v1/lobby")

_PING = TypeAdapter(Ping)


@router.get("", dependencies=[MEMBERS_ONLY])
async def read_lobby(core: CoreDep, visitor: VisitorDep) -> schemas.LobbyView:
    """Who is here, the open offers, the tables to watch, and your own offers and challenges."""
    return await read(core.database, views.whole, core.clock.date(), visitor)


@router.post("/offers", status_code=HTTPStatus.CREATED)
async def make_offer(
    offer: schemas.NewOffer, lobby: LobbyDep, visitor: VisitorDep
) -> schemas.MatchOfferView:
    """Offer a match. You need a name."""
    return await lobby.make_offer(offer, visitor)


@router.get("/offers/{offer_id}", dependencies=[MEMBERS_ONLY])
async def read_offer(offer_id: str, core: CoreDep, visitor: VisitorDep) -> schemas.MatchOfferView:
    """An offer, and what has become of it."""
    return await read(core.database, offer_view, core.clock.date(), offer_id, visitor.player_id)


@router.delete("/offers/{offer_id}", status_code=HTTPStatus.NO_CONTENT)
async def remove_offer(offer_id: str, core: CoreDep, visitor: VisitorDep) -> None:
    """Withdraw your offer, put away its refusal, or decline a challenge."""
    await write(core.database, store.remove, core.clock.date(), offer_id, visitor.as_player())


@router.post("/offers/{offer_id}/accept")
async def accept_offer(offer_id: str, lobby: LobbyDep, visitor: VisitorDep) -> TableView:
    """Take an offer. Both players then `sit` at its table."""
    return (await lobby.accept(offer_id, visitor)).view(visitor.identity)


@router.websocket("/live")
async def live_lobby(
    socket: WebSocket, sockets: SocketsDep, lobby: LobbyDep, *, brief: bool = False
) -> None:
    """Sends each part of the lobby, and again when it changes. It takes only pings."""
    await sockets.serve(socket, _PING, lambda channel: lobby.sending(channel, brief=brief))
