"""Background tasks: their loop, and tying them to a `with` block."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine, Iterator

from tavla.rules.errors import TavlaError
from tavla.server.common.clock import Clock
from tavla.server.common.log import log

RETRY_SECONDS = 1.0


async def repeat(
    work: Callable[[], Awaitable[float | None]], clock: Clock, news: asyncio.Event
) -> None:
    """Do `work` now, and again after `news`, a failure, or the seconds that it returns."""
    while True:
        news.clear()
        try:
            seconds = await work()
        except Exception as error:  # noqa: BLE001 - the task must go on
            if not isinstance(error, TavlaError):  # a failure of the database is logged already
                log.exception("A background task failed")
            seconds = RETRY_SECONDS
        await clock.sleep(seconds, unless=news)


@contextlib.contextmanager
def in_background(*works: Coroutine[None, None, None]) -> Iterator[None]:
    """Run each as a task, and cancel them when the block ends."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
