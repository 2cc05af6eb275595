"""A play, its steps, and how it is printed."""

import functools
from collections import Counter
from dataclasses import dataclass

from tavla.rules.side import BAR, OFF


@dataclass(frozen=True, slots=True)
class Step:
    """One checker moved by one die, in the mover's numbering: 25 is the bar, 0 is off."""

    source: int
    target: int
    hit: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    """A whole turn, in an order that can be played. With no steps, the mover could not move.

    Two plays are equal when their results are.
    """

    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        """The short form, which names a stop on the way only if it hits: `24/13`, `13/7*/5`."""
        return _text(self.steps)

    def __repr__(self) -> str:
        return f"<Play {str(self) or '(none)'}>"

    def __eq__(self, other: object) -> bool:
        return self._effect() == other._effect() if isinstance(other, Play) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._effect())

    def _effect(self) -> tuple[frozenset[tuple[int, int]], frozenset[int]]:
        change = Counter(step.target for step in self.steps)
        change.subtract(step.source for step in self.steps)
        hits = frozenset(step.target for step in self.steps if step.hit)
        return frozenset(item for item in change.items() if item[1]), hits


def point_text(point: int) -> str:
    """A point as notation writes it."""
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


@functools.lru_cache(maxsize=8192)
def _text(steps: tuple[Step, ...]) -> str:
    paths = sorted(_paths(steps), key=lambda path: (-path[0].source, -path[-1].target))
    repeats = Counter(_path_text(path) for path in paths)
    for text in list(repeats):
        if f"{text}*" in repeats:  # the hitter and its cover are one entry
            repeats[f"{text}*"] += repeats.pop(text)
    return " ".join(text + (f"({times})" if times > 1 else "") for text, times in repeats.items())


def _paths(steps: tuple[Step, ...]) -> list[list[Step]]:
    paths: list[list[Step]] = []
    for step in sorted(steps, key=lambda step: -step.source):
        arrived = [path for path in paths if path[-1].target == step.source]
        if arrived:
            # Of a hitter and its cover, it is the cover that moves on.
            min(arrived, key=lambda path: path[-1].hit).append(step)
        else:
            paths.append([step])
    return paths


def _path_text(path: list[Step]) -> str:
    stops = (point_text(s.target) + "*" * s.hit for s in path if s.hit or s is path[-1])
    return "/".join([point_text(path[0].source), *stops])
