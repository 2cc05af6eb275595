"""The judgement of one turn."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from tavla.analysis.facts import Fact
from tavla.analysis.phases import GamePhase
from tavla.analysis.reasons import reasons_text
from tavla.rules.position import Position
from tavla.rules.state import PlayedTurn
from tavla.text.notebook import html_table

if TYPE_CHECKING:
    from tavla.engine import Comparison, Engine, RankedPlay
    from tavla.engine.arguments import Away
    from tavla.engine.search.evaluator import Cancel

Mark = Literal["doubtful", "bad", "very_bad"]

MARKS: dict[Mark, float] = {"doubtful": 0.03, "bad": 0.06, "very_bad": 0.12}

_NEAR_MISS = 0.02
_LEAST_PLIES_CONFIRMED = 2


def mark_of(loss: float) -> Mark | None:
    """The most severe mark whose threshold a loss reaches."""
    return next((mark for mark, least in reversed(MARKS.items()) if loss >= least), None)


def confirmed(
    engine: "Engine", position: Position, found: "Comparison", away: "Away", cancel: "Cancel" = None
) -> "Comparison":
    """After a deeper look, if the play is marked or nearly so. A quick search is left as it is."""
    if found.loss < _NEAR_MISS or found.played.plies < _LEAST_PLIES_CONFIRMED:
        return found
    return engine.confirm(position, found, MARKS.values(), away=away, cancel=cancel)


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

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    def _repr_html_(self) -> str:
        from tavla.engine import RankedPlays  # a host starts without the engine

        ranked, played, _ = self.comparison
        rows = (
            row | {"played": "✓" if entry == played else None}
            for entry, row in zip(ranked, RankedPlays(ranked).rows(), strict=True)
        )
        return html_table(f"{self._title()}. {reasons_text(self.facts, 'en')}", rows, len(ranked))

    def _title(self) -> str:
        turn = self.turn
        played = "{}-{} {}".format(*turn.roll, str(turn.play) or "no play")
        best = f", best {self.best.play}" if self.best.play != turn.play else ""
        mark = f" ({self.mark})" if self.mark else ""
        return f"Verdict on {played}: loss {self.loss:z.3f}{mark}{best}, luck {self.luck:+z.3f}"
