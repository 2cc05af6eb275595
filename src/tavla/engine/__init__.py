"""The computer player: our own network and search, compiled with Numba."""

from tavla.engine.duels.games import DuelResult, Estimate, duel
from tavla.engine.engine import Engine
from tavla.engine.ranked_plays import RankedPlays
from tavla.engine.search.comparison import Comparison
from tavla.engine.search.roll_map import MappedRoll, RollMap
from tavla.engine.values import Chances, RankedPlay, SearchCancelledError

__all__ = [
    "Chances",
    "Comparison",
    "DuelResult",
    "Engine",
    "Estimate",
    "MappedRoll",
    "RankedPlay",
    "RankedPlays",
    "RollMap",
    "SearchCancelledError",
    "duel",
]
