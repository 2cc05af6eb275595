"""The loop of a background task that has nothing to do between news and deadlines."""

import asyncio
from collections.abc import Awaitable, Callable

from tavla.rules.errors import TavlaError
from tavla.server.common.clock import Clock

RETRY_SECONDS = 1.0


async def repeat(
    work: Callable[[], Awaitable[float | None]], clock: Clock, news: asyncio.Event
) -> None:
    """Do `work` now, and again after `news`, a failure, or the seconds that it returns."""
    while True:
        news.clear()
        try:
            seconds = await work()
        except TavlaError:  # a failure of the database is logged
            seconds = RETRY_SECONDS
        await clock.sleep(seconds, unless=news)
