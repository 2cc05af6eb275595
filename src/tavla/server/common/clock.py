"""The server's one source of time: for clocks, absences, rate limits, dates and waits."""

import asyncio
import contextlib
import time

TICK_SECONDS = 0.25

_LONGEST_TICK = 2.0


class Clock:
    """Counts the seconds in which the server could answer.

    A freeze or a suspend counts as two seconds at most, so that no player loses on time by it.
    """

    def __init__(self) -> None:
        self._counted, self._ticked = 0.0, time.monotonic()

    def now(self) -> float:
        """The seconds so far."""
        return self._counted + min(time.monotonic() - self._ticked, _LONGEST_TICK)

    def date(self) -> float:
        """The seconds since 1970, for what is stored or shared between processes."""
        return time.time()

    async def sleep(self, seconds: float | None, unless: asyncio.Event | None = None) -> None:
        """Wait so long, or without end, but only until the event is set."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await (unless or asyncio.Event()).wait()

    def tick(self) -> None:
        """Note that the server is responsive."""
        ticked = time.monotonic()
        self._counted += min(ticked - self._ticked, _LONGEST_TICK)
        self._ticked = ticked

    async def keep_ticking(self) -> None:
        """Tick until cancelled."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.tick()
