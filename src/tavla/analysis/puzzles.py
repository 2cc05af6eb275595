"""Judges the answer to a puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from tavla.analysis.course import Away, PlayExercise
from tavla.analysis.openings import TOLERANCE, Opening
from tavla.analysis.review import CANDIDATES
from tavla.analysis.verdict import confirmed, mark_of
from tavla.engine import Engine, RankedPlay
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.rules.position import Position

PLIES = 2

_STORED_RANKING_PLIES = 3


class Judgement(NamedTuple):
    """The best plays, with the given one among them, at the score `away`."""

    ranked: list[RankedPlay]
    played: int
    is_right: bool
    away: Away = None


def judge_answer(
    engine: Engine, position: Position, roll: Roll, scores: Sequence[Away], play: Play
) -> Judgement:
    """A play is right if a review gives it no mark at some score. Else it is shown at the first."""
    wrong = []
    for away in scores:
        found = engine.compare(position, roll, play, plies=PLIES, away=away, shown=CANDIDATES)
        found = confirmed(engine, position, found, away)
        if not mark_of(found.loss):
            return _judgement(found.ranked, play, away, is_right=True)
        wrong.append(found.ranked)
    return _judgement(wrong[0], play, scores[0], is_right=False)


def judge_opening(engine: Engine, opening: Opening, play: Play) -> Judgement:
    """By the book. A play that it lacks was well behind, and the search says by how much."""
    position, roll, _, ranked = opening
    close = [entry.play for entry in ranked if ranked[0].equity - entry.equity < TOLERANCE]
    ranked = _ranking_with(engine, position, roll, None, ranked, play)
    return _judgement(ranked, play, None, is_right=play in close)


def judge_exercise(engine: Engine, exercise: PlayExercise, play: Play) -> Judgement:
    """Only the first of its ranking is right. A play that the ranking lacks is searched."""
    position, away, best = exercise.position, exercise.away, exercise.plays[0].play
    ranked = _ranking_with(engine, position, exercise.roll, away, exercise.plays, play)
    return _judgement(ranked, play, away, is_right=play == best)


def _ranking_with(
    engine: Engine, position: Position, roll: Roll, away: Away, ranked: list[RankedPlay], play: Play
) -> list[RankedPlay]:
    """A stored ranking if it has the play. Otherwise its best and that play, searched alike."""
    if any(entry.play == play for entry in ranked):
        return ranked
    return [
        engine.compare(position, roll, one, plies=_STORED_RANKING_PLIES, away=away, shown=1).played
        for one in (ranked[0].play, play)
    ]


def _judgement(ranked: list[RankedPlay], play: Play, away: Away, *, is_right: bool) -> Judgement:
    return Judgement(ranked, [entry.play for entry in ranked].index(play), is_right, away)
