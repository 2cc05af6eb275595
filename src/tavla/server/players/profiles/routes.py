"""The routes of profiles and the ranking."""

from typing import Annotated

from fastapi import APIRouter, Query

from tavla.server.core import CoreDep
from tavla.server.players.club import MEMBERS_ONLY
from tavla.server.players.profiles import figures as profiles
from tavla.server.players.profiles import schemas, store
from tavla.server.players.profiles.views import player_view

Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Query(ge=0, lt=2**31)]

router = APIRouter(prefix="/api/v1/players", dependencies=[MEMBERS_ONLY])
private_router = APIRouter(prefix="/api", dependencies=[MEMBERS_ONLY])


@router.get("")
def list_players(core: CoreDep, limit: Limit = 50, offset: Offset = 0) -> list[schemas.PlayerView]:
    """The ranking: the players who have played a rated match, the highest rating first."""
    return [player_view(row) for row in store.ranking(core.database, limit, offset)]


@router.get("/{player_id}")
def read_player(player_id: str, core: CoreDep) -> schemas.PlayerView:
    """A player's name and rating."""
    return player_view(store.player_by_id(core.database, player_id))


@private_router.get("/players/{player_id}/profile")
def read_profile(player_id: str, core: CoreDep) -> schemas.ProfileView:
    """A player's figures, from her listed matches."""
    return profiles.profile(core.database, player_id)


@private_router.get("/players/{player_id}/matches")
def list_matches(
    player_id: str, core: CoreDep, limit: Limit = 50, offset: Offset = 0
) -> list[schemas.ListedMatchView]:
    """A player's listed matches, the latest first."""
    return profiles.matches(core.database, player_id, limit, offset)
