"""The owner's routes for seasons that have no organiser left."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from tavla.server.owner.routes import AdmitDep
from tavla.server.owner.schemas import ByOwner
from tavla.server.seasons import store
from tavla.server.seasons.service import SeasonsDep

private_router = APIRouter(prefix="/api/owner")


class SeasonAppointment(ByOwner):
    """Make the player of this name the `organiser` of a season."""

    season: str
    organiser: Annotated[str, Field(max_length=200)]


class LeftSeasonView(TypedDict):
    """A season whose organisers are all deleted or barred."""

    id: str
    name: str
    created_at: float


@private_router.post("/seasons")
async def list_left_seasons(
    body: ByOwner, admit: AdmitDep, service: SeasonsDep
) -> list[LeftSeasonView]:
    """The seasons that need an organiser, the latest first."""
    await admit(body)
    found = await service.read(store.without_organiser)
    return [{"id": row.id, "name": row.name, "created_at": row.created_at} for row in found]


@private_router.post("/season")
async def appoint_season_organiser(
    body: SeasonAppointment, admit: AdmitDep, service: SeasonsDep
) -> list[LeftSeasonView]:
    """Give such a season an organiser, and list those that still need one."""
    await admit(body)
    await service.appoint(body.season, body.organiser)
    return await list_left_seasons(body, admit, service)
