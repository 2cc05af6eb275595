"""Who is connected to a table, at this process and at others, and how long a player is away."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tavla.api.errors import LimitError
from tavla.rules.state import PLAYERS
from tavla.server.common.clock import Clock
from tavla.server.common.settings import Settings
from tavla.server.news.channel import Channel
from tavla.table.claims import MATCH_CLAIM_SECONDS, stake_of
from tavla.table.schemas import ServerMessage
from tavla.table.state import TableState, has_rolled
from tavla.table.views import Attendance

HEARTBEAT_SECONDS = 5.0

_MAX_SOCKETS_A_SEAT = 40  # each of her tabs follows a table whose clock runs
_EXPIRY_SECONDS = 3 * HEARTBEAT_SECONDS
_REPLY_SECONDS = 10.0  # for which a program without a socket is at the table after a reply


@dataclass(eq=False)
class TableSubscriber:
    """A socket that follows a table."""

    channel: Channel[ServerMessage]
    hidden: bool  # it has connected unseen, or has said which game its player sees
    talks: bool  # it has asked to hear what the players say
    game: int | None = None  # the game that its player sees

    @property
    def identity(self) -> bytes | None:
        """Its visitor's identity."""
        return self.channel.visitor.identity

    def shows(self, game: int) -> bool:
        """Whether somebody sees this game on it."""
        return not self.hidden or self.game == game


class Presence(NamedTuple):
    """One process's connected seats and number of watchers, and the seats that look at `game`."""

    seats: tuple[int, ...] = ()
    watchers: int = 0
    looking: tuple[int, ...] = ()
    game: int = 0


class PresenceTracker:
    """One table's sockets at this process, and what other processes report of theirs."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.subscribers: list[TableSubscriber] = []
        self._settings, self._clock = settings, clock
        self._last_seen = [clock.now()] * len(PLAYERS)
        self._last_looked = [clock.now()] * len(PLAYERS)
        self._shown_since: dict[int, float] = {}  # by seat, until its last socket closes
        self._replies: dict[int, tuple[float, int]] = {}  # by seat: when, and with which game
        self._unreported: set[int] = set()
        self._remote: dict[str, tuple[Presence, float]] = {}

    def add(self, state: TableState, subscriber: TableSubscriber) -> None:
        """Add a socket, or refuse. Watchers have their own limit, so they keep no player out."""
        seats = state.seats_of(subscriber.identity)
        alike = self._seats_of_sockets(state).count(seats)
        if seats and alike >= _MAX_SOCKETS_A_SEAT:
            raise LimitError.of("limit_sockets")
        if not seats and alike >= self._settings.max_watchers_per_table:
            raise LimitError.of("limit_watchers")
        self.subscribers.append(subscriber)

    def remove(self, state: TableState, subscriber: TableSubscriber) -> None:
        """Remove a socket."""
        self.mark_lookers(state)
        self.subscribers.remove(subscriber)
        seats = state.seats_of(subscriber.identity)
        if seats not in self._seats_of_sockets(state):
            for seat in seats:
                self._shown_since.pop(seat, None)
                self._replies.pop(seat, None)

    def look(self, state: TableState, subscriber: TableSubscriber, game: int | None) -> None:
        """Note which game a socket's player sees, if any."""
        self.mark_lookers(state)
        subscriber.hidden, subscriber.game = True, game

    def local(self, state: TableState) -> Presence:
        """Who is connected to this process."""
        seats = tuple(seat for seat in PLAYERS if self._is_here(state, seat))
        looking = tuple(seat for seat in PLAYERS if self._looks_here(state, seat))
        watchers = self._seats_of_sockets(state).count([])
        return Presence(seats, watchers, looking, state.match.game if looking else 0)

    def attendance(self, state: TableState, seats: list[int], elapsed: float) -> Attendance:
        """Who is there at all processes, as the holder of `seats` is told."""
        seated = [holder.identity for holder in state.holders if holder.identity]
        watchers = sum(subscriber.identity not in seated for subscriber in self.subscribers)
        watchers += sum(presence.watchers for presence, _ in self._remote.values())
        present = [self.is_present(state, seat) for seat in PLAYERS]
        return Attendance(present, watchers, self.claim_in(state, seats, elapsed))

    def is_present(self, state: TableState, seat: int) -> bool:
        """Whether a seat is connected to any process. The computer is always present."""
        return bool(
            self._is_here(state, seat)
            or any(seat in presence.seats for presence, _ in self._remote.values())
            or state.setup.seats[seat].level
        )

    def is_looking(self, state: TableState, seat: int) -> bool:
        """Whether a seat's player has this game before her, at any process."""
        return self._looks_here(state, seat) or any(
            seat in presence.looking and presence.game == state.match.game
            for presence, _ in self._remote.values()
        )

    def have_met(self, state: TableState) -> bool:
        """Whether each player is looking at this game, or has rolled in it."""
        return state.both_seated and all(
            has_rolled(state.match, seat) or self.is_looking(state, seat) for seat in PLAYERS
        )

    def claim_in(self, state: TableState, seats: list[int], elapsed: float) -> float | None:
        """The seconds until the holder of `seats` may claim what her opponent has at stake.

        A game's wait runs while the opponent is away and must act, which is for the `elapsed`
        seconds since the last change at most, and while the claimant is there to see it.
        """
        if len(seats) != 1 or not (stake := stake_of(state, opponent := 1 - seats[0])):
            return None
        if state.holders[opponent].is_out:
            return 0
        now = self._clock.now()
        if stake == "match":
            left = MATCH_CLAIM_SECONDS - (now - self._last_looked[opponent])
            return None if self.is_looking(state, opponent) else max(left, 0)
        if self.is_present(state, opponent):
            return None
        since = max(self._last_seen[opponent], self._shown_since.get(seats[0], now), now - elapsed)
        return max(self._settings.claim_seconds - (now - since), 0)

    def mark_shown(self, state: TableState, seats: list[int], *, in_reply: bool) -> None:
        """Note that these seats are sent the table, on a socket or in a reply to a request."""
        for seat in seats:
            self._shown_since.setdefault(seat, now := self._clock.now())
            if in_reply:
                self._replies[seat], self._last_looked[seat] = (now, state.match.game), now

    def mark_lookers(self, state: TableState) -> None:
        """Note who is looking, before a change that may end it."""
        for seat in PLAYERS:
            if self.is_looking(state, seat):
                self._last_looked[seat] = self._clock.now()

    def restart_waits(self) -> None:
        """Count both players' absences from now."""
        self.mark_seen(PLAYERS)
        self._last_looked = [self._clock.now()] * len(PLAYERS)

    def mark_seen(self, seats: Iterable[int]) -> None:
        """Count these seats' absence from now."""
        for seat in seats:
            self._last_seen[seat] = self._clock.now()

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
        self._remote[process] = presence, self._clock.now()
        self.mark_seen(before.seats + presence.seats)
        for seat in before.looking + presence.looking:
            self._last_looked[seat] = self._clock.now()
        return presence != before

    def expire_remote(self) -> bool:
        """Drop the reports of processes that stopped reporting, and say if they had visitors."""
        oldest = self._clock.now() - _EXPIRY_SECONDS
        expired = [process for process, (_, at) in self._remote.items() if at < oldest]
        dropped = [self._remote.pop(process)[0] for process in expired]
        return any(presence != Presence() for presence in dropped)

    def _is_here(self, state: TableState, seat: int) -> bool:
        """Whether a seat has a socket here. Until a game begins, a hidden one does not count."""
        sockets = self._sockets_of(state, seat)
        if not state.game_waits:
            return bool(sockets)
        # A page that shows the last game is about to show this one.
        return self._looks_here(state, seat) or any(socket.game for socket in sockets)

    def _looks_here(self, state: TableState, seat: int) -> bool:
        game = state.match.game
        replied_at, shown = self._replies.get(seat, (0, None))
        if shown == game and replied_at > self._clock.now() - _REPLY_SECONDS:
            return True
        return any(socket.shows(game) for socket in self._sockets_of(state, seat))

    def _sockets_of(self, state: TableState, seat: int) -> list[TableSubscriber]:
        holder = state.holders[seat].identity
        return [own for own in self.subscribers if holder and own.identity == holder]

    def _seats_of_sockets(self, state: TableState) -> list[list[int]]:
        return [state.seats_of(other.identity) for other in self.subscribers]
