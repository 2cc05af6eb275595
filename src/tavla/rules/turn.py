"""Moving checkers: which single steps may be taken, and which sequences make a play."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from tavla.rules.dice import Roll
from tavla.rules.options import Rules
from tavla.rules.play import Play, Step
from tavla.rules.side import BAR, CHECKERS, HOME_POINTS, OFF, Counts, facing

_step = functools.cache(Step)  # there are few, and each takes longer to make than to find
_SOURCES = range(BAR, OFF, -1)
# What a checker on a point, and a hit there, add to the number that stands for a board.
_CHECKER = [16**point for point in range(BAR + 1)]
_HIT = [16 ** (BAR + 2) << point for point in range(BAR + 1)]


class Branch(NamedTuple):
    """A step, the die that it uses, and where it leads."""

    step: Step
    die: int
    turn: "Turn"


class Turn(NamedTuple):
    """A turn at some point between its first step and its last."""

    mover: Counts
    opponent: Counts
    dice: tuple[int, ...]  # those left, the highest first
    ban: bool
    hit_at_home: frozenset[int] = frozenset()

    @classmethod
    def begin(cls, mover: Counts, opponent: Counts, roll: Roll, rules: Rules) -> "Turn":
        """The turn before its first step. Doubles are four steps."""
        high, low = roll
        return cls(mover, opponent, (high,) * 4 if high == low else roll, not rules.hit_and_run)

    @property
    def held(self) -> list[int]:
        """The points whose only checker hit there, and so must stay."""
        return sorted(point for point in self.hit_at_home if self.mover[point] == 1)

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

    def take(self, source: int, die: int) -> Branch:
        """Take a step that breaks no rule."""
        target = max(source - die, OFF)
        hit = target != OFF and self.opponent[facing(target)] == 1
        left = self.dice[1:] if die == self.dice[0] else self.dice[:1]
        return Branch(_step(source, target, hit), die, self.moved(source, target, hit, left))

    def moved(self, source: int, target: int, hit: bool, left: tuple[int, ...]) -> "Turn":
        """The turn after a step, with these dice left."""
        mover, opponent, _, ban, hit_at_home = self
        if hit:
            opponent = _moved(opponent, facing(target), BAR)
            if ban and target <= HOME_POINTS:
                hit_at_home |= {target}
        return Turn(_moved(mover, source, target), opponent, left, ban, hit_at_home)

    def possible_steps(self) -> list[tuple[int, int]]:
        """The source and die of each next step, whether or not the other dice can follow it."""
        mover, opponent, dice, _, hit_at_home = self
        sources = [BAR] if mover[BAR] else list(itertools.compress(_SOURCES, reversed(mover)))
        # Most steps can only be blocked, and asking for the rule would double a server's work here.
        return [
            (source, die)
            for die in dict.fromkeys(dice)
            for source in sources
            if (
                opponent[BAR - source + die] <= 1
                if source > die and source not in hit_at_home
                else self.broken_rule(source, die) is None
            )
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


Edge = tuple[int, int, int, bool, int]
"""A step's source, target and die, whether it hits, and the number of the node that it leads to."""


class StepGraph(NamedTuple):
    """The steps that lead to a legal play. Node 0 is the start; a play ends where none go on."""

    edges: list[list[Edge]]
    held: list[list[int]]
    """Each node's `Turn.held`."""
    results: list[int]
    """One node for each distinct result."""


def step_graph(start: Turn) -> StepGraph:
    """Try every sequence of steps, and keep those that use the most of the roll."""
    reached, edges = _reach(start)
    # As many dice as possible, and of two that cannot both be played, the larger.
    least_left = min((len(dice), dice) for dice in {dice for _, dice, _ in reached})[1]
    kept = [False] * len(reached)
    for node in reversed(range(len(reached))):
        _, dice, turn = reached[node]
        # Bearing off the last checker ends the turn, whatever dice are left.
        ends = dice == least_left or (turn is not None and turn.mover[OFF] == CHECKERS)
        kept[node] = ends or any(kept[edge[-1]] for edge in edges[node])
    if not all(kept):
        numbers = list(itertools.accumulate(kept, initial=0))
        reached = list(itertools.compress(reached, kept))
        edges = [
            [(*edge[:-1], numbers[edge[-1]]) for edge in own if kept[edge[-1]]]
            for own in itertools.compress(edges, kept)
        ]
    results: dict[int, int] = {}
    for node, (board, dice, _) in enumerate(reached):
        if dice == least_left:
            results.setdefault(board, node)
    held = [turn.held if turn and turn.hit_at_home else [] for _, _, turn in reached]
    return StepGraph(edges, held, list(results.values()))


_Reached = tuple[int, tuple[int, ...], Turn | None]
"""A number for the board, the dice left, and the turn unless it is over and holds no checker."""


def _reach(start: Turn) -> tuple[list[_Reached], list[list[Edge]]]:
    """Each turn that steps lead to, in order of depth, and its edges.

    A server does this for every roll, so it compares numbers, and makes a `Turn` only if it must.
    """
    reached: list[_Reached] = [(0, start.dice, start)]
    edges: list[list[Edge]] = []
    numbers: dict[tuple[int, tuple[int, ...]], int] = {}
    for board, dice, turn in reached:  # grows while it is walked
        own: list[Edge] = []
        edges.append(own)
        if turn is None:
            continue
        for source, die in turn.possible_steps():
            target = source - die if source > die else OFF
            hit = target != OFF and turn.opponent[BAR - target] == 1
            after = board + _CHECKER[target] - _CHECKER[source] + (hit and _HIT[target])
            left = dice[1:] if die == dice[0] else dice[:1]
            if (node := numbers.get((after, left))) is None:
                node = numbers[after, left] = len(reached)
                needed = left or (hit and target <= HOME_POINTS) or turn.hit_at_home
                onward = turn.moved(source, target, hit, left) if needed else None
                reached.append((after, left, onward))
            own.append((source, target, die, hit, node))
    return reached, edges


class Choices(NamedTuple):
    """All that a roll allows."""

    plays: Mapping[tuple[Counts, Counts], Play]
    """One play for each distinct result."""
    next_steps: Mapping[Turn, list[Branch]]
    """From the start on, the steps that lead to a legal play. None are left at its end."""


@functools.lru_cache(maxsize=32)
def choices(start: Turn) -> Choices:
    """The `step_graph` as turns and plays. A play is the first route to its result."""
    graph = step_graph(start)
    turns, routes = {0: start}, {0: tuple[Step, ...]()}
    next_steps: dict[Turn, list[Branch]] = {}
    for node, edges in enumerate(graph.edges):
        branches = next_steps[turns[node]] = [turns[node].take(e[0], e[2]) for e in edges]
        for branch, (*_, to) in zip(branches, edges, strict=True):
            if to not in turns:
                turns[to], routes[to] = branch.turn, (*routes[node], branch.step)
    plays = {(turns[n].mover, turns[n].opponent): Play(routes[n]) for n in graph.results}
    return Choices(plays, next_steps)


def plays_that_leave(start: Turn, mover: Counts) -> list[Play]:
    """Those of `choices` after which the mover's checkers stand so, mostly without listing all."""
    wanted_below = list(itertools.accumulate(mover))

    def towards_it(turn: Turn) -> Iterator[Branch]:
        # Checkers only move down, so none may pass a point that has enough at or below it.
        short = list(map(operator.lt, itertools.accumulate(turn.mover), wanted_below))
        for die in dict.fromkeys(turn.dice):
            for source in itertools.compress(_SOURCES, reversed(turn.mover)):
                helps = all(short[max(source - die, OFF) : source])
                if helps and turn.broken_rule(source, die) is None:
                    yield turn.take(source, die)

    plays: dict[Counts, Play] = {}
    for turn, route in _routes(start, towards_it).items():
        if turn.mover == mover and not turn.dice:
            plays.setdefault(turn.opponent, Play(route))
    # A play that leaves dice is legal only if none uses more, and that takes the whole list.
    return [*plays.values()] or [p for (own, _), p in choices(start).plays.items() if own == mover]


def _routes(
    start: Turn, onward: Callable[[Turn], Iterable[Branch]]
) -> dict[Turn, tuple[Step, ...]]:
    """The first route to each turn that can be reached, in order of depth."""
    routes: dict[Turn, tuple[Step, ...]] = {start: ()}
    reached = [start]
    for turn in reached:  # grows while it is walked
        for branch in onward(turn) if turn.dice else ():
            if branch.turn not in routes:
                routes[branch.turn] = (*routes[turn], branch.step)
                reached.append(branch.turn)
    return routes
