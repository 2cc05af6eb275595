"""The opponent of a vector environment, which plays its turns in all games in one call."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tavla.engine.duels.players import EnginePlayer, Player
from tavla.engine.kernels.board import BOARD_BYTES
from tavla.engine.kernels.layout import OUTPUTS, new_scratch
from tavla.engine.kernels.plays import MAX_PLAYS
from tavla.rl import encoding
from tavla.rl.kernels import DICE, play_turns
from tavla.rules.position import Position

Opponent = Callable[[NDArray[np.int8], NDArray[np.intp]], None]
"""In these rows of the observations, it puts the board after its play, which is turned round."""


def opponent_of(player: Player) -> Opponent:
    """It is compiled if the player is the engine at 0 plies."""
    if isinstance(player, EnginePlayer) and not player.level.plies:
        model, level = player.weights.model, (player.level.considered, player.level.blur)
        scratch, board = new_scratch(model), np.zeros(BOARD_BYTES, np.int8)
        judged = np.empty((MAX_PLAYS, OUTPUTS + 1))
        return lambda seen, games: play_turns(model, scratch, level, board, judged, seen, games)

    def ask(seen: NDArray[np.int8], games: NDArray[np.intp]) -> None:
        for game in games.tolist():
            row = seen[game].tobytes()
            position, (high, low, *_) = Position(*encoding.sides_in(row)), encoding.dice_in(row)
            result = position.after(player(position, (high, low)))
            seen[game, :DICE] = result.mover.counts + result.opponent.counts

    return ask
