"""The lobby's SQL. Each function runs in the caller's transaction.

Times are dates, since processes share them, and a slow offer outlives a restart.
"""

from tavla.server.lobby.store.conditions import is_open
from tavla.server.lobby.store.whereabouts import looking

__all__ = ["is_open", "looking"]
