"""One game of self-play, turned into lessons for both networks.

A position's target is the mean, over all 21 rolls, of the value after the best play, so it
holds no luck. To it is added a fading share of the errors found later in the game, which
carries news of the ending back several moves at once.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.kernels.board import (
    BOARD_BYTES,
    Board,
    is_bearoff,
    is_lost,
    read_board,
    turned,
    write_board,
)
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS, roll_at
from tavla.engine.kernels.features import FEATURE_SIZES, FEATURES, describe
from tavla.engine.kernels.jit import helper, kernel
from tavla.engine.kernels.layout import BOARD_ROWS, OUTPUTS, Floats, Goal, Model, Scratch
from tavla.engine.kernels.lookahead import equity, flipped, one_ply_chances, static_chances
from tavla.engine.kernels.network import checker_row
from tavla.engine.kernels.plays import after, generate

RECORD_BYTES = BOARD_BYTES + FEATURES
"""A position is recorded as its board, then its features."""

_MAX_TURNS = 300
_MAX_RESULTS = 2048
_SHORTLIST = (4, 3.5)
_TRACE_DECAY = 0.7
_RANKED_SHARE = 0.25
_TEMPERATURES = (0.002, 0.01, 0.02, 0.05)
_AT_RANDOM = 1e9
_SLIP_SHARE = 0.01
_ODD_START_SHARE = 0.12
_ODD_START_TURNS = 14
_UNITS = 1 / np.array(FEATURE_SIZES, np.float32)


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
    results: NDArray[np.int8]
    equities: Floats
    choices: NDArray[np.int64]  # for each turn, how many of `results` are its own


def play_game(
    model: Model, scratch: Scratch, start: NDArray[np.int8], random: np.random.Generator
) -> Lessons:
    """Play under either rule set, with some exploring, until both sides are bearing off."""
    temperatures = np.full(_MAX_TURNS, random.choice(_TEMPERATURES))
    temperatures[random.random(_MAX_TURNS) < _SLIP_SHARE] = _AT_RANDOM
    if random.random() < _ODD_START_SHARE:
        temperatures[random.integers(2) : random.integers(_ODD_START_TURNS) : 2] = _AT_RANDOM
    script = Script(
        random.choice(ROLLS, _MAX_TURNS, p=ROLL_CHANCES),
        temperatures,
        random.random(_MAX_TURNS),
        random.random(_MAX_TURNS) < _RANKED_SHARE,
    )
    out = Lessons(
        np.empty((_MAX_TURNS, RECORD_BYTES), np.int8),
        np.empty((_MAX_TURNS, OUTPUTS), np.float32),
        np.empty((_MAX_RESULTS, BOARD_BYTES), np.int8),
        np.empty(_MAX_RESULTS, np.float32),
        np.zeros(_MAX_TURNS, np.int64),
    )
    errors = np.empty_like(out.targets)
    goal = Goal(bool(random.integers(2)), 1.0, 1.0)
    turns, results = _play(model, scratch, start, goal, script, out, errors)
    return Lessons(
        out.records[:turns],
        out.targets[:turns],
        out.results[:results],
        out.equities[:results],
        out.choices[out.choices > 0],
    )


@helper
def _draw(equities: Any, total: int, temperature: float, draw: float) -> tuple[int, bool]:
    """Pick a play, the better ones more often, and say whether it is the best."""
    best = -math.inf
    for index in range(total):
        best = max(best, equities[index])
    weight = 0.0
    for index in range(total):
        weight += math.exp((equities[index] - best) / temperature)
    left = draw * weight
    for index in range(total):
        left -= math.exp((equities[index] - best) / temperature)
        if left <= 0:
            break
    return index, equities[index] == best


@helper
def _score_plays(model: Model, scratch: Scratch, board: Board, roll: int, goal: Goal) -> int:
    high, low, _ = roll_at(roll)
    total = generate(board, high, low, goal.ban, scratch.plays, scratch.seen)
    for index in range(total):
        chances = static_chances(model, scratch, after(board, scratch.plays[index]), goal.ban)
        scratch.scores[index] = equity(flipped(chances), goal)
    return total


@helper
def _carry_errors_back(targets: Any, errors: Any, turns: int, script: Script) -> None:
    win = win_mars = lose_mars = 0.0
    for turn in range(turns - 1, -1, -1):
        share = _TRACE_DECAY * script.draws[turn]
        # The next turn's error is the other side's.
        win, win_mars, lose_mars = -share * win, share * lose_mars, share * win_mars
        target_win = min(max(targets[turn, 0] + win, 0.0), 1.0)
        targets[turn, 0] = target_win
        targets[turn, 1] = min(max(targets[turn, 1] + win_mars, 0.0), target_win)
        targets[turn, 2] = min(max(targets[turn, 2] + lose_mars, 0.0), 1 - target_win)
        win += errors[turn, 0]
        win_mars += errors[turn, 1]
        lose_mars += errors[turn, 2]


@kernel
def _play(
    model: Model,
    scratch: Scratch,
    start: Any,
    goal: Goal,
    script: Script,
    out: Lessons,
    errors: Any,
) -> tuple[int, int]:
    board = read_board(start)
    turn = results = 0
    while turn < _MAX_TURNS and not is_lost(board) and not is_bearoff(board):
        guess = static_chances(model, scratch, board, goal.ban)
        write_board(out.records[turn], board)
        describe(board, goal.ban, out.records[turn, BOARD_BYTES:])
        mean = one_ply_chances(model, scratch, board, goal, _SHORTLIST)
        for output in range(OUTPUTS):
            out.targets[turn, output] = mean[output]
            errors[turn, output] = mean[output] - guess[output]
        total = _score_plays(model, scratch, board, script.rolls[turn], goal)
        if script.ranked[turn] and 1 < total <= _MAX_RESULTS - results:
            out.choices[turn] = total
            for index in range(total):
                write_board(out.results[results], turned(after(board, scratch.plays[index])))
                out.equities[results] = scratch.scores[index]
                results += 1
        chosen, best = _draw(scratch.scores, total, script.temperatures[turn], script.draws[turn])
        script.draws[turn] = best  # what follows a worse play says nothing of this position
        board = after(board, scratch.plays[chosen])
        turn += 1
    _carry_errors_back(out.targets, errors, turn, script)
    return turn, results


@kernel
def spread_inputs(records: Any, inputs: Any) -> None:
    """Fill zeroed rows of network inputs from boards, or from boards with features."""
    for record in range(len(records)):
        for slot in range(BOARD_BYTES):
            for below in range(records[record, slot]):
                inputs[record, checker_row(slot, below)] += 1
        for index in range(records.shape[1] - BOARD_BYTES):
            feature = records[record, BOARD_BYTES + index]
            inputs[record, BOARD_ROWS + index] = feature * _UNITS[index]
