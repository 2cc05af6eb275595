"""A position's value taken apart: what each of the 21 rolls plays, and what it is then worth."""

from typing import NamedTuple

from tavla.engine.boards import board_of, play_of
from tavla.engine.chances import equities, within_bounds
from tavla.engine.kernels.dice import ROLL_CHANCES
from tavla.engine.kernels.layout import Goal
from tavla.engine.search.evaluator import Evaluator, Replies, Work
from tavla.engine.search.ranking import ranked
from tavla.rules.dice import ALL_ROLLS, Roll
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact

_SAME_EQUITY = 5e-7  # the rounding of the bear-off tables


class MappedRoll(NamedTuple):
    """A roll, the play that the search takes for it, and the mover's equity after that."""

    roll: Roll
    play: Play
    equity: float


class RollMap(NamedTuple):
    """The 21 rolls from 1-1 to 6-6, and their mean, in which a double counts half."""

    rolls: list[MappedRoll]
    mean: float


def map_rolls(evaluator: Evaluator, position: Position, goal: Goal, plies: int) -> Work[RollMap]:
    """The map of the side on roll, with each play judged at `plies`."""
    replies = yield from evaluator.by_roll(board_of(position), goal, plies)
    if not has_contact(position):
        yield from _break_ties(evaluator, position, goal, plies, replies)
    worths = equities(within_bounds(replies.chances), goal)
    plays = [play_of(packed, position) for packed in replies.plays.tolist()]
    rolls = list(map(MappedRoll, ALL_ROLLS, plays, worths.tolist()))
    return RollMap(rolls, float(ROLL_CHANCES @ worths))


def _break_ties(
    evaluator: Evaluator, position: Position, goal: Goal, plies: int, replies: Replies
) -> Work[None]:
    """In a decided race the search takes any play. Put a ranking's choice in its place."""
    board = board_of(position)
    for roll, worth in enumerate(equities(replies.chances, goal)):
        plays, results = evaluator.results(board, roll, goal.ban)
        row = (yield from ranked(evaluator, results, goal, 0)).order[0]
        if plays[row] != replies.plays[roll]:
            chances = yield from evaluator.after_reply(results[row][None], goal, plies)
            if abs(equities(chances, goal)[0] - worth) <= _SAME_EQUITY:
                replies.plays[roll] = plays[row]
