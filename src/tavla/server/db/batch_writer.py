"""Saves many changes in one transaction, so that they share one wait for the disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from tavla.server.common.errors import StaleError

Change = TypeVar("Change")


class BatchWriter(Generic[Change]):
    """Changes that arrive during a write go into the next one.

    `save_all` runs on a thread, and stores all of its changes or none.
    """

    def __init__(self, save_all: Callable[[list[Change]], None]) -> None:
        self._save_all = save_all
        self._thread = ThreadPoolExecutor(1, "tavla-writer")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> None:
        """Return once the change is on disk."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write_all())
        await saved

    async def close(self) -> None:
        """Finish the waiting writes, and end the thread."""
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            errors = await asyncio.wrap_future(self._thread.submit(self._write, changes))
            for (_, saved), error in zip(batch, errors, strict=True):
                if saved.cancelled():
                    continue
                if error:
                    saved.set_exception(error)
                else:
                    saved.set_result(None)

    def _write(self, changes: list[Change]) -> list[Exception | None]:
        try:
            self._save_all(changes)
        except Exception as error:  # noqa: BLE001 - whoever waits for the change gets it
            if isinstance(error, StaleError) and len(changes) > 1:  # retry singly, to find which
                return [self._write([change])[0] for change in changes]
            return [error] * len(changes)
        return [None] * len(changes)
