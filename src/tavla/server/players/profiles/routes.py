"""The routes of profiles, the ranking and the search."""

from typing import Annotated

from fastapi import APIRouter, Query

from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.players.club import MEMBERS_ONLY
from tavla.server.players.profiles import schemas, search, store, views
from tavla.server.players.store import player
from tavla.server.web.dependencies import VisitorDep

Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Query(ge=0, lt=2**31)]

_SUGGESTED = 10

router = APIRouter(prefix="/api/v1/players", dependencies=[MEMBERS_ONLY])
private_router = APIRouter(prefix="/api", dependencies=[MEMBERS_ONLY])


@router.get("")
async def list_players(
    core: CoreDep, limit: Limit = 50, offset: Offset = 0
) -> list[schemas.PlayerView]:
    """The ranking: who has played a rated match, the highest rating first. It has no bots."""
    ranked = await read(core.database, store.ranking, limit, offset)
    return [views.player_view(row) for row in ranked]


@router.get("/{player_id}")
async def read_player(player_id: str, core: CoreDep) -> schemas.PlayerView:
    """A player's name and rating."""
    return views.player_view(await read(core.database, player, player_id))


@private_router.get("/players")
async def search_players(
    core: CoreDep, name: Annotated[str, Query(max_length=search.LONGEST_SEARCH)]
) -> list[schemas.PlayerView]:
    """The players whose names have these words, with or without accents; the best match first."""
    found = await read(core.database, search.suggestions, name, _SUGGESTED)
    return [views.player_view(row) for row in found]


@private_router.get("/players/{player_id}/profile")
async def read_profile(player_id: str, core: CoreDep) -> schemas.ProfileView:
    """A player's figures, from her listed matches."""
    return await read(core.database, views.profile_view, player_id)


@private_router.get("/players/{player_id}/matches")
async def list_matches(
    player_id: str, core: CoreDep, visitor: VisitorDep, limit: Limit = 50, offset: Offset = 0
) -> list[schemas.ListedMatchView]:
    """A player's listed matches, the latest first."""
    return await read(core.database, views.match_views, player_id, limit, offset, visitor.player_id)
