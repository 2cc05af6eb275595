"""Moving checkers: which single steps may be taken, and which sequences make a play."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tavla.rules.play import Play, Step
from tavla.rules.side import BAR, CHECKERS, HOME_POINTS, OFF, Counts, facing

_step = functools.cache(Step)  # there are few, and each takes longer to make than to find


class Turn(NamedTuple):
    """A turn at some point between its first step and its last."""

    mover: Counts
    opponent: Counts
    dice: tuple[int, ...]  # those left, the highest first
    ban: bool
    hit_at_home: frozenset[int] = frozenset()

    @property
    def held(self) -> list[int]:
        """The points whose only checker hit there, and so must stay."""
        return [point for point in sorted(self.hit_at_home) if self.mover[point] == 1]

    def broken_rule(self, source: int, die: int) -> str | None:
        """The code of the rule that forbids this step, if any does."""
        if not self.mover[source]:
            return "no_checker"
        if self.mover[BAR] and source != BAR:
            return "enter_first"
        if source in self.hit_at_home and self.mover[source] == 1:
            return "hit_and_run"
        if source > die:
            return "blocked" if self.opponent[facing(source - die)] > 1 else None
        if any(self.mover[HOME_POINTS + 1 :]):
            return "not_all_home"
        if source < die and any(self.mover[source + 1 :]):
            return "higher_checker"
        return None

    def take(self, source: int, die: int) -> tuple[Step, "Turn"]:
        """A step that breaks no rule, and the turn after it."""
        mover, opponent, dice, ban, hit_at_home = self
        target = source - die if source > die else OFF
        hit = target != OFF and opponent[facing(target)] == 1
        if hit:
            opponent = _moved(opponent, facing(target), BAR)
            if ban and target <= HOME_POINTS:
                hit_at_home |= {target}
        left = dice[1:] if die == dice[0] else dice[:1]
        after = Turn(_moved(mover, source, target), opponent, left, ban, hit_at_home)
        return _step(source, target, hit), after

    def possible_steps(self) -> list[tuple[int, int]]:
        """The source and die of each next step, whether or not the other dice can follow it."""
        sources = [point for point in range(BAR, OFF, -1) if self.mover[point]]
        return [
            (source, die)
            for die in dict.fromkeys(self.dice)
            for source in sources
            if not self.broken_rule(source, die)
        ]


def apply_step(mover: Counts, opponent: Counts, step: Step) -> tuple[Counts, Counts]:
    """Both sides after a step."""
    if step.hit:
        opponent = _moved(opponent, facing(step.target), BAR)
    return _moved(mover, step.source, step.target), opponent


def _moved(counts: Counts, source: int, target: int) -> Counts:
    changed = list(counts)
    changed[source] -= 1
    changed[target] += 1
    return tuple(changed)


@dataclass(eq=False, slots=True)
class Node:
    """A turn that steps lead to, and the first route that was found to it."""

    turn: Turn
    route: tuple[Step, ...]
    branches: list[tuple[Step, int, "Node"]]
    """Each next step, with its die and the node that it leads to."""


def _walk(start: Turn, steps_of: Callable[[Turn], Iterable[tuple[int, int]]]) -> list[Node]:
    """Every turn that such steps lead to, the nearest first."""
    nodes = [Node(start, (), [])]
    known: dict[Turn, Node] = {}
    for node in nodes:  # grows while it is walked
        for source, die in steps_of(node.turn) if node.turn.dice else ():
            step, turn = node.turn.take(source, die)
            if not (onward := known.get(turn)):
                onward = known[turn] = Node(turn, (*node.route, step), [])
                nodes.append(onward)
            node.branches.append((step, die, onward))
    return nodes


class Choices(NamedTuple):
    """All that a roll allows."""

    nodes: list[Node]
    """The start, and each turn on the way to a legal play. A play ends where no step goes on."""
    ends: list[Node]
    """One node for each distinct result."""

    @property
    def plays(self) -> list[Play]:
        """One play for each distinct result."""
        return [Play(end.route) for end in self.ends]


def choices(start: Turn) -> Choices:
    """Try every sequence of steps, and keep those that use the most of the roll."""
    nodes = _walk(start, Turn.possible_steps)
    # As many dice as possible, and of two that cannot both be played, the larger.
    least_left = min({node.turn.dice for node in nodes}, key=lambda dice: (len(dice), dice))
    ends = [node for node in nodes if node.turn.dice == least_left]
    kept = set(ends)
    for node in reversed(nodes):
        if node.branches:
            node.branches = [branch for branch in node.branches if branch[-1] in kept]
        # Bearing off the last checker ends the turn, whatever dice are left.
        if node.branches or node.turn.mover[OFF] == CHECKERS:
            kept.add(node)
    return Choices([node for node in nodes if node in kept], ends)


def plays_that_leave(start: Turn, mover: Counts) -> list[Play]:
    """The legal plays after which the mover's checkers stand so, mostly without listing all."""
    wanted_below = list(itertools.accumulate(mover))

    def towards_it(turn: Turn) -> Iterator[tuple[int, int]]:
        # Checkers only move down, so none may pass a point that has enough at or below it.
        short = list(map(operator.lt, itertools.accumulate(turn.mover), wanted_below))
        for source, die in turn.possible_steps():
            if all(short[max(source - die, OFF) : source]):
                yield source, die

    # A play that leaves dice is legal only if none uses more, and that takes the whole list.
    ends = [node for node in _walk(start, towards_it) if not node.turn.dice] or choices(start).ends
    return [Play(end.route) for end in ends if end.turn.mover == mover]
