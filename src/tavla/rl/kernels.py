"""A turn, one step at a time, on the compiled generator.

A game's whole state is its mover's observation, `seen`. `board` is working memory.
"""

from typing import Any

from tavla.engine.compiler.intrinsics import highest_bit
from tavla.engine.compiler.jit import helper, inlined, kernel
from tavla.engine.kernels.board import (
    BAR,
    CHECKERS,
    HOME_POINTS,
    OFF,
    OPPONENT,
    Board,
    read_board,
    write_board,
)
from tavla.engine.kernels.choice import level_play
from tavla.engine.kernels.layout import Goal, Model, Scratch
from tavla.engine.kernels.plays import Turn, advanced, after, begin_turn, sources_of

# Where the parts of an observation begin. These are here, because compiled code is cached by the
# text of this file.
OTHER = BAR + 1
DICE = 2 * OTHER
HITS = DICE + 6
BAN = HITS + HOME_POINTS
IS_MOVER = BAN + 1
PASS = BAR * 6
FORFEIT = -2

# Valuing every play would take three times as long, and change one choice in a hundred.
_PROMISING = (8, 7.0)


@helper
def _steps_possible(turn: Turn, die: int, most: int) -> int:
    """How many of at most three steps can follow. Bearing off the last checker counts as all."""
    if most == 0 or not turn[0]:
        return most
    found, firsts = 0, sources_of(turn, die)
    while firsts:
        first = highest_bit(firsts)
        firsts ^= 1 << first
        after_one = advanced(turn, first, die)
        if most == 1 or not after_one[0]:
            return most
        found, seconds = max(found, 1), sources_of(after_one, die)
        while seconds:
            second = highest_bit(seconds)
            seconds ^= 1 << second
            after_two = advanced(after_one, second, die)
            if most == 2 or not after_two[0] or sources_of(after_two, die):
                return most
            found = 2
    return found


@inlined
def _board_in(seen: Any, board: Any) -> Board:
    for point in range(OTHER):
        board[point], board[OPPONENT + point] = seen[point], seen[OTHER + point]
    return read_board(board)


@helper
def _mark_steps(seen: Any, mask: Any, board: Any) -> bool:
    """Mark the steps that use the most of the dice left, and say whether there are any."""
    staying, high, low, left = 0, 0, 0, 0
    for face in range(1, 7):
        staying |= int(seen[HITS + face - 1]) << face
        if seen[DICE + face - 1]:
            high, low, left = face, low or face, left + seen[DICE + face - 1]
    one, two, three, four, open_points, traps, _ = begin_turn(_board_in(seen, board), seen[BAN] > 0)
    turn = one, two, three, four, open_points, traps, staying
    best, best_high, best_low = -1, 0, 0
    for die, other_die in ((high, low), (low if low != high else 0, high)):
        sources = sources_of(turn, die) if die else 0
        while sources:
            source = highest_bit(sources)
            sources ^= 1 << source
            steps = _steps_possible(advanced(turn, source, die), other_die, left - 1)
            if steps > best:
                best, best_high, best_low = steps, 0, 0
            if steps == best and die == high:
                best_high |= 1 << source
            elif steps == best and (steps or not best_high):  # of two that cannot both be played
                best_low |= 1 << source
    for action in range(PASS + 1):
        mask[action] = 0
    for die, sources in ((high, best_high), (low, best_low)):
        while sources:
            source = highest_bit(sources)
            sources ^= 1 << source
            mask[6 * (source - 1) + die - 1] = 1
    return best >= 0


@inlined
def _roll(seen: Any, mask: Any, board: Any, first: int, second: int) -> None:
    seen[DICE + first - 1] = seen[DICE + second - 1] = 4 if first == second else 1
    mask[PASS] = not _mark_steps(seen, mask, board)


@helper
def _step(seen: Any, mask: Any, board: Any, action: int) -> bool:
    """Take a marked action. If that ends the turn, turn the board round, without dice."""
    if action != PASS:
        source, die = action // 6 + 1, action % 6 + 1
        target = max(source - die, OFF)
        seen[source] -= 1
        seen[target] += 1
        seen[DICE + die - 1] -= 1
        if target != OFF and seen[OTHER + BAR - target]:
            seen[OTHER + BAR - target] = 0
            seen[OTHER + BAR] += 1
            if target <= HOME_POINTS:
                seen[HITS + target - 1] = seen[BAN]
        if seen[OFF] < CHECKERS and _mark_steps(seen, mask, board):
            return False
    for point in range(OTHER):
        seen[point], seen[OTHER + point] = seen[OTHER + point], seen[point]
    for index in range(DICE, BAN):
        seen[index] = 0
    return True


@kernel
def roll_dice(seen: Any, mask: Any, board: Any, first: int, second: int) -> None:
    """Begin a turn on a board without dice."""
    _roll(seen, mask, board, first, second)


@kernel
def take_step(seen: Any, mask: Any, board: Any, action: int) -> bool:
    """Take a marked action, and say whether the turn is over."""
    return _step(seen, mask, board, action)


@kernel
def take_steps(
    seen: Any, masks: Any, board: Any, actions: Any, throws: Any, points: Any, players: Any
) -> None:
    """Take each game's action, unless it is negative, and roll for the next turn.

    A throw is from 0 to 35. `points` gets what the one who acted has won, or FORFEIT.
    """
    for game in range(len(actions)):
        own, mask, action = seen[game], masks[game], actions[game]
        points[game] = 0
        if action >= 0 and not mask[action]:
            points[game] = FORFEIT
        elif action >= 0 and _step(own, mask, board, action):
            players[game] = 1 - players[game]
            if own[OTHER + OFF] == CHECKERS:
                points[game] = 1 if own[OFF] else 2
            else:
                _roll(own, mask, board, throws[game] // 6 + 1, throws[game] % 6 + 1)


@kernel
def begin_turns(seen: Any, masks: Any, board: Any, games: Any, throws: Any, points: Any) -> None:
    """Roll in these games, whose boards are new. If one is over, `points` gets its mover's loss."""
    for index, game in enumerate(games):
        own = seen[game]
        for place in range(DICE, BAN):
            own[place] = 0
        if own[OTHER + OFF] == CHECKERS:
            points[game] = -1 if own[OFF] else -2
        else:
            _roll(own, masks[game], board, throws[index] // 6 + 1, throws[index] % 6 + 1)


@kernel
def play_turns(
    model: Model,
    scratch: Scratch,
    level: tuple[int, float],
    board: Any,
    judged: Any,
    seen: Any,
    games: Any,
) -> None:
    """Make a level's play in these games, and turn their boards round."""
    for game in games:
        own, high, low = seen[game], 0, 0
        for face in range(1, 7):
            if own[DICE + face - 1]:
                high, low = face, low or face
        roll, goal = high * (high - 1) // 2 + low - 1, Goal(own[BAN] > 0, 1.0, 1.0)
        before = _board_in(own, board)
        play = level_play(model, scratch, before, roll, goal, level, _PROMISING, judged)
        write_board(board, after(before, play))
        for point in range(OTHER):
            own[point], own[OTHER + point] = board[point], board[OPPONENT + point]
