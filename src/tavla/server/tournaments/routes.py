"""The routes of tournaments. Whoever has its ID may read one. Those under /api/v1 are public."""

import functools
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from tavla.formats.spreadsheet import Separator
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read, snapshot
from tavla.server.players.club import MEMBERS_ONLY
from tavla.server.tournaments import own_views, views
from tavla.server.tournaments.list_views import club_list
from tavla.server.tournaments.log_views import log_views
from tavla.server.tournaments.schemas.actions import (
    Answering,
    NewScore,
    NewTournament,
    PhaseChange,
    ScoreEntry,
    TournamentAction,
)
from tavla.server.tournaments.schemas.log import LogLineView
from tavla.server.tournaments.schemas.own import NoticeView, OwnPairingView, OwnScoreView
from tavla.server.tournaments.schemas.views import (
    DeletionView,
    ListedTournamentView,
    TournamentChanges,
    TournamentView,
)
from tavla.server.tournaments.service import TournamentsDep, TournamentService
from tavla.server.tournaments.spreadsheet import standings_csv
from tavla.server.web.dependencies import VisitorDep
from tavla.text import Language

LIST_PATHS = ("/api/v1/tournaments", "/api/tournaments")
"""Under these, a body may be as large as a pasted list of entrants."""

Limit = Annotated[int, Query(ge=1, le=10_000)]

_VIEW: dict[str, Any] = {"response_model": TournamentView}
_CHANGES: dict[str, Any] = {"response_model": TournamentChanges | TournamentView}

router = APIRouter(prefix=LIST_PATHS[0])
private_router = APIRouter(prefix=LIST_PATHS[1])
pairings_router = APIRouter(prefix="/api/pairings")


async def _reply(
    request: Request,
    service: TournamentService,
    tournament_id: str,
    after: int | None = None,
    status: int = HTTPStatus.OK,
    *,
    changes_only: bool = False,
) -> Response:
    zipped = "gzip" in request.headers.get("accept-encoding", "")
    json = await service.json(tournament_id, after, changes_only=changes_only, zipped=zipped)
    if json is None:
        return Response(status_code=HTTPStatus.NO_CONTENT)
    headers = {"content-encoding": "gzip", "vary": "accept-encoding"} if zipped else None
    return Response(json, status, headers, "application/json")


@router.post("", status_code=HTTPStatus.CREATED, **_VIEW)
async def create_tournament(
    new: NewTournament, request: Request, service: TournamentsDep, visitor: VisitorDep
) -> Response:
    """Set up a tournament, which you organise. You need a name."""
    tournament_id = await service.create(visitor, new)
    return await _reply(request, service, tournament_id, status=HTTPStatus.CREATED)


@router.get("/{tournament_id}", **_VIEW)
async def read_tournament(
    tournament_id: str, request: Request, service: TournamentsDep, after: int | None = None
) -> Response:
    """A tournament. If its revision is still `after`, the answer is 204 instead."""
    return await _reply(request, service, tournament_id, after)


@router.post("/{tournament_id}/start", **_VIEW)
async def start_tournament(
    tournament_id: str, request: Request, service: TournamentsDep, visitor: VisitorDep
) -> Response:
    """Make the draw."""
    await service.act(tournament_id, visitor, PhaseChange(kind="start"))
    return await _reply(request, service, tournament_id)


@router.post("/{tournament_id}/finish", **_VIEW)
async def finish_tournament(
    tournament_id: str, request: Request, service: TournamentsDep, visitor: VisitorDep
) -> Response:
    """End it with its standings as they are. A repeat changes nothing."""
    await service.act(tournament_id, visitor, PhaseChange(kind="finish"))
    return await _reply(request, service, tournament_id)


@router.put("/{tournament_id}/pairings/{pairing_id}", **_VIEW)
async def enter_score(
    tournament_id: str,
    pairing_id: str,
    score: NewScore,
    request: Request,
    service: TournamentsDep,
    visitor: VisitorDep,
) -> Response:
    """Enter or correct a score as an organiser, or report or confirm your own as a player."""
    entry = ScoreEntry(kind="score", pairing=pairing_id, **score.model_dump())
    await service.act(tournament_id, visitor, entry)
    return await _reply(request, service, tournament_id)


@private_router.get("", dependencies=[MEMBERS_ONLY])
def list_tournaments(
    core: CoreDep, visitor: VisitorDep, limit: Limit, over: bool, mine: bool = False
) -> list[ListedTournamentView]:
    """Those that are over, or the rest: the visitor's with `mine`, and else others' listed ones."""
    with snapshot(core.database) as connection:
        return club_list(connection, visitor.player_id or "", limit, over=over, mine=mine)


@pairings_router.get("")
async def read_pairings(
    core: CoreDep, service: TournamentsDep, visitor: VisitorDep, every: bool = False
) -> list[OwnPairingView | NoticeView]:
    """The pairings and notices that wait for the visitor, or with `every` her open pairings."""
    if (player_id := visitor.player_id) is None:
        return []
    found = await service.open_pairings(player_id)
    if every:
        return [*found]
    notices = await read(core.database, own_views.notices, player_id, core.clock.date())
    return [*(pairing for pairing in found if pairing["awaits"]), *notices]


@pairings_router.get("/scores")
def read_scores(
    core: CoreDep, visitor: VisitorDep, limit: Limit, tournament: str | None = None
) -> list[OwnScoreView]:
    """The visitor's rated scores from real boards, the latest first."""
    with snapshot(core.database) as connection:
        return own_views.own_scores(connection, visitor.player_id or "", limit, tournament)


@pairings_router.post("/scores", status_code=HTTPStatus.NO_CONTENT)
async def answer_scores(answering: Answering, service: TournamentsDep, visitor: VisitorDep) -> None:
    """Accept or dispute some of them."""
    await service.answer(visitor, answering)


@private_router.get("/{tournament_id}/deletion")
async def read_deletion(tournament_id: str, service: TournamentsDep) -> DeletionView:
    """What deleting it would do."""
    return await service.read(tournament_id, views.deletion_view)


@private_router.get("/{tournament_id}", **_CHANGES)
async def read_changes(
    tournament_id: str, request: Request, service: TournamentsDep, after: int | None = None
) -> Response:
    """What has changed since the revision `after`, or the whole tournament, or 204 for nothing."""
    return await _reply(request, service, tournament_id, after, changes_only=True)


@private_router.post("/{tournament_id}/actions", **_CHANGES)
async def change_tournament(
    tournament_id: str,
    action: TournamentAction,
    request: Request,
    service: TournamentsDep,
    visitor: VisitorDep,
    after: int | None = None,
) -> Response:
    """Do anything to a tournament, and read its changes."""
    await service.act(tournament_id, visitor, action)
    return await read_changes(tournament_id, request, service, after)


@private_router.delete("/{tournament_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_tournament(
    tournament_id: str, service: TournamentsDep, visitor: VisitorDep
) -> None:
    """Remove a tournament."""
    await service.delete(tournament_id, visitor)


@private_router.get("/{tournament_id}/log")
async def read_log(tournament_id: str, limit: Limit, service: TournamentsDep) -> list[LogLineView]:
    """The latest changes, with who made each."""
    return await service.read(tournament_id, functools.partial(log_views, limit=limit))


@private_router.get("/{tournament_id}/standings.csv", response_class=Response)
async def download_standings(
    tournament_id: str,
    service: TournamentsDep,
    language: Language = "en",
    separator: Separator = ",",
) -> Response:
    """The standings."""
    content = await service.read(
        tournament_id, lambda _, state: standings_csv(state, language, separator)
    )
    return Response(content, media_type="text/csv")
