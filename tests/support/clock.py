"""Clocks whose time a test can move on. Run as a program, this is a server with one."""

import asyncio
import contextlib
import math
import sys
from pathlib import Path

from tavla.server.common.clock import Clock
from tavla.server.common.settings import Settings
from tavla.server.run import serve


class SettingsForTests(Settings):
    """`push_services` has the origins of `support.push.PushService`s, with spaces between them."""

    push_services: str = ""

    @property
    def push_stand_ins(self):
        return self.push_services.split()


class SkippingClock(Clock):
    """The real time plus the skipped seconds. A skip ends the sleeps that it passes."""

    def __init__(self):
        super().__init__()
        self.skipped, self._sleepers = 0, {}

    def now(self):
        return super().now() + self.skipped

    def date(self):
        return super().date() + self.skipped

    def skip(self, seconds):
        self.skipped += seconds
        for wake in list(self._sleepers.values()):
            with contextlib.suppress(RuntimeError):  # its server has stopped
                wake()

    async def sleep(self, seconds, unless=None):
        if seconds in (None, math.inf):
            return await super().sleep(None, unless)
        loop, task, end = asyncio.get_running_loop(), asyncio.current_task(), self.now() + seconds

        def shorten():
            if self._sleepers.get(task) is wake and not timeout.expired():
                timeout.reschedule(loop.time() + end - self.now())

        def wake():
            loop.call_soon_threadsafe(shorten)

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds) as timeout:
                self._sleepers[task] = wake
                try:
                    shorten()
                    await (unless or asyncio.Event()).wait()
                finally:
                    del self._sleepers[task]
        return None


class ProcessClock(Clock):
    """The same for server processes, which read the skipped seconds from a file."""

    def __init__(self, folder):
        super().__init__()
        self._skipped = Path(folder, "skipped-seconds")
        self._skipped.touch()
        self.command = (sys.executable, __file__, str(folder))

    def now(self):
        return super().now() + self._seconds()

    def date(self):
        return super().date() + self._seconds()

    def _seconds(self):
        return sum(map(float, self._skipped.read_text().split()))

    def skip(self, seconds):
        with self._skipped.open("a") as file:
            print(seconds, file=file)


if __name__ == "__main__":
    clock = ProcessClock(sys.argv[1])
    serve(SettingsForTests(), lambda found: print(found.local, flush=True), clock)
