"""The owner's routes for seasons: he sees them all, and can give one an organiser."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from tavla.server.owner.routes import AdmitDep
from tavla.server.owner.schemas import ByOwner, MemberSearch
from tavla.server.seasons.schemas import OverseenSeasonView
from tavla.server.seasons.service import SeasonsDep
from tavla.server.seasons.views import owners_list

private_router = APIRouter(prefix="/api/owner")


class SeasonAppointment(ByOwner):
    """`organiser` is the name of a player."""

    id: str
    organiser: Annotated[str, Field(max_length=200)]


@private_router.post("/seasons")
async def oversee_seasons(
    body: MemberSearch, admit: AdmitDep, seasons: SeasonsDep
) -> list[OverseenSeasonView]:
    """The seasons, also unlisted ones, the newest first."""
    await admit(body)
    return await seasons.read(lambda connection: owners_list(connection, body.search, body.limit))


@private_router.post("/season", status_code=HTTPStatus.NO_CONTENT)
async def oversee_season(change: SeasonAppointment, admit: AdmitDep, seasons: SeasonsDep) -> None:
    """Give a season an organiser."""
    await admit(change)
    await seasons.add_organiser(change.id, change.organiser)
