"""The kernels that the search calls. Chances are always those of the side on roll."""

import math
from typing import Any

from tavla.engine.compiler.jit import helper, inlined, kernel
from tavla.engine.kernels.board import Board, is_bearoff, is_lost, read_board, write_board
from tavla.engine.kernels.dice import ROLLS, roll_at
from tavla.engine.kernels.layout import Chances, Goal, Model, Scratch
from tavla.engine.kernels.lookahead import (
    Shortlist,
    add_share,
    best_reply,
    equity,
    flipped,
    flipped_change,
    one_ply_chances,
    opposed,
    shortlist,
    static_chances,
)
from tavla.engine.kernels.plays import after, generate
from tavla.engine.kernels.pruner import prime_pruner

# A wrong first reply counts once in 21, and a wrong last one once in 441.
FIRST_REPLIES = (5, 4.5)
LAST_REPLIES = (3, 2.5)
# A wrong reply in the measure of luck adds noise to a rollout, and no bias.
_LUCK_REPLIES = (2, 1.2)
# All games of a rollout share their first turns, so errors there do not average out.
_CAREFUL_TURNS = 2
_CLOSE = 0.03
_COUNTED = -1


@inlined
def _put(out: Any, row: int, chances: Chances) -> None:
    out[row, 0], out[row, 1], out[row, 2] = chances


@helper
def _two_ply_chances(model: Model, scratch: Scratch, board: Board, goal: Goal) -> Chances:
    if is_lost(board):
        return static_chances(model, scratch, board, goal.ban)
    prime_pruner(model, scratch, board)
    for roll in range(ROLLS):
        scratch.replies[roll] = best_reply(model, scratch, board, roll, goal, FIRST_REPLIES)[0]
    mean = (0.0, 0.0, 0.0)
    for roll in range(ROLLS):
        play, share = scratch.replies[roll], 0.0
        if play == _COUNTED:
            continue
        for later in range(roll, ROLLS):  # the rolls that fail to enter all lead to one board
            if scratch.replies[later] == play:
                scratch.replies[later] = _COUNTED
                share += roll_at(later)[2]
        chances = one_ply_chances(model, scratch, after(board, play), opposed(goal), LAST_REPLIES)
        mean = add_share(mean, flipped(chances), share)
    return mean


@kernel
def list_results(
    scratch: Scratch, position: Any, roll: int, ban: bool, plays: Any, results: Any
) -> int:
    """Write each play of a roll and the board after it, and count them."""
    board = read_board(position)
    high, low, _ = roll_at(roll)
    total = generate(board, high, low, ban, scratch.plays, scratch.seen)
    for index in range(total):
        plays[index] = scratch.plays[index]
        write_board(results[index], after(board, plays[index]))
    return total


@kernel
def glance(model: Model, scratch: Scratch, boards: Any, ban: bool, out: Any) -> None:
    """Write each board's chances at 0 plies."""
    for row in range(len(boards)):
        _put(out, row, static_chances(model, scratch, read_board(boards[row]), ban))


@kernel
def look_ahead(
    model: Model, scratch: Scratch, boards: Any, goal: Goal, plies: int, keep: Shortlist, out: Any
) -> None:
    """Write each board's chances at 1 or 2 plies. `keep` is for 1 ply: 2 have their own."""
    for row in range(len(boards)):
        board = read_board(boards[row])
        if plies == 1:
            _put(out, row, one_ply_chances(model, scratch, board, goal, keep))
        else:
            _put(out, row, _two_ply_chances(model, scratch, board, goal))


@kernel
def list_replies(
    model: Model,
    scratch: Scratch,
    position: Any,
    goal: Goal,
    keep: Shortlist,
    plays: Any,
    results: Any,
    out: Any,
) -> None:
    """For each roll, write its best play at 0 plies, the board after it, and the chances then."""
    board = read_board(position)
    prime_pruner(model, scratch, board)
    for roll in range(ROLLS):
        play, chances = best_reply(model, scratch, board, roll, goal, keep)
        plays[roll] = play
        write_board(results[roll], after(board, play))
        _put(out, roll, chances)


@helper
def _careful_play(model: Model, scratch: Scratch, board: Board, roll: int, goal: Goal) -> int:
    """The best at 1 ply of the plays that are close at 0. The pruner must have been primed."""
    floor = equity(best_reply(model, scratch, board, roll, goal, FIRST_REPLIES)[1], goal) - _CLOSE
    close = 0
    for index in range(shortlist(model, scratch, board, roll, goal.ban, FIRST_REPLIES)):
        play = scratch.plays[index]
        chances = flipped(static_chances(model, scratch, after(board, play), goal.ban))
        if close < ROLLS and equity(chances, goal) >= floor:
            scratch.replies[close] = play
            close += 1
    best, best_equity = 0, -math.inf
    for index in range(close if close > 1 else 0):
        result = after(board, scratch.replies[index])
        chances = flipped(one_ply_chances(model, scratch, result, opposed(goal), LAST_REPLIES))
        if equity(chances, goal) > best_equity:
            best, best_equity = index, equity(chances, goal)
    chosen: int = scratch.replies[best]
    return chosen


@helper
def _play_game(
    model: Model, scratch: Scratch, board: Board, goal: Goal, rolls: Any, careful_turns: int
) -> Chances:
    turn, total = 0, (0.0, 0.0, 0.0)
    while turn < len(rolls) and not is_lost(board) and not is_bearoff(board):
        expected = one_ply_chances(model, scratch, board, goal, _LUCK_REPLIES)
        prime_pruner(model, scratch, board)
        _, rolled = best_reply(model, scratch, board, rolls[turn], goal, _LUCK_REPLIES)
        if turn < careful_turns:
            play = _careful_play(model, scratch, board, rolls[turn], goal)
        else:
            play, _ = best_reply(model, scratch, board, rolls[turn], goal, FIRST_REPLIES)
        total = flipped_change(add_share(add_share(total, expected, 1.0), rolled, -1.0))
        board, goal, turn = after(board, play), opposed(goal), turn + 1
    total = add_share(total, static_chances(model, scratch, board, goal.ban), 1.0)
    return flipped(total) if turn % 2 else total


@helper
def _change_beyond(
    model: Model, scratch: Scratch, board: Board, goal: Goal, rolls: Any, searched: int
) -> Chances:
    for turn in range(searched):
        if is_lost(board):
            return 0.0, 0.0, 0.0
        prime_pruner(model, scratch, board)
        play, _ = best_reply(model, scratch, board, rolls[turn], goal, FIRST_REPLIES)
        board, goal = after(board, play), opposed(goal)
    found = _play_game(model, scratch, board, goal, rolls[searched:], 0)
    change = add_share(found, static_chances(model, scratch, board, goal.ban), -1.0)
    return flipped_change(change) if searched % 2 else change


@kernel
def play_out(
    model: Model, scratch: Scratch, position: Any, goal: Goal, rolls: Any, searched: int, out: Any
) -> None:
    """Play a game for each row of rolls, until they end or the bear-off tables take over.

    Write the chances at its end, less the luck of each roll. If its first turns have been
    `searched`, write only how the later ones change the chances.
    """
    board = read_board(position)
    for game in range(len(rolls)):
        if searched:
            _put(out, game, _change_beyond(model, scratch, board, goal, rolls[game], searched))
        else:
            _put(out, game, _play_game(model, scratch, board, goal, rolls[game], _CAREFUL_TURNS))
