"""The routes of seasons. Whoever has its ID may read one. Those under /api/v1 are public."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response

from tavla.formats.spreadsheet import Separator
from tavla.server.players.club import MEMBERS_ONLY
from tavla.server.seasons import schemas
from tavla.server.seasons.service import SeasonsDep
from tavla.server.seasons.spreadsheet import table_csv
from tavla.server.seasons.views import SeasonViews
from tavla.server.web.dependencies import VisitorDep
from tavla.text import Language

LIST_PATHS = ("/api/v1/seasons", "/api/seasons")
"""Under these, a body may be as large as a list of members."""

router = APIRouter(prefix=LIST_PATHS[0])
private_router = APIRouter(prefix=LIST_PATHS[1])


@router.post("", status_code=HTTPStatus.CREATED)
async def create_season(
    terms: schemas.SeasonTerms, service: SeasonsDep, visitor: VisitorDep
) -> schemas.SeasonView:
    """Set up a season, which you organise. You need a name."""
    season_id = await service.create(visitor, schemas.NewSeason(**terms.model_dump()))
    return await read_season(season_id, service)


@router.get("/{season_id}")
async def read_season(season_id: str, service: SeasonsDep) -> schemas.SeasonView:
    """A season, with its table."""
    return await service.view(season_id, SeasonViews.table)


@private_router.get("", dependencies=[MEMBERS_ONLY])
async def list_seasons(
    service: SeasonsDep,
    visitor: VisitorDep,
    limit: Annotated[int, Query(ge=1, le=200)],
    mine: bool = False,
) -> list[schemas.ListedSeasonView]:
    """Those that are listed; with `mine`, the visitor's own instead."""
    return await service.lines(visitor.player_id, limit, mine=mine)


@private_router.post("", status_code=HTTPStatus.CREATED)
async def create_season_with_members(
    new: schemas.NewSeason, service: SeasonsDep, visitor: VisitorDep
) -> schemas.SeasonPage:
    """Set up a season with its first members."""
    return await read_season_page(await service.create(visitor, new), service, visitor)


@private_router.get("/{season_id}")
async def read_season_page(
    season_id: str, service: SeasonsDep, visitor: VisitorDep
) -> schemas.SeasonPage:
    """A season with its nights, and what an organiser needs."""
    return await service.view(season_id, lambda views: views.page(visitor.player_id))


@private_router.post("/{season_id}/actions")
async def change_season(
    season_id: str, action: schemas.SeasonAction, service: SeasonsDep, visitor: VisitorDep
) -> schemas.SeasonPage:
    """Do anything to a season, and read it."""
    await service.act(season_id, visitor, action)
    return await read_season_page(season_id, service, visitor)


@private_router.delete("/{season_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_season(season_id: str, service: SeasonsDep, visitor: VisitorDep) -> None:
    """Remove a season, with its members and its nights."""
    await service.delete(season_id, visitor)


@private_router.get("/{season_id}/members/{member_id}")
async def read_member(season_id: str, member_id: int, service: SeasonsDep) -> schemas.MemberPage:
    """A member's page."""
    return await service.view(season_id, lambda views: views.member_page(member_id))


@private_router.get("/{season_id}/standings.csv", response_class=Response)
async def download_season_table(
    season_id: str,
    service: SeasonsDep,
    language: Language = "en",
    separator: Separator = ",",
) -> Response:
    """The table, with a column for each night that counts."""
    content = await service.read(lambda c: table_csv(c, season_id, language, separator))
    return Response(content, media_type="text/csv")
