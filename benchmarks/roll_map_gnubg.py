"""Runs in GNU Backgammon's own Python for `roll_map.py`: each roll's best play and its equity."""

import json
import os
from typing import Any

_OFF = 0


def best_of_roll(board: Any, roll: Any, plies: int) -> tuple[list[tuple[int, int]], float]:
    """The moves of the best play, and the mover's cubeless equity with a backgammon as 2."""
    import gnubg

    # As in a duel: a match too long to end, with the price of a backgammon at 0.
    cube = gnubg.cubeinfo(1, -1, 0, 25, (0, 0), 0, 0)
    cube["gammonprice"] = ((1.0, 0.0), (1.0, 0.0))
    context = gnubg.evalcontext(0, plies, 1, 1, 0.0)
    other, mover = map(list, board)
    points = gnubg.findbestmove((tuple(other), tuple(mover)), cube, context, tuple(roll))
    moves = [(a, max(b, _OFF)) for a, b in zip(points[::2], points[1::2], strict=True)]
    for source, target in moves:
        mover[source - 1] -= 1
        if target != _OFF:
            mover[target - 1] += 1
            other[24] += other[24 - target]
            other[24 - target] = 0
    # Its chances of a gammon include those of a backgammon.
    win, gammon, _, lose_gammon, *_ = gnubg.evaluate((tuple(mover), tuple(other)), cube, context)
    return moves, -(2 * win - 1 + gammon - lose_gammon)


if __name__ == "__main__":
    try:
        answers = [best_of_roll(*question) for question in json.load(os.fdopen(0))]
        with os.fdopen(1, "w") as out:
            print(f"\ntavla {json.dumps(answers)}", file=out)
    finally:
        os._exit(0)  # or the program would wait for commands
