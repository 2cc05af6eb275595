"""What reviews, hints and the page ask of the engine beyond its public methods."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tavla.engine.boards import board_of, play_of, roll_number
from tavla.engine.chances import equities
from tavla.engine.effort import Rollout
from tavla.engine.engine import Away, Engine, checked_depth
from tavla.engine.evaluator import Cancel
from tavla.engine.kernels.dice import DICE, ROLL_CHANCES
from tavla.engine.rollout import Spread, in_turn, roll_out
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
    """An engine that can also judge a given play or roll."""

    @property
    def network(self) -> str:
        """The name of its network."""
        return self._evaluator.weights.name

    def rank_alike(
        self,
        position: Position,
        roll: Roll,
        *,
        plies: int = 2,
        deep: bool = False,
        away: Away,
        shown: int,
        cancel: Cancel = None,
    ) -> list[RankedPlay]:
        """As `rank_plays`, but the first `shown` plays are all searched as deeply as the best."""
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(checked_depth(plies, deep), choice_only=False)
        ranking.judge_alike(shown)
        return [ranking.entry(row, play_of(plays[row], position)) for row in ranking.order]

    def compare(
        self,
        position: Position,
        roll: Roll,
        play: Play,
        *,
        plies: int = 2,
        deep: bool = False,
        away: Away,
        shown: int,
        alike: bool = False,
        cancel: Cancel = None,
    ) -> Comparison:
        """The first `shown` plays, and this legal one searched as deeply as the best.

        With `alike` they all are. Without it, the play that `best_play` gives loses nothing.
        """
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(checked_depth(plies, deep), choice_only=False)
        played = ranking.row_of(board_of(position.after(play)))
        ranking.judge_alike(shown if alike else 1, [played])
        rows = dict.fromkeys([*ranking.order[:shown].tolist(), played])
        entries = {
            row: ranking.entry(row, play if row == played else play_of(plays[row], position))
            for row in rows
        }
        return Comparison(list(entries.values()), entries[played], len(plays))

    def roll_out_in_rounds(
        self,
        position: Position,
        plays: Sequence[Play],
        *,
        games: int,
        seed: int = 0,
        away: Away,
        cancel: Cancel = None,
        spread: Spread = in_turn,
    ) -> Iterator[tuple[int, list[RankedPlay]]]:
        """The games so far and each play's worth, until they are what `roll_out` gives."""
        rollout, goal = Rollout(range(games), seed), self._goal(away)
        return roll_out(self._evaluator, position, plays, goal, rollout, cancel, spread)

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
