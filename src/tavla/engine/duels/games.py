"""Two players over many games, on mirrored dice and with the luck taken out."""

import functools
import itertools
import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tavla.engine.arguments import whole_number
from tavla.engine.duels.players import Player, PlayerLike, player_of, threads_for
from tavla.engine.engine import shared_engine
from tavla.engine.workers import Workers, on_threads
from tavla.rules.dice import DiceSource, keyed_dice, parse_roll
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.position import Position
from tavla.rules.state import points_won

MAX_GAMES = 10**6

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


class DuelResult(NamedTuple):
    """The first player's points a game. Taking out the luck keeps the mean, with far less noise."""

    games: int
    scored: Estimate
    luck_adjusted: Estimate

    @classmethod
    def of(cls, pairs: Iterable[Points]) -> "DuelResult":
        """From at least two pairs of games."""
        scored, adjusted = zip(*pairs, strict=True)
        return cls(2 * len(scored), Estimate.of(scored), Estimate.of(adjusted))


def duel(
    first: PlayerLike,
    second: PlayerLike,
    rules: Rules | None = None,
    *,
    games: int = 1000,
    plies: int = 0,
    seed: int = 0,
    threads: int | None = None,
) -> DuelResult:
    """Measure `first` against `second`, in pairs of games on the same dice.

    Each is a level, a weight file (at `plies`), "gnubg", or a `function(position, roll)` that
    returns a Play. With a function, the games are on one thread unless `threads` says more.
    """
    rules, pairs = rules_or_default(rules), (whole_number("games", games, 4, MAX_GAMES) + 1) // 2
    players = player_of(first, rules, plies), player_of(second, rules, plies)
    workers = on_threads(threads_for(players, threads))
    seed = whole_number("seed", seed, 0, 2**64 - 1)
    return DuelResult.of(play_pairs(players, rules, pairs=pairs, seed=seed, workers=workers))


def play_pairs(
    players: tuple[Player, Player], rules: Rules, *, pairs: int, seed: int, workers: Workers
) -> Iterator[Points]:
    """Yield the mean of each pair of games, in which the players swap sides on the same dice."""
    tasks = (range(pairs)[n : n + _PAIRS_PER_TASK] for n in range(0, pairs, _PAIRS_PER_TASK))
    for results in workers(functools.partial(_play_task, players, rules, seed), tasks):
        yield from results


def _play_task(
    players: tuple[Player, Player], rules: Rules, seed: int, pairs: range
) -> list[Points]:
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
        luck += sign * shared_engine(rules).luck(position, roll, away=None)
        position = position.after(players[turn % 2](position, roll))
        if position.is_over:
            break
    scored = sign * points_won(position)
    return Points(scored, scored - luck)
