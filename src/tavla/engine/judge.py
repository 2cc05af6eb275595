"""What a review asks of the engine beyond its public face: a given play's worth, and luck."""

import functools
from typing import NamedTuple

import numpy as np

from tavla.engine.boards import board_of, play_of, roll_number
from tavla.engine.engine import Away, Engine
from tavla.engine.evaluator import Cancel, equities
from tavla.engine.kernels.dice import DICE, ROLL_CHANCES
from tavla.engine.values import RankedPlay
from tavla.rules.dice import Roll
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position

_WITHOUT_DOUBLES = np.where(DICE[:, 0] == DICE[:, 1], 0, 1 / 15)


class Comparison(NamedTuple):
    """The best few plays, best first, with the one played among them; and how many there are."""

    ranked: list[RankedPlay]
    played: RankedPlay
    choices: int

    @property
    def loss(self) -> float:
        """What the play gives up."""
        return self.ranked[0].equity - self.played.equity


class Judge(Engine):
    """An engine that can be shown a play."""

    def compare(
        self,
        position: Position,
        roll: Roll,
        play: Play,
        *,
        plies: int,
        away: Away,
        shown: int,
        cancel: Cancel = None,
    ) -> Comparison:
        """As `rank_plays`, but this legal play is searched as deeply as the best, however poor."""
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(plies, choice_only=False)
        played = ranking.row_of(board_of(position.after(play)))
        ranking.catch_up(played)
        rows = dict.fromkeys([*ranking.order[:shown].tolist(), played])
        entries = {
            row: ranking.entry(row, play if row == played else play_of(plays[row], position))
            for row in rows
        }
        return Comparison(list(entries.values()), entries[played], len(plays))

    def luck(self, position: Position, roll: Roll, *, away: Away, doubles: bool = True) -> float:
        """A roll's worth at 0 plies, less the mean of the rolls that could have come."""
        goal = self._goal(away)
        by_roll = equities(self._evaluator.replies(board_of(position), goal)[1], goal)
        mean = (ROLL_CHANCES if doubles else _WITHOUT_DOUBLES) @ by_roll
        return float(by_roll[roll_number(roll)] - mean)


@functools.cache
def shared_judge(rules: Rules) -> Judge:
    """One that works on its caller's thread, for callers that share the work out themselves."""
    return Judge(rules, threads=1)
