"""The judgement of one turn."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from tavla.analysis.facts import Fact
from tavla.analysis.phases import GamePhase
from tavla.rules.state import PlayedTurn

if TYPE_CHECKING:
    from tavla.engine import Comparison, RankedPlay

Mark = Literal["doubtful", "bad", "very_bad"]

MARKS: dict[Mark, float] = {"doubtful": 0.03, "bad": 0.06, "very_bad": 0.12}


def mark_of(loss: float) -> Mark | None:
    """The most severe mark whose threshold a loss reaches."""
    return next((mark for mark, least in reversed(MARKS.items()) if loss >= least), None)


class Verdict(NamedTuple):
    """A turn, with its play compared to the best, and its roll's luck.

    Only a marked play has `facts`.
    """

    turn: PlayedTurn
    comparison: "Comparison"
    luck: float
    phase: GamePhase
    facts: list[Fact]

    @property
    def loss(self) -> float:
        """The equity that the play gave up."""
        return self.comparison.loss

    @property
    def best(self) -> "RankedPlay":
        """The best play."""
        return self.comparison.ranked[0]

    @property
    def mark(self) -> Mark | None:
        """A key of MARKS, if the play deserves one."""
        return mark_of(self.comparison.loss)

    def win_chance(self, player: int) -> float:
        """A player's chance to win the game after this play."""
        win = self.comparison.played.chances.win
        return win if player == self.turn.player else 1 - win
