"""The engine's public face: it checks what it is asked, and speaks in positions and plays."""

import collections
import operator
import os
from collections.abc import Sequence
from pathlib import Path

from tavla.engine.boards import board_of, play_of, roll_number
from tavla.engine.chances import within_bounds
from tavla.engine.contest import DEEP_ROLLOUT
from tavla.engine.effort import Rollout, Search
from tavla.engine.evaluator import Cancel, Evaluator, usable_cores
from tavla.engine.kernels.layout import Goal
from tavla.engine.match_equity import goal_at
from tavla.engine.ranking import MAX_PLIES, Depth, Ranking
from tavla.engine.rollout import roll_out
from tavla.engine.values import Chances, RankedPlay
from tavla.engine.weights import Weights, shipped_weights
from tavla.rules.dice import RollLike
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.match import MAX_LENGTH
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.play import Play
from tavla.rules.position import Position, require_unfinished

Away = Sequence[int] | None

_MAX_THREADS = 1024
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
        self.rules = rules_or_default(rules)
        threads = usable_cores() if threads is None else _whole("threads", threads, 1, _MAX_THREADS)
        network = shipped_weights() if weights is None else Weights.load(Path(weights))
        self._evaluator = Evaluator(network, threads)

    def evaluate(
        self,
        position: Position,
        *,
        plies: int = 0,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Chances:
        """The chances of the side about to roll."""
        require_unfinished(position)
        boards, depth = board_of(position)[None], checked_depth(plies, deep)
        effort = DEEP_ROLLOUT if depth == "deep" else Search(depth)
        chances = self._evaluator.chances(boards, self._goal(away), effort, cancel)
        return Chances(*within_bounds(chances)[0].tolist())

    def best_play(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Play:
        """The first of `rank_plays`, found faster."""
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(checked_depth(plies, deep), choice_only=True)
        return play_of(plays[ranking.order[0]], position)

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
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(checked_depth(plies, deep), choice_only=False)
        return [ranking.entry(row, play_of(plays[row], position)) for row in ranking.order]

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
        require_unfinished(position)
        games, seed = _whole("games", games, 2, _MAX_GAMES), _whole("seed", seed, 0, 2**64 - 1)
        rollout = Rollout(range(games), seed)
        rounds = roll_out(self._evaluator, position, [play], self._goal(away), rollout, cancel)
        _, (result,) = collections.deque(rounds, maxlen=1).pop()
        return result

    def _glance(
        self, position: Position, roll: RollLike, away: Away, cancel: Cancel
    ) -> tuple[list[int], Ranking]:
        require_unfinished(position)
        goal = self._goal(away)
        plays, results = self._evaluator.results(board_of(position), roll_number(roll), goal.ban)
        return plays, Ranking(self._evaluator, results, goal, cancel)

    def _goal(self, away: Away) -> Goal:
        if away is None:
            return goal_at(None, self.rules)
        try:
            mover, opponent = away
        except (TypeError, ValueError):
            raise TavlaError(f"away is two numbers, such as (2, 3), not {quoted(away)}") from None
        checked = _whole("away", mover, 1, MAX_LENGTH), _whole("away", opponent, 1, MAX_LENGTH)
        return goal_at(checked, self.rules)


def checked_depth(plies: int, deep: bool) -> Depth:
    """The two options as one."""
    if not isinstance(deep, bool):
        raise TavlaError(f"deep must be True or False, not {quoted(deep)}")
    plies = _whole("plies", plies, 0, MAX_PLIES)
    return "deep" if deep else plies


def _whole(name: str, value: int, lowest: int, highest: int) -> int:
    if hasattr(value, "__index__") and not isinstance(value, bool) and lowest <= value <= highest:
        return operator.index(value)
    raise TavlaError(
        f"{name} must be a whole number from {lowest} to {highest}, not {quoted(value)}"
    )
