"""Who is at a table: at this process, and by their own word at a club's others."""

from collections.abc import Iterable
from typing import NamedTuple

from tavla.rules.state import PLAYERS
from tavla.server.tables.model.clock import Uptime

HEARTBEAT_SECONDS = 5.0

_TRUSTED_SECONDS = 3 * HEARTBEAT_SECONDS


class Presence(NamedTuple):
    """The seats that are connected to one process, and its watchers."""

    seats: tuple[int, ...] = ()
    watchers: int = 0


class PresenceTracker:
    """A process that falls silent has taken its visitors with it."""

    def __init__(self, uptime: Uptime) -> None:
        self._uptime = uptime
        self._last_seen = [uptime.now()] * len(PLAYERS)
        self._elsewhere: dict[str, tuple[Presence, float]] = {}

    @property
    def watchers_elsewhere(self) -> int:
        """Those at other processes."""
        return sum(company.watchers for company, _ in self._elsewhere.values())

    def is_elsewhere(self, seat: int) -> bool:
        """Whether a seat is connected to another process."""
        return any(seat in company.seats for company, _ in self._elsewhere.values())

    def knows(self, process: str) -> bool:
        """Whether another process has lately told of this table."""
        return process in self._elsewhere

    def away_for(self, seat: int) -> float:
        """The seconds since a seat was last seen."""
        return self._uptime.now() - self._last_seen[seat]

    def see(self, seats: Iterable[int]) -> None:
        """These were here just now."""
        for seat in seats:
            self._last_seen[seat] = self._uptime.now()

    def hear(self, process: str, company: Presence) -> bool:
        """Take another process's word, and say whether it is news."""
        before, _ = self._elsewhere.get(process, (Presence(), 0))
        self._elsewhere[process] = company, self._uptime.now()
        self.see(before.seats + company.seats)
        return company != before

    def forget_the_silent(self) -> bool:
        """Say whether anybody is gone by that."""
        long_ago = self._uptime.now() - _TRUSTED_SECONDS
        silent = [process for process, (_, heard) in self._elsewhere.items() if heard < long_ago]
        gone = [self._elsewhere.pop(process)[0] for process in silent]
        return any(company != Presence() for company in gone)
