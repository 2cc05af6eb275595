"""Two players over many games, on mirrored dice and with the luck taken out."""

import itertools
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tavla.engine.judge import shared_judge
from tavla.rules.dice import DiceSource, Roll, keyed_dice, parse_roll
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.state import points_won
from tavla.training.workers import Workers

Player = Callable[[Position, Roll], Play]

_PAIRS_PER_TASK = 4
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
    players: tuple[Player, Player], rules: Rules, *, pairs: int, seed: int, workers: Workers
) -> Iterator[Points]:
    """Yield the mean of each pair of games, in which the players swap sides on the same dice."""
    tasks = (range(pairs)[n : n + _PAIRS_PER_TASK] for n in range(0, pairs, _PAIRS_PER_TASK))
    for results in workers.map(_play_pairs, (players, rules, seed), tasks):
        yield from results


def _play_pairs(terms: tuple[tuple[Player, Player], Rules, int], pairs: range) -> list[Points]:
    players, rules, seed = terms
    results = []
    for pair in pairs:
        dice = keyed_dice(f"duel {seed} {pair}".encode())
        there, back = (_play_game(order, rules, dice) for order in (players, players[::-1]))
        results.append(
            Points((there.scored - back.scored) / 2, (there.adjusted - back.adjusted) / 2)
        )
    return results


def _play_game(players: tuple[Player, Player], rules: Rules, dice: DiceSource) -> Points:
    """A roll's luck is its worth less the mean of all rolls, so it averages zero for any judge."""
    position, luck = Position.start(), 0.0
    for turn in itertools.count():
        roll, sign = parse_roll(dice(turn)), (-1) ** turn
        luck += sign * shared_judge(rules).luck(position, roll, away=None)
        position = position.after(players[turn % 2](position, roll))
        if position.is_over:
            break
    scored = sign * points_won(position)
    return Points(scored, scored - luck)
