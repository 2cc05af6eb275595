"""The computer as a player and an adviser. It gets match states, and never the dice source."""

import gc
from typing import TYPE_CHECKING

from tavla.rules import events
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.state import MatchState
from tavla.server.compute.engine_thread import EngineThread

if TYPE_CHECKING:
    from tavla.analysis.tutor import Objection
    from tavla.engine import Engine, RankedPlay

_HINTS = 4


class ComputerOpponent:
    """Hints and objections are refused past `max_queue`. Its own turns never are."""

    def __init__(self, max_queue: int) -> None:
        self.ready = False
        self._thread = EngineThread("tavla-computer", max_queue)

    def start(self) -> None:
        """Begin to load the engine."""
        self._thread.submit(Rules(), self._warm_up)

    def stop(self) -> None:
        """End the thread after the jobs that it has."""
        self._thread.stop()

    async def decide(self, state: MatchState, level: int) -> events.Event:
        """The computer's play, or its answer to a resignation."""

        def decide(engine: "Engine") -> events.Event:
            from tavla.engine.levels import LEVELS, accepts_resignation, choose_play

            if state.offer:
                return events.ResignationAnswered(accepts_resignation(engine, state))
            roll, away = state.current_roll(), state.away(state.mover)
            return events.Played(
                str(choose_play(engine, LEVELS[level], state.position, roll, away))
            )

        return await self._thread.run(state.rules, decide)

    async def hint(self, state: MatchState) -> list["RankedPlay"]:
        """The best few plays."""

        def hint(engine: "Engine") -> list["RankedPlay"]:
            from tavla.analysis.tutor import ranked_plays

            return ranked_plays(engine, state)[:_HINTS]

        return await self._thread.run_if_free(state.rules, hint)

    async def objection(self, state: MatchState, play: Play) -> "Objection | None":
        """What the tutor has against a play, if anything."""

        def objection(engine: "Engine") -> "Objection | None":
            from tavla.analysis.tutor import object_to

            return object_to(engine, state, play)

        return await self._thread.run_if_free(state.rules, objection)

    def _warm_up(self, engine: "Engine") -> None:
        engine.rank_plays(Position.start(), (3, 1), plies=3)
        gc.freeze()  # the compiler's objects stay, and would make every collection slow
        self.ready = True
