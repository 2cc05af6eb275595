"""What the engine answers with."""

from dataclasses import dataclass

from tavla.rules.errors import TavlaError
from tavla.rules.play import Play


@dataclass(frozen=True, slots=True)
class Chances:
    """The mover's chances in this game. `win` includes `win_mars`."""

    win: float
    win_mars: float
    lose_mars: float


@dataclass(frozen=True, slots=True)
class RankedPlay:
    """A play and what it is worth to the mover, searched to `plies` or rolled out."""

    play: Play
    equity: float
    chances: Chances
    plies: int
    standard_error: float | None = None  # of the equity, after a rollout


class SearchCancelledError(TavlaError):
    """The search's `cancel` event was set."""
