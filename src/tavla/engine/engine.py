"""The engine's public face. `Judge` does the work, and has more that is not promised to stay."""

import collections
import os
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tavla.engine.arguments import Away, whole_number
from tavla.engine.judge import Judge
from tavla.engine.levels import checked_level, choose_play
from tavla.engine.search.evaluator import Cancel
from tavla.engine.values import Chances, RankedPlay
from tavla.rules.dice import RollLike
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position

_MAX_GAMES = 10_000_000


class Engine:
    """Plays one rule set. It is deterministic, and safe to share between threads.

    `away` is the points that the mover and the opponent still need; without it the engine
    plays for points per game. `deep` takes the place of `plies`: it plays the close plays on for
    some turns, hundreds of times. Setting a `cancel` event ends a search with SearchCancelledError.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        weights: str | os.PathLike[str] | None = None,
        threads: int | None = None,
    ) -> None:
        self._judge = Judge(rules, weights=weights, threads=threads)
        self.rules = self._judge.rules

    def evaluate(
        self,
        position: Position,
        *,
        plies: int = 0,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Chances:
        """The chances of the side about to roll, and their `equity`."""
        return self._judge.evaluate(position, plies=plies, deep=deep, away=away, cancel=cancel)

    def evaluate_many(
        self,
        positions: Iterable[Position],
        plies: int = 0,
        *,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> NDArray[np.float64]:
        """A row of `win`, `win_mars` and `lose_mars` for each position, as from `evaluate`."""
        return self._judge.evaluate_many(positions, plies, deep=deep, away=away, cancel=cancel)

    def best_play(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        deep: bool = False,
        level: int | None = None,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Play:
        """The first of `rank_plays`, found faster; or the play of a `level` from 1 to 5."""
        if level is not None:
            return choose_play(self._judge, checked_level(level), position, roll, away, cancel)
        return self._judge.best_play(
            position, roll, plies=plies, deep=deep, away=away, cancel=cancel
        )

    def rank_plays(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> list[RankedPlay]:
        """Every legal play, best first. Those clearly behind are searched less deeply."""
        return self._judge.rank_plays(
            position, roll, plies=plies, deep=deep, away=away, cancel=cancel
        )

    def roll_out(
        self,
        position: Position,
        play: Play,
        *,
        games: int,
        seed: int = 0,
        away: Away = None,
        cancel: Cancel = None,
    ) -> RankedPlay:
        """What a play is worth when the game is played out from it many times."""
        games = whole_number("games", games, 2, _MAX_GAMES)
        seed = whole_number("seed", seed, 0, 2**64 - 1)
        rounds = self._judge.roll_out_in_rounds(
            position, [play], games=games, seed=seed, away=away, cancel=cancel
        )
        _, (result,) = collections.deque(rounds, maxlen=1).pop()
        return result

    def luck(self, position: Position, roll: RollLike, *, away: Away = None) -> float:
        """The equity after a roll's best play at 0 plies, less the mean over all rolls."""
        return self._judge.luck(position, roll, away=away)
