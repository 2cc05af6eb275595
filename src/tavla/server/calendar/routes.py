"""The routes of the calendar feed. Its address has a key that opens nothing else."""

import asyncio
from http import HTTPStatus

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from tavla.api.errors import ForbiddenError, NotFoundError
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.players import keys, store
from tavla.server.players.accounts.routes import AccountsDep
from tavla.server.players.belongings import Player
from tavla.server.tables.listing import slow_matches
from tavla.server.tournaments.service import TournamentsDep
from tavla.server.web.dependencies import VisitorDep
from tavla.server.web.devices import identified
from tavla.server.web.page.origins import AddressesDep, asked_origin, link_for_others
from tavla.server.web.page.schemas import LinkView
from tavla.text import Language

router = APIRouter(prefix="/api/calendar")


class CalendarView(TypedDict):
    """When the visitor's calendar link was made, if she has one."""

    made_at: float | None


@router.get("")
async def read_calendar(core: CoreDep, visitor: VisitorDep) -> CalendarView:
    """Whether you have a link."""
    made = await read(core.database, keys.issued, "calendar", visitor.as_player())
    return {"made_at": made[0].created_at if made else None}


@router.post("")
async def make_calendar_link(
    request: Request,
    accounts: AccountsDep,
    addresses: AddressesDep,
    visitor: VisitorDep,
    language: Language,
) -> LinkView:
    """A new link. The last one stops working."""
    key = await accounts.new_key("calendar", None, lambda c: identified(c, visitor).as_player())
    path = f"api/calendar/{key['code']}/{language}/tavla.ics"
    return link_for_others(request, addresses, path)


@router.delete("", status_code=HTTPStatus.NO_CONTENT)
async def end_calendar_link(accounts: AccountsDep, visitor: VisitorDep) -> None:
    """Your link stops working."""
    await accounts.change(
        lambda c: keys.withdraw(c, "calendar", identified(c, visitor).as_player())
    )


@router.api_route("/{code}/{language}/tavla.ics", methods=["GET", "HEAD"], include_in_schema=False)
async def read_feed(
    code: str,
    language: Language,
    request: Request,
    core: CoreDep,
    tournaments: TournamentsDep,
    addresses: AddressesDep,
) -> Response:
    """Calendar apps keep this address, so it must not change."""
    player = await read(core.database, _holder, code)
    pairings = await tournaments.open_pairings(player.id)
    tables = await read(core.database, slow_matches, player.identity)

    def write() -> bytes:
        from tavla.server.calendar.feed import Feed  # its library is slow to load

        origin = asked_origin(request, addresses)
        return Feed(player.identity, language, origin, core.clock.date()).write(pairings, tables)

    return Response(await asyncio.to_thread(write), media_type="text/calendar")


def _holder(connection: sa.Connection, code: str) -> Player:
    if (key := keys.find(connection, code, "calendar")) is None:
        raise NotFoundError.of("unknown_key")
    if (player := store.player(connection, key.player_id)).barred:
        raise ForbiddenError.of("barred")
    return player
