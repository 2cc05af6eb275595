"""The game clock: a delay for each turn, and a reserve for each game."""

from typing import NamedTuple

from tavla.formats.setup import ClockSetup
from tavla.rules import events


class Time(NamedTuple):
    """What a player has left of this turn's delay, and of this game's reserve."""

    delay: float
    reserve: float

    def less(self, seconds: float) -> "Time":
        """The time left after so many seconds, which use up the delay before the reserve."""
        overrun = max(seconds - self.delay, 0)
        return Time(max(self.delay - seconds, 0), max(self.reserve - overrun, 0))


Clock = tuple[Time, ...]


def full_clock(setup: ClockSetup) -> Clock:
    """Both players' time as a game begins."""
    return (Time(setup.delay, setup.reserve),) * 2


def clock_after(clock: Clock, setup: ClockSetup, event: events.Event) -> Clock:
    """The clock after an event. A new turn restores the delay, and a new game the reserve too."""
    if isinstance(event, events.GameStarted):
        return full_clock(setup)
    if isinstance(event, events.Played | events.TakenBack):
        return tuple(Time(setup.delay, own.reserve) for own in clock)
    return clock
