"""Values at 0 and 1 plies: what search, rollouts and self-play are all made of."""

from tavla.engine.compiler.jit import helper, inlined
from tavla.engine.kernels.bearoff import bearoff_chances
from tavla.engine.kernels.board import OFF, Board, board_key, count, is_bearoff, is_lost
from tavla.engine.kernels.dice import ROLLS, roll_at
from tavla.engine.kernels.layout import Chances, Goal, Model, Scratch
from tavla.engine.kernels.network import network_chances
from tavla.engine.kernels.plays import after, generate
from tavla.engine.kernels.pruner import prime_pruner, pruner_score
from tavla.engine.kernels.value_cache import cache_place, cached, remember

Shortlist = tuple[int, float]
"""At most how many plays the pruner passes on, and how far below its favourite, in logits."""

EVERY_PLAY = (0, 0.0)
_DROPPED = -1e30
_PRIME = 1_000_003


@inlined
def flipped(chances: Chances) -> Chances:
    """The same chances, as the other side sees them."""
    return 1 - chances[0], chances[2], chances[1]


@inlined
def flipped_change(change: Chances) -> Chances:
    """A difference of chances, as the other side sees it."""
    return -change[0], change[2], change[1]


@inlined
def opposed(goal: Goal) -> Goal:
    """The other side's goal."""
    return Goal(goal.ban, goal.mars_cost, goal.mars_gain)


@inlined
def equity(chances: Chances, goal: Goal) -> float:
    """What chances are worth when a plain win is +1 and a plain loss -1."""
    return 2 * chances[0] - 1 + goal.mars_gain * chances[1] - goal.mars_cost * chances[2]


@inlined
def add_share(total: Chances, chances: Chances, share: float) -> Chances:
    """Total + share * chances."""
    return (
        total[0] + share * chances[0],
        total[1] + share * chances[1],
        total[2] + share * chances[2],
    )


@helper
def static_chances(model: Model, scratch: Scratch, board: Board, ban: bool) -> Chances:
    """The mover's chances at 0 plies."""
    if is_lost(board):
        return 0.0, 0.0, 0.0 if count(board, OFF) else 1.0
    if is_bearoff(board):
        return bearoff_chances(model, board)
    key = board_key(board, ban)
    place = cache_place(key, 0)
    if scratch.cache_keys[place] == key:
        return cached(scratch, place)
    return remember(scratch, place, key, network_chances(model, scratch, board, ban))


@helper
def _prune(model: Model, scratch: Scratch, board: Board, total: int, keep: Shortlist) -> int:
    """Move the most promising plays to the front, and count them."""
    plays, scores = scratch.plays, scratch.scores
    for index in range(total):
        scores[index] = pruner_score(model, scratch, board, plays[index])
    most, margin = keep
    floor = _DROPPED
    for kept in range(min(most, total)):
        best, best_score = kept, scores[kept]
        for index in range(kept + 1, total):
            if scores[index] > best_score:
                best, best_score = index, scores[index]
        if best_score < floor:
            return kept
        floor = max(floor, best_score - margin)
        plays[kept], plays[best] = plays[best], plays[kept]
        scores[best] = scores[kept]
    return min(most, total)


@inlined
def shortlist(
    model: Model, scratch: Scratch, board: Board, roll: int, ban: bool, keep: Shortlist
) -> int:
    """Put a roll's promising plays into the scratch, and count them.

    Unless every play is kept, the pruner must have been primed for this board.
    """
    high, low, _ = roll_at(roll)
    total = generate(board, high, low, ban, scratch.plays, scratch.seen)
    if keep[0] and total > 1 and not is_bearoff(board):
        return _prune(model, scratch, board, total, keep)
    return total


@helper
def best_reply(
    model: Model, scratch: Scratch, board: Board, roll: int, goal: Goal, keep: Shortlist
) -> tuple[int, Chances]:
    """The best of the shortlisted plays at 0 plies, and the mover's chances after it."""
    total = shortlist(model, scratch, board, roll, goal.ban, keep)
    best, best_chances, best_equity = 0, (0.0, 0.0, 0.0), _DROPPED
    for index in range(total):
        play = scratch.plays[index]
        chances = flipped(static_chances(model, scratch, after(board, play), goal.ban))
        if equity(chances, goal) > best_equity:
            best, best_chances, best_equity = play, chances, equity(chances, goal)
    return best, best_chances


@inlined
def _question(goal: Goal, keep: Shortlist) -> int:
    """All but the board that a value at 1 ply depends on, as one number."""
    question = goal.ban + 2 * keep[0]
    for part in (keep[1], goal.mars_gain, goal.mars_cost):
        question = question * _PRIME + int(part * 2**40)
    return question


@helper
def one_ply_chances(
    model: Model, scratch: Scratch, board: Board, goal: Goal, keep: Shortlist
) -> Chances:
    """The mover's chances, averaged over its best play of each roll."""
    if is_lost(board):
        return static_chances(model, scratch, board, goal.ban)
    key = board_key(board, _question(goal, keep))
    place = cache_place(key, 1)
    if scratch.cache_keys[place] == key:
        return cached(scratch, place)
    if keep[0]:
        prime_pruner(model, scratch, board)
    mean = (0.0, 0.0, 0.0)
    for roll in range(ROLLS):
        _, chances = best_reply(model, scratch, board, roll, goal, keep)
        mean = add_share(mean, chances, roll_at(roll)[2])
    return remember(scratch, place, key, mean)
