"""Reads and builds the JSON of a player's own affairs."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from tavla.api.errors import ForbiddenError, NoTokenError
from tavla.server.players import keys, store
from tavla.server.players.accounts.schemas import ArrivalView, DevicesView
from tavla.server.players.belongings import Belongings
from tavla.server.players.profiles.views import player_view, profile_view
from tavla.server.web.auth import Visitor
from tavla.server.web.devices import identified


def arrival_view(connection: sa.Connection, sender: Visitor) -> ArrivalView:
    """Who a browser is. One that is signed out or barred is told so, instead of being refused."""
    view: ArrivalView = {
        "player": None,
        "news": None,
        "by_invitation": store.is_by_invitation(connection),
        "is_owner": keys.is_owners_browser(connection, sender.device),
        "has_players": store.has_players(connection),
    }
    try:
        player_id = identified(connection, sender).player_id
    except NoTokenError:
        return view | {"news": "signed_out"}
    except ForbiddenError:
        return view | {"news": "barred"}
    if player_id:
        view["player"] = player_view(store.player(connection, player_id))
    return view


def devices_view(connection: sa.Connection, visitor: Visitor) -> DevicesView:
    """The visitor's devices, and the age of her recovery key."""
    devices = store.devices_of(connection, visitor.as_player())
    made = keys.issued(connection, "recovery", visitor.as_player())
    return {
        "devices": [
            {
                "id": store.device_id(device.token_hash),
                "label": device.label or "",
                "seen_at": device.seen_at or device.created_at,
                "current": device.token_hash == visitor.device,
            }
            for device in devices
        ],
        "recovery_made_at": made[0].created_at if made else None,
    }


def export(connection: sa.Connection, visitor: Visitor, features: Sequence[Belongings]) -> str:
    """All that is kept about the visitor, as JSON. It has no key, and no secret of running dice."""
    data = {"format": "tavla-player", "version": 1, **devices_view(connection, visitor)}
    player = store.player(connection, visitor.as_player())
    data |= profile_view(connection, player.id)
    for feature in features:
        data |= feature.export(connection, player)
    return json.dumps(data)
