"""The tutor, which objects to blunders only, and explains them."""

from typing import NamedTuple

from tavla.analysis.facts import Fact, compare_plays
from tavla.engine import Engine, RankedPlay
from tavla.rules.play import Play
from tavla.rules.state import MatchState

BLUNDER = 0.08


class Objection(NamedTuple):
    """A play, the better one, and the difference between them."""

    played: RankedPlay
    best: RankedPlay
    facts: list[Fact]


def ranked_plays(engine: Engine, state: MatchState) -> list[RankedPlay]:
    """The plays of the current roll, at the match's score."""
    return engine.rank_plays(state.position, state.current_roll(), away=state.away(state.mover))


def object_to(engine: Engine, state: MatchState, play: Play) -> Objection | None:
    """The objection to a legal play, if it is a blunder."""
    ranked = ranked_plays(engine, state)
    best, played = ranked[0], next(entry for entry in ranked if entry.play == play)
    if best.equity - played.equity < BLUNDER:
        return None
    return Objection(played, best, compare_plays(state.position, play, best.play, state.rules))
