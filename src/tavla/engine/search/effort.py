"""How hard the engine looks at a board: so many plies ahead, or by playing on from it."""

import functools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tavla.engine.kernels.dice import DICE, ROLLS
from tavla.engine.kernels.lookahead import EVERY_PLAY, Shortlist

ROUND = 36
"""In so many games of a rollout, each turn has each of the 36 throws once."""

_TO_THE_END = 400  # a longer game is valued where it stands
_THROWS = np.repeat(np.arange(ROLLS), np.where(DICE[:, 0] == DICE[:, 1], 1, 2))


@dataclass(frozen=True, slots=True)
class Search:
    """The mean over all rolls, `plies` turns ahead. At 1 ply it looks at the replies in `keep`."""

    plies: int
    keep: Shortlist = EVERY_PLAY


@dataclass(frozen=True, slots=True)
class Rollout:
    """Some games, each cut off after `plies` turns. A game's dice follow from seed and number.

    After a search of `searched` plies, a game gives only the change that its later turns bring.
    """

    games: range
    seed: int = 0
    plies: int = _TO_THE_END
    searched: int = 0

    def parts(self, size: int) -> list["Rollout"]:
        """The same games, so many at a time."""
        firsts = range(0, len(self.games), size)
        return [replace(self, games=self.games[first : first + size]) for first in firsts]

    def rolls(self) -> NDArray[np.int64]:
        """A row of rolls for each game."""
        rows = [_round(self.seed, game // ROUND, self.plies)[game % ROUND] for game in self.games]
        return np.array(rows, np.int64)


Effort = Search | Rollout


@functools.lru_cache(maxsize=64)
def _round(seed: int, number: int, turns: int) -> NDArray[np.int64]:
    """The rolls of one round. Over 36 rounds, the first two turns have every pair of throws."""
    throws = np.tile(_THROWS[:, None], (1, turns))
    rolls = np.random.default_rng([seed, 1, number]).permuted(throws, axis=0)
    first, second = np.random.default_rng([seed, 0]).permuted(throws[:, :2], axis=0).T
    rolls[:, 0], rolls[:, 1] = first, np.roll(second, number)
    return rolls
