"""What the engine answers with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from tavla.engine.chances import equity
from tavla.engine.kernels.layout import Goal
from tavla.rules.errors import TavlaError
from tavla.rules.play import Play


@dataclass(frozen=True)
class Chances:
    """The mover's chances in this game. `win` includes `win_mars`."""

    win: float
    win_mars: float
    lose_mars: float
    # Not a field, because programs take the three apart.
    _goal: ClassVar[Goal] = Goal(ban=True, mars_gain=1.0, mars_cost=1.0)

    @classmethod
    def of(cls, chances: Sequence[float], goal: Goal) -> "Chances":
        """The three numbers, at a score."""
        made = cls(*chances)
        object.__setattr__(made, "_goal", goal)
        return made

    @property
    def equity(self) -> float:
        """What they are worth: in points a game, or at the score that the engine was given."""
        return equity((self.win, self.win_mars, self.lose_mars), self._goal)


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
