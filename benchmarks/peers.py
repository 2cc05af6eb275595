"""The engines that are compared, each as a player that keeps count of its CPU time.

All play with hit-and-run allowed, without a cube, and count a backgammon as 2.
"""

import time
from pathlib import Path
from typing import Any

from tavla import Play, Position, Rules
from tavla.engine import Engine
from tavla.engine.duels import gnubg
from tavla.rules.dice import Roll
from tavla.rules.side import BAR, facing

RULES = Rules(hit_and_run=True)


class Tavla:
    """Our engine at some `plies` or `level`, on one thread, timed with the Python around it."""

    AT_ONCE = 1

    def __init__(self, weights: Path | None, **strength: int) -> None:
        self.cpu_seconds = 0.0
        self._strength = strength
        self._engine = Engine(RULES, weights=weights, threads=1)
        self._engine.rank_plays(Position.start(), (3, 1), plies=3)  # loads the kernels

    def __call__(self, position: Position, roll: Roll) -> Play:
        """Choose a play."""
        started = time.thread_time()
        play = self._engine.best_play(position, roll, **self._strength)
        self.cpu_seconds += time.thread_time() - started
        return play


class GnuBackgammon(gnubg.GnuBackgammon):
    """The real program, timed from the inside. It sleeps in each call, so several run at once."""

    AT_ONCE = 8
    PROGRAM = gnubg.find_gnubg()

    def __init__(self, plies: int) -> None:
        super().__init__(RULES, str(plies))


class OpenSage:
    """The `bgsage` package. It calls the bare network "1ply", so its "3ply" is our 2 plies."""

    AT_ONCE = 1

    def __init__(self, level: str) -> None:
        import bgsage

        self.cpu_seconds = 0.0
        self._sage = bgsage.BgBotAnalyzer(eval_level=level, cubeful=False, parallel_threads=1)

    def __call__(self, position: Position, roll: Roll) -> Play:
        """Choose a play."""
        started = time.process_time()
        moves = self._sage.checker_play(_sage_board(position), *roll, jacoby=False).moves
        self.cpu_seconds += time.process_time() - started
        best = max((m for m in moves if m.eval_level == moves[0].eval_level), key=_sage_points)
        for play in position.legal_plays(roll, RULES):
            after = position.after(play)
            if after.is_over and max(best.board[1:]) <= 0:
                return play  # it may bear off the last checker with one die, and skip a hit
            if _sage_board(Position(after.opponent, after.mover)) == list(best.board):
                return play
        raise ValueError(f"Open Sage made an illegal play in {position.id} with {roll}")


Peer = Tavla | GnuBackgammon | OpenSage


def _sage_board(position: Position) -> list[int]:
    points = (position.mover[p] - position.opponent[facing(p)] for p in range(1, BAR))
    return [position.opponent.bar, *points, position.mover.bar]


def _sage_points(move: Any) -> float:
    return 2 * move.probs.win + move.probs.gammon_win - move.probs.gammon_loss
