"""The routes of the lobby, and its WebSocket."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from tavla.server.core import CoreDep
from tavla.server.lobby import schemas
from tavla.server.lobby.service import LobbyDep
from tavla.server.news.sockets import Sockets
from tavla.server.players.club import MEMBERS_ONLY
from tavla.server.tables.listing import against_people
from tavla.server.web.dependencies import VisitorDep, provided
from tavla.table.schemas import Ping, TableView
from tavla.table.views import summary_view

router = APIRouter(prefix="/api/v1/lobby")
private_router = APIRouter(prefix="/api")

_PING = TypeAdapter(Ping)


@router.get("", dependencies=[MEMBERS_ONLY])
def read_lobby(lobby: LobbyDep, visitor: VisitorDep) -> schemas.LobbyView:
    """Who is here, the open offers, the tables to watch, and your own offers and challenges."""
    return lobby.lobby(visitor)


@router.post("/offers", status_code=HTTPStatus.CREATED)
async def make_offer(
    offer: schemas.NewOffer, lobby: LobbyDep, visitor: VisitorDep
) -> schemas.MatchOfferView:
    """Offer a match. You need a name."""
    return await lobby.make_offer(offer, visitor)


@router.get("/offers/{offer_id}", dependencies=[MEMBERS_ONLY])
def read_offer(offer_id: str, lobby: LobbyDep, visitor: VisitorDep) -> schemas.MatchOfferView:
    """An offer, and what has become of it."""
    return lobby.offer(offer_id, visitor)


@router.delete("/offers/{offer_id}", status_code=HTTPStatus.NO_CONTENT)
async def remove_offer(offer_id: str, lobby: LobbyDep, visitor: VisitorDep) -> None:
    """Withdraw your offer, or decline a challenge."""
    await lobby.remove(offer_id, visitor)


@router.post("/offers/{offer_id}/accept")
async def accept_offer(offer_id: str, lobby: LobbyDep, visitor: VisitorDep) -> TableView:
    """Take an offer. Both players then `sit` at its table."""
    return (await lobby.accept(offer_id, visitor)).view(visitor.identity)


@private_router.get("/turns")
def read_turns(core: CoreDep, visitor: VisitorDep) -> schemas.TurnsView:
    """The matches against people in which it is your turn, the most recently played first."""
    summaries, under_way = against_people(core.database, key := visitor.identified())
    views = (summary_view(summary, key) for summary in summaries)
    return {"yours": [view for view in views if view["your_turn"]], "under_way": under_way}


@router.websocket("/live")
async def live_lobby(
    socket: WebSocket,
    sockets: Annotated[Sockets, provided(Sockets)],
    lobby: LobbyDep,
    *,
    brief: bool = False,
) -> None:
    """Sends each part of the lobby, and again when it changes. It takes only pings."""
    await sockets.serve(socket, _PING, lambda channel: lobby.feed.sending(channel, brief=brief))
