"""The computer as an opponent: five levels, and its answer to a resignation."""

import random
from typing import NamedTuple

from tavla.engine.arguments import Away
from tavla.engine.judge import Judge
from tavla.engine.search.evaluator import Cancel
from tavla.rules.dice import RollLike, parse_roll
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact, require_unfinished
from tavla.rules.state import MatchState


class Level(NamedTuple):
    """A weak level misjudges each of the best few plays by `blur`, in points per game."""

    plies: int
    considered: int = 1
    blur: float = 0.0


LEVELS = {
    1: Level(plies=0, considered=8, blur=0.5),
    2: Level(plies=0, considered=5, blur=0.15),
    3: Level(plies=0, considered=3, blur=0.055),
    4: Level(plies=0),
    5: Level(plies=3),
}

_NEGLIGIBLE = 1e-3


def checked_level(level: int) -> Level:
    """A level by its number."""
    if isinstance(level, bool) or level not in list(LEVELS):
        raise TavlaError(f"the levels are 1 to 5, not {quoted(level)}")
    return LEVELS[level]


def choose_play(
    judge: Judge,
    level: Level,
    position: Position,
    roll: RollLike,
    away: Away = None,
    cancel: Cancel = None,
) -> Play:
    """A level's play. Races are played straight: a slip there looks like a fault, not a plan."""
    require_unfinished(position)
    if not level.blur or not has_contact(position):
        return judge.best_play(position, roll, plies=level.plies, away=away, cancel=cancel)
    ranked = judge.rank_plays(position, roll, plies=level.plies, away=away, most=level.considered)
    misjudgement = random.Random(f"{position.id} {parse_roll(roll)}")
    return max(ranked, key=lambda entry: misjudgement.gauss(entry.equity, level.blur)).play


def accepts_resignation(judge: Judge, state: MatchState) -> bool:
    """Take the one point on offer, unless playing on for the mars is worth more."""
    assert state.offer is not None
    away = state.away(state.mover)
    if state.roll:
        worth = judge.rank_plays(state.position, state.roll, away=away)[0].equity
    else:
        worth = judge.evaluate(state.position, plies=2, away=away).equity
    return (-worth if state.offer.player == state.mover else worth) <= 1 + _NEGLIGIBLE
