"""The tutor, which objects to blunders only, and explains them."""

from typing import NamedTuple

from tavla.analysis.facts import Fact
from tavla.analysis.reasons import reasons_for
from tavla.engine import Engine, RankedPlay
from tavla.rules.play import Play
from tavla.rules.state import MatchState

BLUNDER = 0.08


class Objection(NamedTuple):
    """A play, the better one, and the difference between them."""

    played: RankedPlay
    best: RankedPlay
    facts: list[Fact]


def best_plays(engine: Engine, state: MatchState, count: int) -> list[RankedPlay]:
    """The best few plays of the current roll, at the match's score."""
    roll, away = state.current_roll(), state.away(state.mover)
    return engine.rank_plays(state.position, roll, away=away, shown=count, most=count)


def object_to(engine: Engine, state: MatchState, play: Play) -> Objection | None:
    """The objection to a legal play, if it is a blunder."""
    roll, away = state.current_roll(), state.away(state.mover)
    found = engine.compare(state.position, roll, play, away=away, shown=1)
    if found.loss < BLUNDER:
        return None
    played, best = found.played, found.ranked[0]
    return Objection(played, best, reasons_for(state.position, played, best, state.rules, away))
