"""The owner's routes for tournaments and seasons, of which he also sees the unlisted ones."""

from http import HTTPStatus

from fastapi import APIRouter

from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.owner import oversight_views, schemas
from tavla.server.owner.routes import AdmitDep
from tavla.server.seasons.service import SeasonsDep
from tavla.server.tournaments.service import TournamentsDep

private_router = APIRouter(prefix="/api/owner")


@private_router.post("/tournaments")
async def oversee_tournaments(
    body: schemas.Search, admit: AdmitDep, core: CoreDep
) -> list[schemas.OverseenTournamentView]:
    """The tournaments, the latest first, with the deleted ones whose results still count."""
    await admit(body)
    return await read(core.database, oversight_views.tournament_lines, body)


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


@private_router.post("/seasons")
async def oversee_seasons(
    body: schemas.Search, admit: AdmitDep, core: CoreDep
) -> list[schemas.OverseenSeasonView]:
    """The seasons, the latest first."""
    await admit(body)
    return await read(core.database, oversight_views.season_lines, body)


@private_router.post("/season", status_code=HTTPStatus.NO_CONTENT)
async def oversee_season(
    change: schemas.SeasonAppointment, admit: AdmitDep, seasons: SeasonsDep
) -> None:
    """Give a season an organiser."""
    await admit(change)
    await seasons.add_organiser(change.id, change.organiser)
