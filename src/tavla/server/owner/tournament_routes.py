"""The owner's routes for tournaments: he sees them all, voids one, or gives one an organiser."""

from http import HTTPStatus

from fastapi import APIRouter

from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.owner import schemas
from tavla.server.owner.routes import AdmitDep
from tavla.server.tournaments.list_views import owners_list
from tavla.server.tournaments.schemas.views import OverseenTournamentView
from tavla.server.tournaments.service import TournamentsDep

private_router = APIRouter(prefix="/api/owner")


@private_router.post("/tournaments")
async def oversee_tournaments(
    body: schemas.MemberSearch, admit: AdmitDep, core: CoreDep
) -> list[OverseenTournamentView]:
    """The tournaments, also unlisted ones, the newest first."""
    await admit(body)
    return await read(core.database, owners_list, body.search, body.limit)


@private_router.post("/tournament", status_code=HTTPStatus.NO_CONTENT)
async def oversee_tournament(
    change: schemas.TournamentChange, admit: AdmitDep, tournaments: TournamentsDep
) -> None:
    """Give a tournament an organiser, void it, or undo that."""
    await admit(change)
    if change.organiser is not None:
        await tournaments.add_organiser(change.id, change.organiser)
    if change.void is not None:
        await tournaments.set_void(change.id, void=change.void)
