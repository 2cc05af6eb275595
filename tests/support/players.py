"""Named players, and matches between them."""

import contextlib
import secrets

from tavla.server.common.credentials import hashed
from tavla.server.db.connect import open_database
from tavla.server.tables.model.state import TableState
from tavla.server.tables.store import TableStore

from support.server import setup_of


def new_player(server, name=None):
    """A client that has chosen a name. It has that `name`, and its player's `id`."""
    client = server.stranger()
    client.name = name or f"Oyuncu {secrets.token_hex(4)}"
    answer = client.request("PUT", "/api/v1/me", json={"name": client.name})
    client.id = answer.raise_for_status().json()["id"]
    return client


def table_for(first, second, *, rated=True, length=1, **options):
    """Store a listed table at which both have sat down and thrown for the start; return its ID."""
    seats = [{"name": first.name}, {"name": second.name, "invite": True}]
    players = [(player.id, hashed(player.token)) for player in (first, second)]
    state = TableState.for_players(setup_of(seats, length=length, **options), players, rated=rated)
    with contextlib.closing(TableStore(open_database(str(first.server.database)))) as store:
        store.create(state.with_holder([0, 1], seed=""))
    while first.act(state.id, "throw")["phase"] == "opening":
        pass
    return state.id


def resign(player, table):
    """Give up the game as a mars."""
    return player.act(table, "resign", player=player.view(table)["you"][0], points=2)
