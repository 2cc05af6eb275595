"""A server whose time a test can move on. Run as a program, this is that server."""

import sys
from pathlib import Path

from tavla.server.common.settings import Settings
from tavla.server.common.clock import Uptime
from tavla.server.run import serve


class Clock(Uptime):
    """The real uptime plus the skipped seconds, which processes share through a file."""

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
    serve(Settings(), lambda addresses: print(addresses.local, flush=True), Clock(sys.argv[1]))
