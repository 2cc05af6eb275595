"""One game of self-play, turned into lessons for both networks.

A position's target is the mean, over all 21 rolls, of the value after the best play, so it holds
no luck. To it is added a fading share of the errors that are found as play goes on from there.

Where plays are close, each begins a line: a short rollout, on the same dice as the others. The
lines' positions of one turn are rivals, and the network learns the differences between them.
The game goes on from the end of the first line.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.compiler.jit import helper, kernel
from tavla.engine.kernels.board import (
    BOARD_BYTES,
    Board,
    in_contact,
    is_bearoff,
    is_lost,
    read_board,
    turned,
    write_board,
)
from tavla.engine.kernels.features import FEATURES, describe
from tavla.engine.kernels.layout import OUTPUTS, Chances, Floats, Goal, Model, Scratch
from tavla.engine.kernels.lookahead import (
    EVERY_PLAY,
    add_share,
    best_reply,
    equity,
    flipped,
    flipped_change,
    one_ply_chances,
    shortlist,
    static_chances,
)
from tavla.engine.kernels.plays import after
from tavla.engine.kernels.pruner import prime_pruner
from tavla.training.script import MAX_TURNS, Script, random_script

RECORD_BYTES = BOARD_BYTES + FEATURES
"""A position is recorded as its board, then its features."""
MOST_LINES = 5

_LINES_IN_A_RACE = 2
_LINE_TURNS = 5
_RIVAL_MARGIN = 0.05
_MAX_ROWS = MOST_LINES * MAX_TURNS
_MAX_RESULTS = 2048
_FEW_REPLIES = (2, 2.0)
_CANDIDATES = (8, 6.0)


class Lessons(NamedTuple):
    """Positions with targets, and for some turns every result with its equity."""

    records: NDArray[np.int8]
    targets: Floats
    rivals: NDArray[np.bool_]  # whether a record is of the same turn as the record before
    results: NDArray[np.int8]
    equities: Floats
    choices: NDArray[np.int64]  # for each turn, how many of `results` are its own


class _Trace(NamedTuple):
    """What carrying errors back needs to know of each record."""

    errors: Floats  # its 1-ply chances less the network's
    follower: NDArray[np.int64]  # the record whose errors it takes over
    is_cut_off: NDArray[np.bool_]  # whether a poor play, or a turn without a record, led to it
    is_last: NDArray[np.bool_]  # whether its line ends with it


def play_game(model: Model, scratch: Scratch, random: np.random.Generator) -> Lessons:
    """Play under either rule set, with some exploring, until both sides are bearing off."""
    script, goal = random_script(random), Goal(bool(random.integers(2)), 1.0, 1.0)
    out = Lessons(
        np.empty((_MAX_ROWS, RECORD_BYTES), np.int8),
        np.empty((_MAX_ROWS, OUTPUTS), np.float32),
        np.empty(_MAX_ROWS, np.bool_),
        np.empty((_MAX_RESULTS, BOARD_BYTES), np.int8),
        np.empty(_MAX_RESULTS, np.float32),
        np.zeros(MAX_TURNS, np.int64),
    )
    flags = np.zeros((2, _MAX_ROWS), np.bool_)
    trace = _Trace(np.empty_like(out.targets), np.empty(_MAX_ROWS, np.int64), *flags)
    lines = np.empty((MOST_LINES, BOARD_BYTES), np.int8)
    rows, results = _play(model, scratch, goal, script, lines, out, trace)
    _carry_errors_back(out.targets, trace, rows, script.trace_decay)
    # The differences at the lines' ends look only one ply ahead, which is what misleads.
    kept = np.flatnonzero(~trace.is_last[:rows])
    return Lessons(
        out.records[kept],
        out.targets[kept],
        out.rivals[kept],
        out.results[:results],
        out.equities[:results],
        out.choices[out.choices > 0],
    )


@helper
def _is_judged_by_network(board: Board) -> bool:
    return not is_lost(board) and not is_bearoff(board)


@helper
def _rank(
    model: Model, scratch: Scratch, board: Board, goal: Goal, script: Script, turn: int
) -> int:
    """Put a turn's plays and their equities into the scratch, the best few first; count them."""
    prime_pruner(model, scratch, board)
    keep = EVERY_PLAY if script.ranked[turn] else _CANDIDATES
    total = shortlist(model, scratch, board, script.rolls[turn], goal.ban, keep)
    plays, equities = scratch.plays, scratch.scores
    for index in range(total):
        chances = static_chances(model, scratch, after(board, plays[index]), goal.ban)
        equities[index] = equity(flipped(chances), goal)
    for place in range(min(total, len(script.misjudgements[turn]))):
        for index in range(place + 1, total):
            if equities[index] > equities[place]:
                plays[place], plays[index] = plays[index], plays[place]
                equities[place], equities[index] = equities[index], equities[place]
    return total


@helper
def _choose(equities: Any, total: int, script: Script, turn: int) -> int:
    """The index of the ranked play that is made."""
    slip: int = script.slips[turn]
    if slip:
        return slip % total
    chosen, errors = 0, script.misjudgements[turn]
    for index in range(1, min(total, len(errors))):
        if equities[index] + errors[index] > equities[chosen] + errors[chosen]:
            chosen = index
    return chosen


@helper
def _add_rivals(scratch: Scratch, board: Board, total: int, chosen: int, lines: Any) -> int:
    """Begin a further line for each close play, and count all lines."""
    count, most = 1, MOST_LINES if in_contact(board) else _LINES_IN_A_RACE
    for index in range(min(total, most)):
        is_close = scratch.scores[index] > scratch.scores[0] - _RIVAL_MARGIN
        if is_close and index != chosen and count < most:
            write_board(lines[count], after(board, scratch.plays[index]))
            count += _is_judged_by_network(read_board(lines[count]))
    return count


@helper
def _one_ply_target(
    model: Model, scratch: Scratch, board: Board, goal: Goal, next_roll: int
) -> Chances:
    """The mean over all rolls. What their short lists miss is measured on one roll.

    Left out, that loss would add up, turn after turn, against the side with the harder choices.
    """
    mean = one_ply_chances(model, scratch, board, goal, _FEW_REPLIES)
    prime_pruner(model, scratch, board)
    _, of_few = best_reply(model, scratch, board, next_roll, goal, _FEW_REPLIES)
    _, of_many = best_reply(model, scratch, board, next_roll, goal, _CANDIDATES)
    return add_share(add_share(mean, of_many, 1.0), of_few, -1.0)


@helper
def _record(
    model: Model,
    scratch: Scratch,
    board: Board,
    goal: Goal,
    next_roll: int,
    out: Lessons,
    errors: Any,
    row: int,
) -> None:
    guess = static_chances(model, scratch, board, goal.ban)
    write_board(out.records[row], board)
    describe(board, goal.ban, out.records[row, BOARD_BYTES:])
    target = _one_ply_target(model, scratch, board, goal, next_roll)
    for output in range(OUTPUTS):
        out.targets[row, output] = target[output]
        errors[row, output] = target[output] - guess[output]


@helper
def _advance(model: Model, scratch: Scratch, goal: Goal, roll: int, lines: Any) -> bool:
    """Play a roll in each line, and say whether the network still judges them all."""
    are_judged = True
    for line in range(len(lines)):
        board = read_board(lines[line])
        prime_pruner(model, scratch, board)
        board = after(board, best_reply(model, scratch, board, roll, goal, _CANDIDATES)[0])
        write_board(lines[line], board)
        are_judged &= _is_judged_by_network(board)
    return are_judged


@kernel
def _play(
    model: Model,
    scratch: Scratch,
    goal: Goal,
    script: Script,
    lines: Any,
    out: Lessons,
    trace: _Trace,
) -> tuple[int, int]:
    board = read_board(script.start)
    turn = rows = results = 0
    while turn + _LINE_TURNS < len(script.rolls) and _is_judged_by_network(board):
        total = _rank(model, scratch, board, goal, script, turn)
        if script.ranked[turn] and 1 < total <= _MAX_RESULTS - results:
            out.choices[turn] = total
            for index in range(total):
                write_board(out.results[results], turned(after(board, scratch.plays[index])))
                out.equities[results] = scratch.scores[index]
                results += 1
        chosen = _choose(scratch.scores, total, script, turn)
        write_board(lines[0], after(board, scratch.plays[chosen]))
        turn += 1
        if turn > script.unrecorded and _is_judged_by_network(read_board(lines[0])):
            trace.is_cut_off[rows] |= scratch.scores[chosen] <= scratch.scores[0] - _RIVAL_MARGIN
            count = _add_rivals(scratch, board, total, chosen, lines)
            for step in range(1, _LINE_TURNS + 1):
                first, roll, goes_on = rows, script.rolls[turn], count > 1 and step < _LINE_TURNS
                for line in range(count):
                    board = read_board(lines[line])
                    _record(model, scratch, board, goal, roll, out, trace.errors, rows)
                    out.rivals[rows], trace.is_last[rows] = line > 0, step == _LINE_TURNS
                    rows += 1
                if goes_on:
                    goes_on = _advance(model, scratch, goal, roll, lines[:count])
                    trace.is_cut_off[rows] = not goes_on
                    turn += 1
                # Lines that end all take over the errors of the game, so that those cancel.
                for line in range(count):
                    trace.follower[first + line] = rows + line * goes_on
                if not goes_on:
                    break
        board = read_board(lines[0])
    return rows, results


@kernel
def _carry_errors_back(targets: Any, trace: _Trace, rows: int, decay: float) -> None:
    """A target may leave the range of chances: cutting its noise off there would bias it."""
    errors = trace.errors
    for row in range(rows - 1, -1, -1):
        later = trace.follower[row]
        if later < rows and not trace.is_cut_off[later]:
            theirs = errors[later, 0], errors[later, 1], errors[later, 2]
            for output, error in enumerate(flipped_change(theirs)):
                targets[row, output] += decay * error
                errors[row, output] += decay * error
