"""One game of self-play, turned into lessons for both networks.

A position's target is the mean, over all 21 rolls, of the value after the best play, so it
holds no luck. To it is added a fading share of the errors found later in the game, which
carries news of the ending back several moves at once. Where a second play was close, its
result is recorded too, so that the network can learn the difference between the two.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import START_BOARD, BoardArray
from tavla.engine.compiler.jit import helper, kernel
from tavla.engine.kernels.board import (
    BOARD_BYTES,
    Board,
    is_bearoff,
    is_lost,
    read_board,
    turned,
    write_board,
)
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS
from tavla.engine.kernels.features import FEATURES, describe
from tavla.engine.kernels.layout import OUTPUTS, Floats, Goal, Model, Scratch
from tavla.engine.kernels.lookahead import (
    EVERY_PLAY,
    equity,
    flipped,
    one_ply_chances,
    shortlist,
    static_chances,
)
from tavla.engine.kernels.plays import after
from tavla.engine.kernels.pruner import prime_pruner
from tavla.training.starts import back_game, late_hit

RECORD_BYTES = BOARD_BYTES + FEATURES
"""A position is recorded as its board, then its features."""


class Kind(NamedTuple):
    """A kind of game: its share, its start, and how far back an error is carried."""

    share: float
    start: Callable[[np.random.Generator], BoardArray]
    trace_decay: float
    random_turns: int = 0


# Back games and late hits are decided many turns later, so their targets look further.
_KINDS = (
    Kind(0.68, lambda _: START_BOARD, 0.7),
    Kind(0.08, lambda _: START_BOARD, 0.7, random_turns=14),
    Kind(0.13, back_game, 0.85),
    Kind(0.11, late_hit, 0.85),
)
_MAX_TURNS = 300
_MAX_RESULTS = 2048
_REPLIES = (4, 3.0)
_CANDIDATES = (8, 7.0)
_RIVAL_MARGIN = 0.06
_RANKED_SHARE = 0.12
_TEMPERATURES = (0.002, 0.01, 0.02, 0.04)
_AT_RANDOM = 1e9
_SLIP_SHARE = 0.01


class Script(NamedTuple):
    """All the chance in one game, turn by turn."""

    rolls: NDArray[np.int64]
    temperatures: NDArray[np.float64]
    draws: NDArray[np.float64]
    ranked: NDArray[np.bool_]


class Lessons(NamedTuple):
    """Positions with targets, and for some turns every result with its equity."""

    records: NDArray[np.int8]
    targets: Floats
    rivals: NDArray[np.bool_]  # whether a record is of a play that lost to the record before
    results: NDArray[np.int8]
    equities: Floats
    choices: NDArray[np.int64]  # for each turn, how many of `results` are its own


def play_game(model: Model, scratch: Scratch, random: np.random.Generator) -> Lessons:
    """Play under either rule set, with some exploring, until both sides are bearing off."""
    kind = _KINDS[random.choice(len(_KINDS), p=[kind.share for kind in _KINDS])]
    temperatures = np.full(_MAX_TURNS, random.choice(_TEMPERATURES))
    temperatures[random.random(_MAX_TURNS) < _SLIP_SHARE] = _AT_RANDOM
    temperatures[random.integers(2) : random.integers(kind.random_turns + 1) : 2] = _AT_RANDOM
    script = Script(
        random.choice(ROLLS, _MAX_TURNS, p=ROLL_CHANCES),
        temperatures,
        random.random(_MAX_TURNS),
        (random.random(_MAX_TURNS) < _RANKED_SHARE) | (temperatures == _AT_RANDOM),
    )
    out = Lessons(
        np.empty((2 * _MAX_TURNS, RECORD_BYTES), np.int8),
        np.empty((2 * _MAX_TURNS, OUTPUTS), np.float32),
        np.zeros(2 * _MAX_TURNS, np.bool_),
        np.empty((_MAX_RESULTS, BOARD_BYTES), np.int8),
        np.empty(_MAX_RESULTS, np.float32),
        np.zeros(_MAX_TURNS, np.int64),
    )
    errors, regrets = np.empty_like(out.targets), np.zeros(len(out.targets))
    goal = Goal(bool(random.integers(2)), 1.0, 1.0)
    rows, results = _play(model, scratch, kind.start(random), goal, script, out, errors, regrets)
    _carry_errors_back(out, errors, regrets, rows, kind.trace_decay)
    return Lessons(
        out.records[:rows],
        out.targets[:rows],
        out.rivals[:rows],
        out.results[:results],
        out.equities[:results],
        out.choices[out.choices > 0],
    )


@helper
def _best(equities: Any, total: int, left_out: int) -> int:
    """The index of the highest equity but for one, or -1 if there is no other."""
    best = -1
    for index in range(total):
        if index != left_out and (best < 0 or equities[index] > equities[best]):
            best = index
    return best


@helper
def _draw(equities: Any, total: int, best: float, temperature: float, draw: float) -> int:
    """Pick a play, the better ones more often."""
    weight = 0.0
    for index in range(total):
        weight += math.exp((equities[index] - best) / temperature)
    left = draw * weight
    for index in range(total):
        left -= math.exp((equities[index] - best) / temperature)
        if left <= 0:
            break
    return index


@helper
def _is_judged_by_network(board: Board) -> bool:
    return not is_lost(board) and not is_bearoff(board)


@helper
def _record(
    model: Model, scratch: Scratch, board: Board, goal: Goal, out: Lessons, errors: Any, row: int
) -> None:
    guess = static_chances(model, scratch, board, goal.ban)
    write_board(out.records[row], board)
    describe(board, goal.ban, out.records[row, BOARD_BYTES:])
    mean = one_ply_chances(model, scratch, board, goal, _REPLIES)
    for output in range(OUTPUTS):
        out.targets[row, output] = mean[output]
        errors[row, output] = mean[output] - guess[output]


@kernel
def _carry_errors_back(out: Lessons, errors: Any, regrets: Any, rows: int, decay: float) -> None:
    """A rival gets the same correction as the play that was made, which their difference lacks."""
    win = win_mars = lose_mars = 0.0
    for row in range(rows - 1, -1, -1):
        target_win = min(max(out.targets[row, 0] + win, 0.0), 1.0)
        out.targets[row, 0] = target_win
        out.targets[row, 1] = min(max(out.targets[row, 1] + win_mars, 0.0), target_win)
        out.targets[row, 2] = min(max(out.targets[row, 2] + lose_mars, 0.0), 1 - target_win)
        if not out.rivals[row]:
            # What follows a poor play says nothing of the position before it.
            share = decay * (regrets[row] < _RIVAL_MARGIN)
            # For the turn before, these errors are the other side's.
            win, win_mars, lose_mars = (
                -share * (win + errors[row, 0]),
                share * (lose_mars + errors[row, 2]),
                share * (win_mars + errors[row, 1]),
            )


@kernel
def _play(
    model: Model,
    scratch: Scratch,
    start: Any,
    goal: Goal,
    script: Script,
    out: Lessons,
    errors: Any,
    regrets: Any,
) -> tuple[int, int]:
    board = rival = read_board(start)
    has_rival = False
    rows = results = 0
    for turn in range(_MAX_TURNS):
        if not _is_judged_by_network(board):
            break
        _record(model, scratch, board, goal, out, errors, rows)
        rows += 1
        if has_rival and _is_judged_by_network(rival):
            _record(model, scratch, rival, goal, out, errors, rows)
            out.rivals[rows] = True
            rows += 1
        prime_pruner(model, scratch, board)
        keep = EVERY_PLAY if script.ranked[turn] else _CANDIDATES
        total = shortlist(model, scratch, board, script.rolls[turn], goal.ban, keep)
        plays, equities = scratch.plays, scratch.scores
        for index in range(total):
            chances = static_chances(model, scratch, after(board, plays[index]), goal.ban)
            equities[index] = equity(flipped(chances), goal)
        if script.ranked[turn] and 1 < total <= _MAX_RESULTS - results:
            out.choices[turn] = total
            for index in range(total):
                write_board(out.results[results], turned(after(board, plays[index])))
                out.equities[results] = equities[index]
                results += 1
        best = equities[_best(equities, total, -1)]
        chosen = _draw(equities, total, best, script.temperatures[turn], script.draws[turn])
        other = _best(equities, total, chosen)
        has_rival = other >= 0 and abs(equities[other] - equities[chosen]) < _RIVAL_MARGIN
        board, rival = after(board, plays[chosen]), after(board, plays[max(other, 0)])
        if turn + 1 < _MAX_TURNS:
            regrets[rows] = best - equities[chosen]
    return rows, results
