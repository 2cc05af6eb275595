"""What a change of an account does to its subscriptions, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.players.belongings import Player
from tavla.server.players.store import device_id, linked_at
from tavla.server.push import calls, store
from tavla.server.tournaments.awaiting import open_pairings
from tavla.server.tournaments.store.lists import running_for
from tavla.server.tournaments.store.loading import load


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """A device keeps its subscription, and gets no message for what waits for her already."""
    if store.of_device(connection, device):
        running = (load(connection, one) for one in running_for(connection, player.id))
        pairings = [one for state in running for one in open_pairings(player.id, state)]
        now = linked_at(connection, device)
        waiting = calls.all_calls(connection, player.identity, player.id, pairings, now)
        store.add_told(connection, device, calls.begun(waiting, now))
        store.announce_change(connection, device, player.identity)


def refresh(connection: sa.Connection, player: Player) -> None:
    """Nothing changes: her name, and whether she is barred, are read for each message."""


def erase(connection: sa.Connection, player: Player) -> None:
    """End the subscriptions of all her devices."""
    hers = store.of_identity(connection, player.identity)
    store.unsubscribe(connection, [one.device for one in hers])


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """What each of her devices has asked for. Its address and keys would let others write to it."""
    return {
        "notifications": [
            {"device": device_id(one.device), "kinds": one.kinds, "language": one.language}
            for one in store.of_identity(connection, player.identity)
        ]
    }
