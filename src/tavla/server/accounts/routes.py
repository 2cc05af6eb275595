"""The routes of a player's own affairs."""

import secrets
import time

from fastapi import APIRouter

from tavla.club.names import name_key
from tavla.club.rating import Standing
from tavla.server.accounts.schemas import Naming
from tavla.server.core import CoreDep
from tavla.server.db.schema.people import devices, players
from tavla.server.db.transactions import transaction
from tavla.server.players.schemas import PlayerView
from tavla.server.players.store import player_by_id
from tavla.server.players.views import player_view
from tavla.server.web.dependencies import VisitorDep

router = APIRouter(prefix="/api/v1")
private_router = APIRouter(prefix="/api")


@router.get("/me")
def read_me(core: CoreDep, visitor: VisitorDep) -> PlayerView:
    """You, once you have chosen a name."""
    return player_view(player_by_id(core.database, visitor.as_player()))


@router.put("/me")
def choose_name(naming: Naming, core: CoreDep, visitor: VisitorDep) -> PlayerView:
    """Become a player."""
    key, player_id, now = visitor.identified(), secrets.token_hex(8), time.time()
    row = {"id": player_id, "key": key, "created_at": now, "avatar": 0, "barred": False}
    names = {"name": naming.name, "name_key": name_key(naming.name)}
    device = {"token_hash": key, "player_id": player_id, "created_at": now, "signed_out": False}
    with transaction(core.database) as connection:
        connection.execute(players.insert(), row | names | Standing()._asdict())
        connection.execute(devices.insert(), device)
    return player_view(player_by_id(core.database, player_id))
