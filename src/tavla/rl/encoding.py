"""A turn as arrays, and a step as a number. docs/library.md describes both; they never change."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tavla.rl.kernels import BAN, DICE, HITS, IS_MOVER, OTHER, PASS
from tavla.rules.dice import FACES
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.side import CHECKERS, Side

Row = NDArray[np.int8]
Observation = dict[str, Row]

TURNED = np.r_[OTHER:DICE, :OTHER, DICE : IS_MOVER + 1]
"""The indices that give an observation from the other side."""

_HIGHEST = [CHECKERS] * DICE + [4] * (HITS - DICE) + [1] * (IS_MOVER + 1 - HITS)


def step_of(action: int) -> tuple[int, int]:
    """An action's source and die."""
    source, die = divmod(action, len(FACES))
    return source + 1, die + 1


def not_an_action(action: object) -> TavlaError:
    """The refusal of what is outside the action space."""
    return TavlaError(f"an action is a whole number from 0 to {PASS}, not {quoted(action)}")


def action_space() -> Any:
    """Every source with every die, and the pass."""
    return spaces.Discrete(PASS + 1)


def observation_space() -> Any:
    """The board with the dice, and the mask."""
    return spaces.Dict(
        observation=spaces.Box(0, np.array(_HIGHEST, np.int8), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (PASS + 1,), np.int8),
    )


def row_of(position: Position, rules: Rules) -> Row:
    """What the mover sees before the roll."""
    counts = position.mover.counts + position.opponent.counts
    return np.array([*counts, *bytes(BAN - DICE), not rules.hit_and_run, True], np.int8)


def sides_in(row: bytes) -> tuple[Side, Side]:
    """The checkers of the one who sees a row, and of the other."""
    return Side(tuple(row[:OTHER])), Side(tuple(row[OTHER:DICE]))


def dice_in(row: bytes) -> list[int]:
    """The dice left, the highest first."""
    return [face for face in reversed(FACES) for _ in range(row[DICE + face - 1])]
