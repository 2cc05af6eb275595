"""The choice of a play at 0 plies, by a level's rules.

The search in Python shares the formulas here, so of the same plays it chooses the same.
"""

import math
from typing import Any

import numpy as np

from tavla.engine.compiler.jit import helper, inlined
from tavla.engine.kernels.board import (
    BAR,
    BOARD_BYTES,
    HOME_POINTS,
    OFF,
    OPPONENT,
    Board,
    count,
    in_contact,
    is_bearoff,
)
from tavla.engine.kernels.layout import OUTPUTS, Goal, Model, Scratch
from tavla.engine.kernels.lookahead import (
    EVERY_PLAY,
    Shortlist,
    equity,
    flipped,
    shortlist,
    static_chances,
)
from tavla.engine.kernels.plays import after
from tavla.engine.kernels.pruner import prime_pruner

# In a race, smaller chances than these are noise: of the network, and of the tables' floats.
NETWORK_NOISE = 3e-4
TABLE_NOISE = 3e-7
_NEAR = 10

_POINTS = np.arange(BAR + 1, dtype=np.int64)
_CROSSOVERS = (_POINTS + HOME_POINTS - 1) // HOME_POINTS
_PIPS_TO_HOME = np.maximum(_POINTS - HOME_POINTS, 0)
WAY_HOME = (
    ((_POINTS != OFF) << 22) + (_CROSSOVERS << 14) + ((_PIPS_TO_HOME > 0) << 9) + _PIPS_TO_HOME
)
"""Summed over a side's checkers, it is least with the most off, and then with the most at home."""

_PRIME = 2**31 - 1
SLOT_SEEDS = np.array([pow(48271, 7 + 97 * slot, _PRIME) for slot in range(BOARD_BYTES)], np.int64)
"""Summed over all checkers, and with the roll's number, it seeds a decision's misjudgements."""

_TAKEN = -1e30


@inlined
def settled(chance: Any, least_doubt: Any, noise: float) -> Any:
    """Where one play's outcome is certain but for noise, so is that of the plays near it.

    With a single limit, the play that noise lifts just over it would always be chosen.
    """
    doubt = np.rint(chance) - chance
    return chance + doubt * ((least_doubt < noise) & (np.abs(doubt) < _NEAR * noise))


@inlined
def misjudgement(seed: int, place: int) -> float:
    """A standard normal number, which follows from a decision's seed and a play's place."""
    state, first = (seed + 1_000_003 * place) % _PRIME, 0
    for _ in range(5):
        first, state = state, (state * state + 12_345) % _PRIME
    size = math.sqrt(-2 * math.log((first + 1) / _PRIME))
    return size * math.cos(2 * math.pi * state / _PRIME)


@helper
def _settle(chances: Any, total: int, noise: float) -> None:
    for output in range(OUTPUTS):
        least_doubt = 1.0
        for index in range(total):
            chance = chances[index, output]
            least_doubt = min(least_doubt, abs(np.rint(chance) - chance))
        for index in range(total):
            chances[index, output] = settled(chances[index, output], least_doubt, noise)


@helper
def _race_order(board: Board, play: int, chances: Any) -> tuple[float, int]:
    """Of plays with one equity, the least is the best: it plays for the mars, and comes home."""
    result, way = after(board, play), 0
    for point in range(BAR + 1):
        way += WAY_HOME[point] * count(result, OPPONENT + point)
    return chances[2] - chances[1], way


@helper
def _best(board: Board, plays: Any, judged: Any, total: int, is_race: bool) -> int:
    best = 0
    for index in range(1, total):
        lead = judged[index, OUTPUTS] - judged[best, OUTPUTS]
        if lead == 0 and is_race:
            own = _race_order(board, plays[index], judged[index])
            lead = own < _race_order(board, plays[best], judged[best])
        if lead > 0:
            best = index
    return best


@helper
def level_play(
    model: Model,
    scratch: Scratch,
    board: Board,
    roll: int,
    goal: Goal,
    level: tuple[int, float],
    promising: Shortlist,
    judged: Any,
) -> int:
    """The play of a level that considers so many plays, with such a blur.

    A level without blur values only the `promising` plays while there is contact.
    `judged` is working memory, with a row of chances and an equity for each play.
    """
    considered, blur = level if in_contact(board) else (1, 0.0)
    keep = promising if considered == 1 and in_contact(board) else EVERY_PLAY
    if keep[0]:
        prime_pruner(model, scratch, board)
    total, plays = shortlist(model, scratch, board, roll, goal.ban, keep), scratch.plays
    if total == 1:
        forced: int = plays[0]
        return forced
    is_race = is_home = True
    for index in range(total):
        result = after(board, plays[index])
        is_race, is_home = is_race and not in_contact(result), is_home and is_bearoff(result)
        chances = flipped(static_chances(model, scratch, result, goal.ban))
        judged[index, 0], judged[index, 1], judged[index, 2] = chances
    if is_race:
        _settle(judged, total, TABLE_NOISE if is_home else NETWORK_NOISE)
    for index in range(total):
        row = judged[index]
        row[0] = min(max(row[0], 0.0), 1.0)
        row[1], row[2] = min(max(row[1], 0.0), row[0]), min(max(row[2], 0.0), 1 - row[0])
        row[OUTPUTS] = equity((row[0], row[1], row[2]), goal)
    seed, chosen, best_guess = roll, 0, _TAKEN
    for slot in range(BOARD_BYTES if blur else 0):
        seed += SLOT_SEEDS[slot] * count(board, slot)
    for place in range(min(considered, total)):
        index = _best(board, plays, judged, total, is_race)
        guess = judged[index, OUTPUTS] + (blur and blur * misjudgement(seed, place))
        if guess > best_guess:
            chosen, best_guess = plays[index], guess
        judged[index, OUTPUTS] = _TAKEN
    return chosen
