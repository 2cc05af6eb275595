"""The computer as a player and an adviser. It gets match states, and never the dice source."""

from typing import TYPE_CHECKING

from tavla.rules import events
from tavla.rules.play import Play
from tavla.rules.state import MatchState
from tavla.server.compute.engine_thread import EngineThread

if TYPE_CHECKING:
    from tavla.analysis.tutor import Objection
    from tavla.engine import Engine, RankedPlay

_HINTS = 4


class ComputerOpponent:
    """Hints and objections are refused while many wait. Its own turns never are."""

    def __init__(self, thread: EngineThread) -> None:
        self._thread = thread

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
