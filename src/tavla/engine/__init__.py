"""The computer player: our own network and search, compiled with Numba."""

from tavla.engine.engine import Engine
from tavla.engine.values import Chances, RankedPlay, SearchCancelledError

__all__ = ["Chances", "Engine", "RankedPlay", "SearchCancelledError"]
