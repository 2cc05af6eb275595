"""What can happen in a match. Players are 0 and 1."""

from dataclasses import dataclass, field
from typing import Literal

from tavla.rules.dice import Roll
from tavla.rules.play import Play


@dataclass(frozen=True, slots=True)
class Thrown:
    """Two dice: one for each player at the opening throw, otherwise the mover's roll."""

    dice: Roll


@dataclass(frozen=True, slots=True)
class ThrowWithdrawn:
    """The last throw was typed in wrongly."""


@dataclass(frozen=True, slots=True)
class Played:
    """The mover's play, in notation. Whoever has already checked it may add it as `parsed`."""

    play: str
    parsed: Play | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Resigned:
    """A player gives up the game for so many points, or offers to."""

    player: int
    points: int


@dataclass(frozen=True, slots=True)
class ResignationAnswered:
    """The other player accepts the offer, or plays on."""

    accepted: bool


@dataclass(frozen=True, slots=True)
class Forfeited:
    """A player loses the game by running out of time, or by staying away."""

    player: int
    reason: Literal["time", "absence"]


@dataclass(frozen=True, slots=True)
class GameStarted:
    """The checkers are set up for the next game."""


@dataclass(frozen=True, slots=True)
class Helped:
    """The mover was given a hint, or a warning by the tutor."""


@dataclass(frozen=True, slots=True)
class TakenBack:
    """The game goes back to just before a player's last play."""

    player: int


Event = (
    Thrown
    | ThrowWithdrawn
    | Played
    | Resigned
    | ResignationAnswered
    | Forfeited
    | GameStarted
    | Helped
    | TakenBack
)
