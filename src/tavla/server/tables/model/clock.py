"""The players' clock, and the time that it runs on."""

import time
from typing import NamedTuple

from tavla.rules import events
from tavla.server.tables.model.setup import ClockSetup

TICK_SECONDS = 0.25

_LONGEST_TICK = 2.0


class Uptime:
    """Seconds in which the server could answer: a freeze or a sleep counts as two at most."""

    def __init__(self) -> None:
        self._counted, self._ticked = 0.0, time.monotonic()

    def now(self) -> float:
        """The seconds so far."""
        return self._counted + min(time.monotonic() - self._ticked, _LONGEST_TICK)

    def tick(self) -> None:
        """The server is alive. Call this every TICK_SECONDS."""
        self._counted, self._ticked = self.now(), time.monotonic()


class Time(NamedTuple):
    """What a player has left of this turn's delay, and of this game's reserve."""

    delay: float
    reserve: float

    def less(self, seconds: float) -> "Time":
        """The delay goes first."""
        overrun = max(seconds - self.delay, 0)
        return Time(max(self.delay - seconds, 0), max(self.reserve - overrun, 0))


Clock = tuple[Time, ...]


def full_clock(setup: ClockSetup) -> Clock:
    """Both players' time as a game begins."""
    return (Time(setup.delay, setup.reserve),) * 2


def clock_after(clock: Clock, setup: ClockSetup, event: events.Event) -> Clock:
    """A new turn gives the delay back, and a new game the reserve too."""
    if isinstance(event, events.GameStarted):
        return full_clock(setup)
    if isinstance(event, events.Played | events.TakenBack):
        return tuple(Time(setup.delay, own.reserve) for own in clock)
    return clock
