"""Two players over many games, on mirrored dice and with the luck taken out."""

import itertools
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tavla.engine.boards import board_of, roll_number
from tavla.engine.engine import shipped_model
from tavla.engine.evaluator import Evaluator, equities
from tavla.engine.kernels.dice import ROLL_CHANCES
from tavla.engine.match_equity import goal_at
from tavla.rules.dice import DiceSource, Roll, keyed_dice, parse_roll
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.state import points_won

Player = Callable[[Position, Roll], Play]

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Points(NamedTuple):
    """The first player's points a game, as scored and less the luck."""

    scored: float
    adjusted: float


class Estimate(NamedTuple):
    """A mean, and half the width of its 95% interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        """From at least two independent samples."""
        error = statistics.stdev(samples) / math.sqrt(len(samples))
        return cls(statistics.fmean(samples), _Z_95 * error)

    def __str__(self) -> str:
        return f"{self.mean:+.4f} ± {self.margin:.4f}"


def duel(
    players: tuple[Player, Player], rules: Rules, *, pairs: int, seed: int, threads: int
) -> Iterator[Points]:
    """Yield the mean of each pair of games, in which the players swap sides on the same dice."""
    judge = Evaluator(shipped_model(), threads=1)

    def play_pair(pair: int) -> Points:
        dice = keyed_dice(f"duel {seed} {pair}".encode())
        there, back = (_play_game(order, rules, dice, judge) for order in (players, players[::-1]))
        return Points((there.scored - back.scored) / 2, (there.adjusted - back.adjusted) / 2)

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(play_pair, range(pairs))


def _play_game(
    players: tuple[Player, Player], rules: Rules, dice: DiceSource, judge: Evaluator
) -> Points:
    """A roll's luck is its worth less the mean of all rolls, so it averages zero for any judge."""
    goal = goal_at(None, rules)
    position, luck = Position.start(), 0.0
    for turn in itertools.count():
        roll, sign = parse_roll(dice(turn)), (-1) ** turn
        by_roll = equities(judge.replies(board_of(position), goal)[1], goal)
        luck += sign * float(by_roll[roll_number(roll)] - ROLL_CHANCES @ by_roll)
        position = position.after(players[turn % 2](position, roll))
        if position.is_over:
            break
    scored = sign * points_won(position)
    return Points(scored, scored - luck)
