"""A thread on which the engine works, so that the event loop never waits for it."""

import asyncio
import concurrent.futures
import os
import queue
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tavla.api.errors import LimitError
from tavla.rules.options import Rules
from tavla.server.compute.priorities import Priorities, Priority

if TYPE_CHECKING:
    from tavla.engine import Engine

Result = TypeVar("Result")

MAX_QUEUE = 100

_NICENESS = 5  # a third of the share of a thread that it competes with


class EngineThread:
    """Runs engine jobs one at a time, in the order of their arrival.

    The engine is imported and compiled on this thread too, so pages are served meanwhile. The
    thread starts with its first job, and is a daemon, so that exiting need not wait for it.
    One core is left to the tables, unless it has `all_cores`; then it runs at a lower priority.
    """

    def __init__(
        self, name: str, priorities: Priorities, priority: Priority, *, all_cores: bool = False
    ) -> None:
        self._priorities, self._priority = priorities, priority
        self._all_cores = all_cores
        self._engines: dict[Rules, Engine] = {}
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)

    async def run(
        self, rules: Rules, job: Callable[["Engine"], Result], priority: Priority | None = None
    ) -> Result:
        """Queue a job and await its result. If that is cancelled first, the job never starts."""
        return await asyncio.wrap_future(self.submit(rules, job, priority))

    async def run_if_free(self, rules: Rules, job: Callable[["Engine"], Result]) -> Result:
        """As `run`, but refused if `MAX_QUEUE` jobs are waiting."""
        if self._jobs.qsize() >= MAX_QUEUE:
            raise LimitError.of("limit_engine")
        return await self.run(rules, job)

    def submit(
        self, rules: Rules, job: Callable[["Engine"], Result], priority: Priority | None = None
    ) -> concurrent.futures.Future[Result]:
        """Queue a job. It has the thread's priority, unless it is given its own."""
        future: concurrent.futures.Future[Result] = concurrent.futures.Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    with self._priorities.working(priority or self._priority):
                        future.set_result(job(self._engine(rules)))
                except Exception as error:  # noqa: BLE001 - whoever waits for the future gets it
                    future.set_exception(error)

        self._jobs.put(run)
        if self._thread.ident is None:
            self._thread.start()
        return future

    def _engine(self, rules: Rules) -> "Engine":
        from tavla.engine import Engine
        from tavla.engine.search.evaluator import usable_cores

        if rules not in self._engines:
            threads = usable_cores() if self._all_cores else max(usable_cores() - 1, 1)
            self._engines[rules] = Engine(rules, threads=threads)
        return self._engines[rules]

    def _work(self) -> None:
        if self._all_cores and sys.platform == "linux":  # elsewhere it is for the whole process
            os.nice(_NICENESS)  # the engine's threads start from this one, and inherit it
        while True:
            self._jobs.get()()
