"""The engine's games against itself, as one decision after another."""

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from tavla import Position, Rules
from tavla.engine.engine import shared_engine
from tavla.rules.dice import ALL_ROLLS, Roll

_THROWS = [roll for roll in ALL_ROLLS for _ in set(roll)]


class Turn(NamedTuple):
    """`number` counts both sides' turns in the game, from 0."""

    position: Position
    roll: Roll
    game: int
    number: int


class Games:
    """Endless games under the ban, at 0 plies. Each pass over them sees the same turns."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._played: list[list[Turn]] = []

    def __iter__(self) -> Iterator[Turn]:
        for game in itertools.count():
            if game == len(self._played):
                self._played.append(list(self._play(game)))
            yield from self._played[game]

    def _play(self, game: int) -> Iterator[Turn]:
        engine, position = shared_engine(Rules()), Position.start()
        for number in itertools.count():
            if position.is_over:
                return
            roll = self._random.choice(_THROWS)
            yield Turn(position, roll, game, number)
            position = position.after(engine.best_play(position, roll, plies=0))
