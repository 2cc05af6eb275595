"""Tavla, Turkish backgammon: the rules, and match files.

The computer player is in `tavla.engine`, and reviews are in `tavla.analysis`. A position is
immutable, and is always seen from the side on roll.
"""

from tavla import events, rl
from tavla.extras import MissingExtraError
from tavla.formats.cube import Cube, Stakes
from tavla.formats.position_text import Situation, read_situation
from tavla.formats.reading import read_match
from tavla.formats.saving import resume_match, write_match
from tavla.formats.transcript import Game, Problem, Result, Transcript, Variant
from tavla.rules.errors import FileError, IllegalPlayError, NotationError, TavlaError
from tavla.rules.match import Match
from tavla.rules.options import Rules
from tavla.rules.play import Play, Step
from tavla.rules.position import Position
from tavla.rules.side import Side
from tavla.rules.state import GameResult, PlayedTurn

__version__ = "0.3.0"
__all__ = [
    "Cube",
    "FileError",
    "Game",
    "GameResult",
    "IllegalPlayError",
    "Match",
    "MissingExtraError",
    "NotationError",
    "Play",
    "PlayedTurn",
    "Position",
    "Problem",
    "Result",
    "Rules",
    "Side",
    "Situation",
    "Stakes",
    "Step",
    "TavlaError",
    "Transcript",
    "Variant",
    "events",
    "read_match",
    "read_situation",
    "resume_match",
    "rl",
    "write_match",
]
