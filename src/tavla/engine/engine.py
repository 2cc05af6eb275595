"""The engine's public face: it checks what it is asked, and speaks in positions and plays."""

import functools
import operator
import os
from collections.abc import Sequence
from pathlib import Path

from tavla.engine.boards import ChanceArray, board_of, play_of, roll_number
from tavla.engine.evaluator import Cancel, Evaluator, flipped, opposed, usable_cores
from tavla.engine.kernels.layout import Goal, Model
from tavla.engine.match_equity import goal_at
from tavla.engine.ranking import FILTERS, Ranking, within_bounds
from tavla.engine.rollout import roll_out, summary
from tavla.engine.values import Chances, RankedPlay
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights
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
    plays for points per game. Setting a `cancel` event ends a search with SearchCancelledError.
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
        self._evaluator = Evaluator(self._load(weights), threads)

    def evaluate(
        self, position: Position, *, plies: int = 0, away: Away = None, cancel: Cancel = None
    ) -> Chances:
        """The chances of the side about to roll."""
        require_unfinished(position)
        boards = board_of(position)[None]
        chances = self._evaluator.chances(boards, self._goal(away), _depth(plies), cancel)
        return Chances(*within_bounds(chances)[0].tolist())

    def best_play(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Play:
        """The first of `rank_plays`, found faster."""
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(_depth(plies), choice_only=True)
        return play_of(plays[ranking.order[0]], position)

    def rank_plays(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        away: Away = None,
        cancel: Cancel = None,
    ) -> list[RankedPlay]:
        """Every legal play, best first. Those clearly behind are searched less deeply."""
        plays, ranking = self._glance(position, roll, away, cancel)
        ranking.deepen(_depth(plies), choice_only=False)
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
        """What a play is worth when the game is played out from it, at 0 plies, many times."""
        require_unfinished(position)
        games, seed = _whole("games", games, 2, _MAX_GAMES), _whole("seed", seed, 0, 2**64 - 1)
        results = self._play_out(position, play, range(games), seed, away, cancel)
        return summary(play, results, self._goal(away))

    def _load(self, weights: str | os.PathLike[str] | None) -> Model:
        return shipped_model() if weights is None else Weights.load(Path(weights)).model()

    def _play_out(
        self,
        position: Position,
        play: Play,
        games: range,
        seed: int,
        away: Away,
        cancel: Cancel = None,
    ) -> ChanceArray:
        board, goal = board_of(position.after(play)), opposed(self._goal(away))
        return flipped(roll_out(self._evaluator, board, goal, games, seed, cancel))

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


@functools.cache
def shipped_model() -> Model:
    """The network that comes with Tavla."""
    return Weights.load(SHIPPED_WEIGHTS).model()


def _depth(plies: int) -> int:
    return _whole("plies", plies, 0, max(FILTERS))


def _whole(name: str, value: int, lowest: int, highest: int) -> int:
    if hasattr(value, "__index__") and not isinstance(value, bool) and lowest <= value <= highest:
        return operator.index(value)
    raise TavlaError(
        f"{name} must be a whole number from {lowest} to {highest}, not {quoted(value)}"
    )
