"""All the chance in one game of self-play: its kind, its dice and its players' misjudgements."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import START_BOARD, BoardArray
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS
from tavla.engine.levels import LEVELS, Level
from tavla.training.starts import back_game, late_hit

MAX_TURNS = 300
_CONSIDERED = max(level.considered for level in LEVELS.values())

_EXPLORERS = tuple(Level(0, _CONSIDERED, blur) for blur in (0.003, 0.013, 0.025, 0.05))
_SLIP_SHARE = 0.02
_RANKED_SHARE = 0.35


class _Kind(NamedTuple):
    """A kind of game. Each side is one of `players`, and plays at 0 plies."""

    share: float
    start: Callable[[np.random.Generator], BoardArray]
    players: tuple[Level, ...]
    most_unrecorded: int
    trace_decay: float


# Back games and late hits are decided many turns later, so their targets look further.
_KINDS = (
    _Kind(0.58, lambda _: START_BOARD, _EXPLORERS, 5, 0.75),
    _Kind(0.22, lambda _: START_BOARD, tuple(LEVELS.values()), 30, 0.75),
    _Kind(0.11, back_game, _EXPLORERS, 5, 0.8),
    _Kind(0.09, late_hit, _EXPLORERS, 2, 0.8),
)


class Script(NamedTuple):
    """The arrays have a row for each turn."""

    start: BoardArray
    unrecorded: int  # the first turns, which only lead to a position
    trace_decay: float  # the share of an error that is carried one turn back
    rolls: NDArray[np.int64]
    misjudgements: NDArray[np.float64]  # what is added to the equities of the best few plays
    slips: NDArray[np.int64]  # unless 0, a number that picks any legal play
    ranked: NDArray[np.bool_]  # whether every play is valued, for the pruner to learn from


def random_script(random: np.random.Generator) -> Script:
    """A game of any kind."""
    kind = _KINDS[random.choice(len(_KINDS), p=[kind.share for kind in _KINDS])]
    misjudgements = random.standard_normal((MAX_TURNS, _CONSIDERED))
    for side in range(2):
        _, considered, blur = kind.players[random.integers(len(kind.players))]
        misjudgements[side::2] *= blur
        misjudgements[side::2, considered:] = -np.inf
    slips = random.integers(2**31, size=MAX_TURNS) * (random.random(MAX_TURNS) < _SLIP_SHARE)
    return Script(
        kind.start(random),
        int(random.integers(kind.most_unrecorded)),
        kind.trace_decay,
        random.choice(ROLLS, MAX_TURNS, p=ROLL_CHANCES),
        misjudgements,
        slips,
        (random.random(MAX_TURNS) < _RANKED_SHARE) | (slips > 0),
    )
