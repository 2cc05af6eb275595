"""Statistics of each player's throws, and what fair dice would give."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tavla.rules.dice import FACES, Roll
from tavla.rules.events import Event, Thrown
from tavla.rules.position import Position
from tavla.rules.state import MatchState

Measure = Callable[[Position, Roll], int]

_ROLLS = [(first, second) for first in FACES for second in FACES]


class Throw(NamedTuple):
    """Two dice, and the position in which they were thrown. An opening throw has no `player`."""

    player: int | None
    position: Position
    dice: Roll
    game: int


class Figure(NamedTuple):
    """A sum over a player's rolls, with its mean and standard deviation on fair dice."""

    found: int
    expected: float
    deviation: float


def standing_throws(state: MatchState, events: Iterable[Event]) -> list[Throw]:
    """A match's throws by their number. One that was taken back and came again counts once."""
    throws: list[Throw] = []
    for event in events:
        if isinstance(event, Thrown):
            throws.append(Throw(state.player, state.position, event.dice, state.game))
        state = state.after(event)
        del throws[state.throws :]
    return throws


def figures(throws: Sequence[Throw], player: int) -> dict[str, Figure]:
    """Rolls, doubles, pips, rolls that entered from the bar, and each face."""
    own = [throw for throw in throws if throw.player == player]
    return {name: _figure(own, measure) for name, measure in _MEASURES.items()}


def _figure(throws: Sequence[Throw], measure: Measure) -> Figure:
    found, expected, variance = 0, 0.0, 0.0
    for _, position, dice, _ in throws:
        values = [measure(position, roll) for roll in _ROLLS]
        mean = sum(values) / len(values)
        found += measure(position, dice)
        expected += mean
        variance += sum((value - mean) ** 2 for value in values) / len(values)
    return Figure(found, expected, math.sqrt(variance))


def _enters(position: Position, roll: Roll) -> int:
    return bool(position.mover.bar) and any(position.opponent[die] < 2 for die in roll)


def _face(face: int) -> Measure:
    return lambda _, roll: roll.count(face)


_MEASURES: dict[str, Measure] = {
    "rolls": lambda *_: 1,
    "doubles": lambda _, roll: roll[0] == roll[1],
    "pips": lambda _, roll: sum(roll) * (2 if roll[0] == roll[1] else 1),
    "entries": _enters,
    **{str(face): _face(face) for face in FACES},
}
