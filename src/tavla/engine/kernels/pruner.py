"""The tiny network that shortlists plays. It has one hidden layer, all in 16-bit integers."""

from typing import Any

from tavla.engine.compiler.jit import helper, inlined
from tavla.engine.compiler.short_lanes import (
    SHORT_LANES,
    load_shorts,
    minus,
    plus,
    rectified_dot,
    store_shorts,
)
from tavla.engine.kernels.board import BAR, BOARD_BYTES, OFF, OPPONENT, Board, count, write_board
from tavla.engine.kernels.layout import BOARD_ROWS, Model, Scratch
from tavla.engine.kernels.network import checker_row
from tavla.engine.kernels.plays import first_step


@helper
def prime_pruner(model: Model, scratch: Scratch, board: Board) -> None:
    """Sum the hidden layer for a board whose plays are about to be scored."""
    rows, width = 0, model.pruner.shape[1]
    for slot in range(BOARD_BYTES):
        for below in range(count(board, slot)):
            scratch.rows[rows] = checker_row(slot, below)
            rows += 1
    for column in range(0, width, SHORT_LANES):
        total = load_shorts(model.pruner, BOARD_ROWS * width + column)
        for index in range(rows):
            total = plus(total, load_shorts(model.pruner, scratch.rows[index] * width + column))
        store_shorts(scratch.pruner_sums, column, total)


@inlined
def _move(model: Model, scratch: Scratch, source: int, target: int, column: int) -> Any:
    """Move a checker on the scratch's board, and return what that adds to the sums."""
    counts, width = scratch.pruner_board, model.pruner.shape[1]
    reached, left = counts[target], counts[source] - 1
    counts[target], counts[source] = reached + 1, left
    gained = load_shorts(model.pruner, checker_row(target, reached) * width + column)
    return minus(gained, load_shorts(model.pruner, checker_row(source, left) * width + column))


@inlined
def pruner_score(model: Model, scratch: Scratch, board: Board, play: int) -> float:
    """How likely a play is to be the best, as a logit, from the rows that it changes."""
    score = 0
    for column in range(0, model.pruner.shape[1], SHORT_LANES):
        write_board(scratch.pruner_board, board)
        sums, steps = load_shorts(scratch.pruner_sums, column), play
        while steps:
            source, target, steps = first_step(steps)
            facing = OPPONENT + BAR - target
            if (target != OFF) & (scratch.pruner_board[facing] == 1):
                sums = plus(sums, _move(model, scratch, facing, OPPONENT + BAR, column))
            sums = plus(sums, _move(model, scratch, source, target, column))
        score += rectified_dot(sums, load_shorts(model.pruner_output, column))
    return score * model.pruner_unit
