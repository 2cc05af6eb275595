"""Counts the taps from the first screen to the answer of "What should I play?".

    python benchmarks/real_board_taps.py

Each position is from another of the engine's games against itself: after 10 to 30 turns, and still
with contact. The client's own code is given the taps, in Node.
"""

import json
import random
import statistics
import subprocess
from pathlib import Path

from tavla import Position
from tavla.engine import Engine
from tavla.rules.position import has_contact

POSITIONS = 200
TURNS = range(10, 31)
LIMIT = 30


def middle_games(engine: Engine, chance: random.Random) -> list[Position]:
    """One position from each of as many games as it takes."""
    found: list[Position] = []
    while len(found) < POSITIONS:
        game = [Position.start()]
        while len(game) < TURNS.stop and has_contact(game[-1]):
            roll = chance.randint(1, 6), chance.randint(1, 6)
            game.append(game[-1].after(engine.best_play(game[-1], roll, plies=0)))
        if middle := list(filter(has_contact, game[TURNS.start :])):
            found.append(chance.choice(middle))
    return found


def main() -> None:
    """Print a row for each way of tapping."""
    positions = middle_games(Engine(threads=1), random.Random(1))
    sides = [[one.mover.counts, one.opponent.counts] for one in positions]
    occupied = statistics.mean(sum(n > 0 for side in both for n in side[1:]) for both in sides)
    print(f"{POSITIONS} positions, with {occupied:.1f} stacks on average")
    command = ["node", str(Path(__file__).with_suffix(".js"))]
    counted = subprocess.check_output(command, input=json.dumps(sides), text=True)
    for way, taps in json.loads(counted).items():
        within = sum(count <= LIMIT for count in taps)
        spread = f"{min(taps)} to {max(taps)}, median {statistics.median(taps):g}"
        print(f"{way}: {spread}; {within} within {LIMIT}")


if __name__ == "__main__":
    main()
