"""The computer player: our own network and search, compiled with Numba."""

from tavla.engine.duels import DuelResult, Estimate, duel
from tavla.engine.engine import Engine
from tavla.engine.values import Chances, RankedPlay, SearchCancelledError

__all__ = [
    "Chances",
    "DuelResult",
    "Engine",
    "Estimate",
    "RankedPlay",
    "SearchCancelledError",
    "duel",
]
