"""The computer as an opponent: five levels, and its answer to a resignation."""

import random
from dataclasses import astuple
from typing import NamedTuple

from tavla.engine.chances import equity
from tavla.engine.engine import Engine
from tavla.engine.match_equity import goal_at
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact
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


def choose_play(
    engine: Engine,
    level: Level,
    position: Position,
    roll: Roll,
    away: tuple[int, int] | None = None,
) -> Play:
    """A level's play. Races are played straight: a slip there looks like a fault, not a plan."""
    if not level.blur or not has_contact(position):
        return engine.best_play(position, roll, plies=level.plies, away=away)
    ranked = engine.rank_plays(position, roll, plies=level.plies, away=away)[: level.considered]
    misjudgement = random.Random(f"{position.id} {roll}")
    return max(ranked, key=lambda entry: misjudgement.gauss(entry.equity, level.blur)).play


def accepts_resignation(engine: Engine, state: MatchState) -> bool:
    """Take the one point on offer, unless playing on for the mars is worth more."""
    assert state.offer is not None
    away = state.away(state.mover)
    if state.roll:
        chances = engine.rank_plays(state.position, state.roll, away=away)[0].chances
    else:
        chances = engine.evaluate(state.position, plies=2, away=away)
    worth = equity(astuple(chances), goal_at(away, engine.rules))
    return (-worth if state.offer.player == state.mover else worth) <= 1 + _NEGLIGIBLE
