"""The 21 distinct rolls, numbered 1-1, 2-1, 2-2, 3-1 and so on."""

import numpy as np

from tavla.engine.compiler.jit import inlined

DICE = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ROLLS = len(DICE)
ROLL_CHANCES = np.where(DICE[:, 0] == DICE[:, 1], 1 / 36, 2 / 36)


@inlined
def roll_at(roll: int) -> tuple[int, int, float]:
    """A roll's higher die, its lower die and its chance."""
    return DICE[roll, 0], DICE[roll, 1], ROLL_CHANCES[roll]
