"""Tavla, Turkish backgammon: the rules. The computer player is in `tavla.engine`.

A position is immutable, and is always seen from the side on roll.
"""

from tavla import rl
from tavla.rules.errors import IllegalPlayError, NotationError, TavlaError
from tavla.rules.match import Match
from tavla.rules.options import Rules
from tavla.rules.play import Play, Step
from tavla.rules.position import Position

__version__ = "0.2.0"
__all__ = [
    "IllegalPlayError",
    "Match",
    "NotationError",
    "Play",
    "Position",
    "Rules",
    "Step",
    "TavlaError",
    "rl",
]
