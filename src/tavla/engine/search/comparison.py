"""A play beside the best ones, and a deeper look at what it gives up.

That look plays on beyond the search, from both plays on the same dice. It stops as soon as the loss
is clearly on one side of each limit, so most of the time goes to the doubtful cases.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from tavla.engine.boards import BoardArray, ChanceArray, board_of
from tavla.engine.chances import equities, flipped_change, opposed, standard_error, within_bounds
from tavla.engine.kernels.layout import OUTPUTS, Goal
from tavla.engine.ranked_plays import RankedPlays
from tavla.engine.search.effort import ROUND, Rollout
from tavla.engine.search.evaluator import Evaluator, Work
from tavla.engine.values import Chances, RankedPlay
from tavla.rules.position import Position

_FURTHER_TURNS = 4
_MOST_GAMES, _GAMES_AT_ONCE = 3 * ROUND, ROUND // 3
_USUAL_CHANGE = 0.01  # by so much, those turns alter a loss
_CONFIDENCE = 1.5  # standard deviations from a limit
_CLOSE_ENOUGH = 0.15  # of a limit


class Comparison(NamedTuple):
    """The best few plays, best first, with the one played among them; and how many there are."""

    ranked: list[RankedPlay]
    played: RankedPlay
    choices: int

    @property
    def loss(self) -> float:
        """What the play gives up."""
        return self.ranked[0].equity - self.played.equity


def confirmed(
    evaluator: Evaluator,
    position: Position,
    found: Comparison,
    goal: Goal,
    limits: Collection[float],
) -> Work[Comparison]:
    """With the best and the played one judged more deeply. Others keep their distance."""
    best, played = pair = found.ranked[0], found.played
    rollout = Rollout(range(_MOST_GAMES), plies=best.plies + _FURTHER_TURNS, searched=best.plies)
    results = np.array([board_of(position.after(entry.play)) for entry in pair])
    changes = yield from _changes(evaluator, results, goal, rollout, found.loss, limits)

    def changed(entry: RankedPlay) -> RankedPlay:
        before = entry.chances.win, entry.chances.win_mars, entry.chances.lose_mars
        (row,) = within_bounds(np.array([before + changes[int(entry is played)]])).tolist()
        chances, plies = Chances.of(row, goal), rollout.plies if entry in pair else entry.plies
        return RankedPlay(entry.play, chances.equity, chances, plies)

    entries = {entry.play: changed(entry) for entry in found.ranked}
    leader = max((entries[entry.play] for entry in pair), key=lambda entry: entry.equity)
    # Rounding and bounds must not lift a play above the one that beat it.
    others = (
        RankedPlay(one.play, leader.equity, leader.chances, one.plies)
        if one.equity > leader.equity
        else one
        for one in entries.values()
        if one is not leader
    )
    ranked = RankedPlays([leader, *sorted(others, key=lambda entry: -entry.equity)])
    return Comparison(ranked, entries[played.play], found.choices)


def _changes(
    evaluator: Evaluator,
    results: BoardArray,
    goal: Goal,
    rollout: Rollout,
    loss: float,
    limits: Collection[float],
) -> Work[ChanceArray]:
    """What further turns add to the mover's chances after the best play, and after the other."""
    games = np.empty((len(results), 0, OUTPUTS))
    for part in rollout.parts(_GAMES_AT_ONCE):
        theirs = yield from evaluator.samples(results, opposed(goal), part)
        games = np.concatenate([games, flipped_change(theirs)], axis=1)
        gaps = np.subtract(*equities(games, goal))
        # A few games are noisy, so their mean counts only as much as it can be trusted.
        error = standard_error(gaps)
        trust = _USUAL_CHANGE**2 / (_USUAL_CHANGE**2 + error**2)
        likely, doubt = loss + trust * gaps.mean(), error * trust**0.5
        if not any(
            abs(likely - limit) < _CONFIDENCE * doubt and doubt > _CLOSE_ENOUGH * limit
            for limit in limits
        ):
            break
    changes: ChanceArray = trust * games.mean(axis=1)
    return changes
