"""Saves many changes in one transaction, so that they share one wait for the disk."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from tavla.api.errors import ConflictError, LockedError
from tavla.server.common.log import log

Change = TypeVar("Change")

_LOCK_WAIT_SECONDS = 3
_FIRST_PAUSE_SECONDS = 0.01
_GATHERING_SECONDS = 0.025


class BatchWriter(Generic[Change]):
    """Changes that arrive during a write go into the next one.

    While many arrive, each write waits for more, since a transaction costs more than a change.
    `save_all` runs on a thread, stores all of its changes or none, and returns them as stored.
    """

    def __init__(self, save_all: Callable[[list[Change]], list[Change]]) -> None:
        self._save_all = save_all
        self._thread = ThreadPoolExecutor(1, "tavla-writer")
        self._waiting: list[tuple[Change, asyncio.Future[Change]]] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> Change:
        """Return the change once it is on disk. It waits for a lock outside the batches."""
        pause, deadline = _FIRST_PAUSE_SECONDS, time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                return await self._save_with_next_batch(change)
            except LockedError:
                if time.monotonic() + pause > deadline:
                    log.error("A change was refused: another connection keeps its match locked")
                    raise
            await asyncio.sleep(pause)
            pause *= 2

    async def close(self) -> None:
        """Finish the waiting writes, and end the thread."""
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _save_with_next_batch(self, change: Change) -> Change:
        saved: asyncio.Future[Change] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write_all())
        return await saved

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            outcomes = await asyncio.wrap_future(self._thread.submit(self._write, changes))
            for (_, saved), outcome in zip(batch, outcomes, strict=True):
                if saved.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    saved.set_exception(outcome)
                else:
                    saved.set_result(outcome)
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_GATHERING_SECONDS)

    def _write(self, changes: list[Change]) -> list[Change | Exception]:
        try:
            return [*self._save_all(changes)]
        except Exception as error:  # noqa: BLE001 - whoever waits for the change gets it
            if isinstance(error, ConflictError | LockedError) and len(changes) > 1:
                return [self._write([change])[0] for change in changes]  # to find which
            return [error] * len(changes)
