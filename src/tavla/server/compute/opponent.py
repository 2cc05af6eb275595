"""The computer as a player and an adviser. It gets match states, and never the dice source."""

import gc
import threading
from typing import TYPE_CHECKING

from tavla.rules import events
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.state import MatchState
from tavla.server.compute.engine_thread import EngineThread
from tavla.server.compute.priorities import Priorities, Priority

if TYPE_CHECKING:
    from tavla.analysis.tutor import Objection
    from tavla.engine import Engine, RankedPlay

_HINTS = 4


class ComputerOpponent:
    """Hints and objections are refused past `max_queue`. Its own turns never are."""

    def __init__(self, priorities: Priorities, max_queue: int) -> None:
        self.ready = False
        self._thread = EngineThread("tavla-computer", priorities, Priority.MOVE, max_queue)

    def start(self) -> None:
        """Begin to load the engine."""
        self._thread.submit(Rules(), self._warm_up)

    def stop(self) -> None:
        """End the thread after the jobs that it has."""
        self._thread.close()

    async def decide(self, state: MatchState, level: int) -> events.Event:
        """The computer's play, or its answer to a resignation."""

        def decide(engine: "Engine") -> events.Event:
            if state.offer:
                return events.ResignationAnswered(engine.accepts_resignation(state))
            roll, away = state.current_roll(), state.away(state.mover)
            return events.Played(
                str(engine.best_play(state.position, roll, level=level, away=away))
            )

        return await self._thread.run(state.rules, decide)

    async def hint(self, state: MatchState) -> list["RankedPlay"]:
        """The best few plays."""

        def hint(engine: "Engine") -> list["RankedPlay"]:
            from tavla.analysis.tutor import best_plays

            return best_plays(engine, state, _HINTS)

        return await self._thread.run_if_free(state.rules, hint)

    async def objection(self, state: MatchState, play: Play) -> "Objection | None":
        """What the tutor has against a play, if anything."""

        def objection(engine: "Engine") -> "Objection | None":
            from tavla.analysis.tutor import object_to

            return object_to(engine, state, play)

        return await self._thread.run_if_free(state.rules, objection)

    def _warm_up(self, engine: "Engine") -> None:
        """Load what a first play needs. The rest follows on a thread that nobody waits for."""
        engine.rank_plays(Position.start(), (3, 1), plies=0)
        threading.Thread(target=self._load_the_rest, name="tavla-loading", daemon=True).start()

    def _load_the_rest(self) -> None:
        from tavla.engine import Engine

        engine, start = Engine(threads=1), Position.start()
        engine.roll_out(start, engine.rank_plays(start, (3, 1), plies=3)[0].play, games=2)
        gc.freeze()  # the compiler's objects stay, and would make every collection slow
        self.ready = True
