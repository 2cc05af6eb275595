"""A turn as arrays, and a step as a number. docs/library.md describes both; they never change."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tavla.rules.dice import FACES
from tavla.rules.side import BAR, CHECKERS, HOME_POINTS
from tavla.rules.turn import Turn

PASS = BAR * len(FACES)

Observation = dict[str, NDArray[np.int8]]

_HOME = range(1, HOME_POINTS + 1)
_HIGHEST = [CHECKERS] * 2 * (BAR + 1) + [4] * len(FACES) + [1] * (HOME_POINTS + 2)


def action_of(source: int, die: int) -> int:
    """A step's number."""
    return (source - 1) * len(FACES) + die - 1


def step_of(action: int) -> tuple[int, int]:
    """An action's source and die."""
    source, die = divmod(action, len(FACES))
    return source + 1, die + 1


def action_space() -> Any:
    """Every source with every die, and the pass."""
    return spaces.Discrete(PASS + 1)


def observation_space() -> Any:
    """The board with the dice, and the mask."""
    return spaces.Dict(
        observation=spaces.Box(0, np.array(_HIGHEST, np.int8), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (PASS + 1,), np.int8),
    )


def observation_of(turn: Turn, actions: Iterable[int], *, is_mover: bool) -> Observation:
    """What a player sees. Only the mover has actions."""
    sides = turn.mover + turn.opponent if is_mover else turn.opponent + turn.mover
    dice, hits = map(turn.dice.count, FACES), (point in turn.hit_at_home for point in _HOME)
    mask = bytearray(PASS + 1)
    for action in actions if is_mover else ():
        mask[action] = 1
    values = bytearray((*sides, *dice, *hits, turn.ban, is_mover))
    return {
        "observation": np.frombuffer(values, np.int8),
        "action_mask": np.frombuffer(mask, np.int8),
    }
