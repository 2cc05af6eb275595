"""Who is connected to a table, at this process and at others, and how long a player is away."""

from collections.abc import Iterable
from typing import NamedTuple

from tavla.rules.state import PLAYERS, Phase
from tavla.server.common.errors import LimitError
from tavla.server.common.settings import Settings
from tavla.server.common.uptime import Uptime
from tavla.server.realtime.subscriber import Subscriber
from tavla.server.tables.model.state import TableState
from tavla.server.tables.schemas import ServerMessage

HEARTBEAT_SECONDS = 5.0

_EXPIRY_SECONDS = 3 * HEARTBEAT_SECONDS

TableSubscriber = Subscriber[ServerMessage]


class Presence(NamedTuple):
    """The seats that are connected to one process, and its number of watchers."""

    seats: tuple[int, ...] = ()
    watchers: int = 0


class PresenceTracker:
    """One table's sockets at this process, and what other processes report of theirs."""

    def __init__(self, settings: Settings, uptime: Uptime) -> None:
        self.subscribers: list[TableSubscriber] = []
        self._settings, self._uptime = settings, uptime
        self._last_seen = [uptime.now()] * len(PLAYERS)
        self._unreported: set[int] = set()
        self._remote: dict[str, tuple[Presence, float]] = {}

    def add(self, state: TableState, subscriber: TableSubscriber) -> None:
        """Add a socket, or refuse. Watchers have their own limit, so they keep no player out."""
        seats = state.seats_of(subscriber.visitor.token_hash)
        alike = self._seats_of_sockets(state).count(seats)
        if seats and alike >= self._settings.max_sockets_per_seat:
            raise LimitError.of("limit_sockets")
        if not seats and alike >= self._settings.max_watchers_per_table:
            raise LimitError.of("limit_watchers")
        self.subscribers.append(subscriber)

    def local(self, state: TableState) -> Presence:
        """Who is connected to this process."""
        seated = self._seats_of_sockets(state)
        seats = tuple(seat for seat in PLAYERS if any(seat in own for own in seated))
        return Presence(seats, seated.count([]))

    def watchers(self, state: TableState) -> int:
        """The number of watchers at all processes."""
        remote = sum(presence.watchers for presence, _ in self._remote.values())
        return self._seats_of_sockets(state).count([]) + remote

    def is_present(self, state: TableState, seat: int) -> bool:
        """Whether a seat is connected to any process. The computer is always present."""
        holder = state.holders[seat].token_hash
        return bool(
            (holder and any(other.visitor.token_hash == holder for other in self.subscribers))
            or any(seat in presence.seats for presence, _ in self._remote.values())
            or state.setup.seats[seat].level
        )

    def claim_in(self, state: TableState, visitor: bytes | None) -> float | None:
        """The seconds until a visitor may claim the game from an absent opponent, if ever."""
        seats = state.seats_of(visitor)
        if not (seats and state.setup.by_link and state.has_begun):
            return None
        if state.match.phase is Phase.OVER or state.awaited in seats:
            return None
        if self.is_present(state, opponent := 1 - seats[0]):
            return None
        if state.holders[opponent].gone:
            return 0
        away_for = self._uptime.now() - self._last_seen[opponent]
        return max(self._settings.claim_seconds - away_for, 0)

    def mark_seen(self, seats: Iterable[int]) -> None:
        """Count these seats' absence from now."""
        for seat in seats:
            self._last_seen[seat] = self._uptime.now()

    def mark_seen_here(self, seats: list[int]) -> None:
        """The same, for seats that have used this process, which the others are yet to be told."""
        self.mark_seen(seats)
        self._unreported.update(seats)

    def take_unreported(self) -> list[int]:
        """The seats that have used this process since the last call."""
        seats, self._unreported = sorted(self._unreported), set()
        return seats

    def knows(self, process: str) -> bool:
        """Whether another process has a report here that has not expired."""
        return process in self._remote

    def update_remote(self, process: str, presence: Presence) -> bool:
        """Keep another process's report, and say whether it differs from its last."""
        before, _ = self._remote.get(process, (Presence(), 0))
        self._remote[process] = presence, self._uptime.now()
        self.mark_seen(before.seats + presence.seats)
        return presence != before

    def expire_remote(self) -> bool:
        """Drop the reports of processes that stopped reporting, and say if they had visitors."""
        oldest = self._uptime.now() - _EXPIRY_SECONDS
        expired = [process for process, (_, at) in self._remote.items() if at < oldest]
        dropped = [self._remote.pop(process)[0] for process in expired]
        return any(presence != Presence() for presence in dropped)

    def _seats_of_sockets(self, state: TableState) -> list[list[int]]:
        return [state.seats_of(other.visitor.token_hash) for other in self.subscribers]
