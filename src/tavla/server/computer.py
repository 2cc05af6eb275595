"""The engine, on a thread of its own. It is given match states, never the dice to come."""

import asyncio
import concurrent.futures
import dataclasses
import gc
import queue
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from tavla.formats.fields import Json
from tavla.rules import events
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.state import MatchState
from tavla.server import limits
from tavla.server.errors import LimitError
from tavla.server.view import steps_view

if TYPE_CHECKING:
    from tavla.engine import Engine, RankedPlay

Result = TypeVar("Result")

_HINTS = 4


class Computer:
    """The engine is imported and compiled on that thread too, so the page is served meanwhile."""

    def __init__(self) -> None:
        self.ready = False
        self._engines: dict[Rules, Engine] = {}
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()

    def start(self) -> None:
        """Begin to load the engine. The thread is a daemon: stopping need not wait for it."""
        self._submit(Rules(), self._warm_up)
        threading.Thread(target=self._work, name="tavla-computer", daemon=True).start()

    def stop(self) -> None:
        """End the thread after the jobs that it has."""
        self._jobs.put(None)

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

        return await self._run(state.rules, decide)

    async def hint(self, state: MatchState) -> list[Json]:
        """The best few plays."""

        def hint(engine: "Engine") -> list[Json]:
            from tavla.analysis.tutor import ranked_plays

            return [_ranked_view(entry) for entry in ranked_plays(engine, state)[:_HINTS]]

        return await self._advise(state.rules, hint)

    async def objection(self, state: MatchState, play: Play) -> Json | None:
        """What the tutor has against a play, if anything."""

        def objection(engine: "Engine") -> Json | None:
            from tavla.analysis.tutor import object_to

            found = object_to(engine, state, play)
            if found is None:
                return None
            facts = [fact._asdict() for fact in found.facts]
            return {
                "played": _ranked_view(found.played),
                "best": _ranked_view(found.best),
                "facts": facts,
            }

        return await self._advise(state.rules, objection)

    def _warm_up(self, engine: "Engine") -> None:
        engine.rank_plays(Position.start(), (3, 1), plies=3)
        gc.freeze()  # the compiler's objects stay, and would make every collection slow
        self.ready = True

    async def _advise(self, rules: Rules, job: Callable[["Engine"], Result]) -> Result:
        """Advice can be refused; the computer's own turns, one a table at most, always queue."""
        if self._jobs.qsize() >= limits.ENGINE_QUEUE:
            raise LimitError.of("limit_engine")
        return await self._run(rules, job)

    async def _run(self, rules: Rules, job: Callable[["Engine"], Result]) -> Result:
        return await asyncio.wrap_future(self._submit(rules, job))

    def _submit(
        self, rules: Rules, job: Callable[["Engine"], Result]
    ) -> concurrent.futures.Future[Result]:
        future: concurrent.futures.Future[Result] = concurrent.futures.Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job(self._engine(rules)))
                except Exception as error:  # noqa: BLE001 - whoever waits for the future gets it
                    future.set_exception(error)

        self._jobs.put(run)
        return future

    def _engine(self, rules: Rules) -> "Engine":
        from tavla.engine import Engine
        from tavla.engine.evaluator import usable_cores

        if rules not in self._engines:  # one core is left to the tables
            self._engines[rules] = Engine(rules, threads=max(usable_cores() - 1, 1))
        return self._engines[rules]

    def _work(self) -> None:
        while job := self._jobs.get():
            job()


def _ranked_view(entry: "RankedPlay") -> dict[str, Any]:
    return {
        "play": str(entry.play),
        "steps": steps_view(entry.play),
        "equity": entry.equity,
        **dataclasses.asdict(entry.chances),
    }
