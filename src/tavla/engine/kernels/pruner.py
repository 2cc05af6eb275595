"""The tiny network that shortlists plays. It has one hidden layer, all in 16-bit integers."""

from tavla.engine.compiler.jit import helper, inlined
from tavla.engine.compiler.lanes import LANES
from tavla.engine.compiler.short_lanes import load_shorts, minus, plus, rectified_dot, store_shorts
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
    for column in range(0, width, LANES):
        total = load_shorts(model.pruner, BOARD_ROWS * width + column)
        for index in range(rows):
            total = plus(total, load_shorts(model.pruner, scratch.rows[index] * width + column))
        store_shorts(scratch.pruner_sums, column, total)


@inlined
def _list_move(scratch: Scratch, source: int, target: int, listed: int) -> int:
    """Move a checker on the scratch's board, and list the row gained and the row lost."""
    counts = scratch.pruner_board
    reached, left = counts[target], counts[source] - 1
    counts[target], counts[source] = reached + 1, left
    scratch.rows[listed] = checker_row(target, reached)
    scratch.rows[listed + 1] = checker_row(source, left)
    return listed + 2


@inlined
def pruner_score(model: Model, scratch: Scratch, board: Board, play: int) -> float:
    """How likely a play is to be the best, as a logit, from the rows that it changes."""
    write_board(scratch.pruner_board, board)
    listed = 0
    while play:
        source, target, play = first_step(play)
        facing = OPPONENT + BAR - target
        if (target != OFF) & (scratch.pruner_board[facing] == 1):
            listed = _list_move(scratch, facing, OPPONENT + BAR, listed)
        listed = _list_move(scratch, source, target, listed)
    score, width = 0, model.pruner.shape[1]
    for column in range(0, width, LANES):
        total = load_shorts(scratch.pruner_sums, column)
        for index in range(0, listed, 2):
            gained = load_shorts(model.pruner, scratch.rows[index] * width + column)
            lost = load_shorts(model.pruner, scratch.rows[index + 1] * width + column)
            total = plus(total, minus(gained, lost))
        score += rectified_dot(total, load_shorts(model.pruner_output, column))
    return score * model.pruner_unit
