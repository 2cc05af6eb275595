"""Naming the rule that an illegal play breaks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tavla.rules.errors import IllegalPlayError
from tavla.rules.play import Step
from tavla.rules.side import BAR, OFF
from tavla.rules.turn import Turn, choices

# When readings of a play get equally far, the later rule here tells the player more.
_RULES = ("no_checker", "enter_first", "not_all_home", "higher_checker", "blocked", "hit_and_run")

Reading = tuple[tuple[int, int], ...]
"""One way to make the written moves: a source and a die for each step."""


class _Failure(NamedTuple):
    steps_taken: int
    rank: int
    error: IllegalPlayError | None  # None if each step is possible


def explain_play(start: Turn, moves: Sequence[Step]) -> IllegalPlayError:
    """Why no legal play makes these moves, told for the reading of them that gets furthest."""
    spans = tuple((move.source, move.target) for move in moves)
    if readings := dict.fromkeys(_readings(spans, start.dice)):
        return _furthest_failure(start, readings)
    if start.mover[BAR] and all(move.source != BAR for move in moves):
        return IllegalPlayError.of("enter_first")
    return IllegalPlayError.of("wrong_dice", roll=f"{start.dice[0]}-{start.dice[1]}")


def explain_attempt(
    start: Turn, taken: Reading, source: int, target: int | None
) -> IllegalPlayError | None:
    """Why, after some steps, a checker cannot go to `target`, or anywhere; None if it can."""
    legal = {node.turn for node in choices(start).nodes}
    turn = _walk(start, taken)
    if isinstance(turn, _Failure):
        return turn.error
    if not turn.dice:
        return IllegalPlayError.of("no_dice_left")
    if target is None:
        readings: list[Reading] = [((source, die),) for die in turn.dice]
    else:
        readings = list(_readings(((source, target),), turn.dice))
    if not readings:
        rule = turn.broken_rule(source, turn.dice[0])
        if rule in ("no_checker", "enter_first", "hit_and_run"):  # these hold for any die
            return _step_error(rule, source, turn.dice[0])
        return IllegalPlayError.of("wrong_dice", roll="-".join(map(str, turn.dice[:2])))
    if any(_walk(turn, reading) in legal for reading in readings):
        return None
    return _furthest_failure(start, (taken + reading for reading in readings))


def _readings(spans: tuple[tuple[int, int], ...], dice: tuple[int, ...]) -> Iterator[Reading]:
    """Every order and choice of dice that covers the spans, on an empty board."""
    if not spans:
        yield ()
    if len(spans) > len(dice):
        return
    for index, (source, target) in enumerate(spans):
        others = spans[:index] + spans[index + 1 :]
        for used, die in enumerate(dice):
            stop = max(source - die, OFF)
            if stop >= target and die not in dice[:used]:
                left = others if stop == target else ((stop, target), *others)
                for rest in _readings(left, dice[:used] + dice[used + 1 :]):
                    yield ((source, die), *rest)


def _walk(turn: Turn, reading: Reading) -> Turn | _Failure:
    for taken, (source, die) in enumerate(reading):
        if die not in turn.dice:
            return _Failure(taken, -1, IllegalPlayError.of("no_dice_left"))
        if rule := turn.broken_rule(source, die):
            return _Failure(taken, _RULES.index(rule), _step_error(rule, source, die))
        _, turn = turn.take(source, die)
    return turn


def _step_error(rule: str, source: int, die: int) -> IllegalPlayError:
    if rule == "no_checker" and source == BAR:
        return IllegalPlayError.of("bar_is_empty")
    return IllegalPlayError.of(rule, point=source - die if rule == "blocked" else source, die=die)


def _furthest_failure(start: Turn, readings: Iterable[Reading]) -> IllegalPlayError:
    """Why the reading that gets furthest fails. If each step is possible, it uses too few dice."""

    def failure_of(reading: Reading) -> _Failure:
        end = _walk(start, reading)
        return end if isinstance(end, _Failure) else _Failure(len(reading), len(_RULES), None)

    taken, _, error = max(map(failure_of, readings), key=lambda failure: failure[:2])
    if error:
        return error
    playable = len(choices(start).ends[0].route)
    if playable == taken:
        return IllegalPlayError.of("larger_die", die=start.dice[0])
    if playable == len(start.dice) == 2:
        return IllegalPlayError.of("both_dice")
    return IllegalPlayError.of("more_dice", count=playable)
