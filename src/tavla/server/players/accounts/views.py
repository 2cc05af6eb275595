"""Reads and builds the JSON of a player's own affairs. Each function blocks."""

import json

import sqlalchemy as sa

from tavla.api.errors import (
    DamagedTableError,
    ForbiddenError,
    NoTokenError,
    UnknownTableError,
    error_body,
)
from tavla.formats.record import write_record
from tavla.server.db.transactions import snapshot
from tavla.server.players.accounts import keys, store
from tavla.server.players.accounts.schemas import ArrivalView, DevicesView
from tavla.server.players.profiles.figures import profile
from tavla.server.players.profiles.store import player_by_id
from tavla.server.players.profiles.views import player_view
from tavla.server.study import belongings as studies
from tavla.server.tables import belongings as seats
from tavla.server.tables.store import TableStore
from tavla.server.tables.talk.store import remarks_of
from tavla.server.tournaments.views import listed_views
from tavla.server.web.auth import Visitor
from tavla.server.web.devices import identified


def arrival_view(database: sa.Engine, sender: Visitor) -> ArrivalView:
    """Who a browser is. One that is signed out or barred is told so, instead of being refused."""
    with snapshot(database) as connection:
        view: ArrivalView = {
            "player": None,
            "news": None,
            "by_invitation": store.is_by_invitation(connection),
            "is_owner": keys.is_owners_browser(connection, sender.device),
        }
        try:
            player_id = identified(connection, sender).player_id
        except NoTokenError:
            return view | {"news": "signed_out"}
        except ForbiddenError:
            return view | {"news": "barred"}
    return view | {"player": player_view(player_by_id(database, player_id))} if player_id else view


def devices_view(database: sa.Engine, visitor: Visitor) -> DevicesView:
    """The visitor's devices, and the age of her recovery key."""
    with snapshot(database) as connection:
        devices = store.devices_of(connection, visitor.as_player())
        made = keys.issued_at(connection, "recovery", visitor.as_player())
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
        "recovery_made_at": max(made, default=None),
    }


def export(tables: TableStore, visitor: Visitor) -> str:
    """All that is kept about the visitor, as JSON. It has no key, and no secret of running dice."""
    figures, key = profile(tables.database, visitor.as_player()), visitor.identified()
    with snapshot(tables.database) as connection:
        table_ids, remarks = seats.held_by(connection, key), remarks_of(connection, key)
        more = studies.export(connection, key)
        more["tournaments"] = listed_views(connection, visitor.as_player(), None, None)
    matches = []
    for table_id in table_ids:
        try:
            state = tables.load(table_id)
        except (DamagedTableError, UnknownTableError) as error:
            matches.append({"id": table_id, **error_body(error)})
        else:
            record = json.loads(write_record(state.record()))
            matches.append({"id": table_id, "you": state.seats_of(key), "record": record})
    head = {"format": "tavla-player", "version": 1, **devices_view(tables.database, visitor)}
    return json.dumps({**head, **figures, "matches": matches, "remarks": remarks, **more})
