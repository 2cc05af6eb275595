"""The routes of tournaments. Anyone may read one. Those under /api/v1 are public."""

import asyncio
from http import HTTPStatus
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from tavla.club.pasted_names import read_names
from tavla.server.core import CoreDep
from tavla.server.db.transactions import snapshot
from tavla.server.players.ratings.recount import recount
from tavla.server.tournaments import schemas, views
from tavla.server.tournaments.service import TournamentsDep, TournamentService
from tavla.server.tournaments.spreadsheet import standings_csv
from tavla.server.web.dependencies import VisitorDep

LIST_PATHS = ("/api/v1/tournaments", "/api/tournaments")
"""Under these, a body may be as large as a pasted list of entrants."""

Limit = Annotated[int, Query(ge=1, le=10_000)]

_VIEW: dict[str, Any] = {"response_model": schemas.TournamentView}

router = APIRouter(prefix=LIST_PATHS[0])
private_router = APIRouter(prefix=LIST_PATHS[1])


async def _view(
    service: TournamentService,
    tournament_id: str,
    after: int | None = None,
    status: int = HTTPStatus.OK,
) -> Response:
    json = await asyncio.to_thread(service.json, tournament_id, after)
    return Response(json, status if json else HTTPStatus.NO_CONTENT, media_type="application/json")


@router.post("", status_code=HTTPStatus.CREATED, **_VIEW)
async def create_tournament(
    new: schemas.NewTournament, service: TournamentsDep, visitor: VisitorDep
) -> Response:
    """Set up a tournament, which you organise. You need a name."""
    return await _view(service, await service.create(visitor, new), status=HTTPStatus.CREATED)


@router.get("/{tournament_id}", **_VIEW)
async def read_tournament(
    tournament_id: str, service: TournamentsDep, after: int | None = None
) -> Response:
    """A tournament. If its revision is still `after`, the answer is 204 instead."""
    return await _view(service, tournament_id, after)


@router.post("/{tournament_id}/start", **_VIEW)
async def start_tournament(
    tournament_id: str, service: TournamentsDep, visitor: VisitorDep
) -> Response:
    """Make the draw."""
    await service.act(tournament_id, visitor, schemas.PhaseChange(kind="start"))
    return await _view(service, tournament_id)


@router.post("/{tournament_id}/finish", **_VIEW)
async def finish_tournament(
    tournament_id: str, service: TournamentsDep, visitor: VisitorDep
) -> Response:
    """End a league or Swiss with its standings as they are. A repeat changes nothing."""
    await service.act(tournament_id, visitor, schemas.PhaseChange(kind="finish"))
    return await _view(service, tournament_id)


@router.put("/{tournament_id}/pairings/{pairing_id}", **_VIEW)
async def enter_score(
    tournament_id: str,
    pairing_id: str,
    score: schemas.NewScore,
    service: TournamentsDep,
    visitor: VisitorDep,
) -> Response:
    """Enter or correct a score as an organiser, or report or confirm your own as a player."""
    entry = schemas.ScoreEntry(kind="score", pairing=pairing_id, **score.model_dump())
    await service.act(tournament_id, visitor, entry)
    return await _view(service, tournament_id)


@private_router.get("")
def list_tournaments(
    core: CoreDep, visitor: VisitorDep, limit: Limit, over: bool, mine: bool = False
) -> list[schemas.ListedTournamentView]:
    """Those that are over, or the others; with `mine`, only the visitor's."""
    with snapshot(core.database) as connection:
        player_id = (visitor.player_id or "") if mine else None
        return views.listed_views(connection, player_id, over, limit)


@private_router.post("/names")
def read_pasted_names(pasted: schemas.PastedNames) -> list[str]:
    """The names in a text."""
    return read_names(pasted.text)


@private_router.post("/{tournament_id}/actions", **_VIEW)
async def change_tournament(
    tournament_id: str,
    action: schemas.TournamentAction,
    service: TournamentsDep,
    visitor: VisitorDep,
) -> Response:
    """Do anything to a tournament."""
    await service.act(tournament_id, visitor, action)
    return await _view(service, tournament_id)


@private_router.delete("/{tournament_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_tournament(
    tournament_id: str, service: TournamentsDep, visitor: VisitorDep, core: CoreDep
) -> None:
    """Remove a tournament that is not over."""
    await asyncio.to_thread(service.delete, tournament_id, visitor)
    await recount(core.database, 4)


@private_router.get("/{tournament_id}/log")
def read_log(
    tournament_id: str, limit: Limit, core: CoreDep, service: TournamentsDep
) -> list[schemas.LogLineView]:
    """The latest changes, with who made each."""
    state = service.state(tournament_id)
    with snapshot(core.database) as connection:
        return views.log_views(connection, state, limit)


@private_router.get("/{tournament_id}/standings.csv", response_class=Response)
def download_standings(
    tournament_id: str,
    service: TournamentsDep,
    language: Literal["en", "tr", "nl"] = "en",
    separator: Literal[",", ";"] = ",",
) -> Response:
    """Excel expects a semicolon where the decimal mark is a comma."""
    content = standings_csv(service.state(tournament_id).tournament, language, separator)
    return Response(content, media_type="text/csv")
