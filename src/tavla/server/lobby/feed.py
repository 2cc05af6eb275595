"""Keeps the lobby's sockets up to date, by reading the database when there is news."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic_core import to_json

from tavla.api.errors import ForbiddenError, StoreError, error_body
from tavla.server.common.tasks import RETRY_SECONDS, repeat
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.lobby import store, views
from tavla.server.lobby.presence import LobbyPresence
from tavla.server.lobby.schemas import LobbyMessage
from tavla.server.news.channel import Channel
from tavla.server.news.sockets import Handler, ignore
from tavla.server.players.club import is_stranger, refuse_stranger
from tavla.server.players.store import is_by_invitation
from tavla.server.web.dependencies import provided

_PAUSE_SECONDS_A_SOCKET = 0.002  # between two rounds, however much happens
_LONGEST_PAUSE_SECONDS = 1
_LONGEST_WAIT_SECONDS = 60  # an abandoned table leaves the list without any news
_REFUSED = to_json({"type": "fault", **error_body(ForbiddenError.of("members_only"))}).decode()


@dataclass(eq=False)
class _Subscriber:
    """A socket that follows the lobby, with the last message of each type that it was sent."""

    channel: Channel[LobbyMessage]
    brief: bool  # it wants no lists, except of its player's own offers
    sent: Mapping[str, str] = field(default_factory=dict)

    def update(self, messages: Mapping[str, str]) -> None:
        for kind, text in messages.items():
            if text != self.sent.get(kind):
                self.channel.send_json(text)
        self.sent = messages


@dataclass
class _Part:
    """A message that all sockets share. The more they are, the less often it is read."""

    read: Callable[[sa.Connection, float], Mapping[str, Any]]
    sockets_a_second: int
    text: str = ""
    count: int = 0
    read_at: float = -math.inf


class LobbyFeed:
    """Each round reads and encodes a part once, and sends it to the sockets that lack it."""

    def __init__(self, core: Core) -> None:
        self._core, self._clock, self._presence = core, core.clock, LobbyPresence(core)
        self._subscribers: set[_Subscriber] = set()
        self._news = asyncio.Event()
        self._parts = {
            "people": _Part(views.people, sockets_a_second=100),
            "offers": _Part(views.open_offers, sockets_a_second=250),
            "tables": _Part(views.watched_tables, sockets_a_second=50),
        }
        self._outdated: set[str] = set()
        self._expiry = math.inf  # the date at which what was last read runs out

    async def run(self) -> None:
        """Keep the sockets up to date, until cancelled."""
        with (
            self._core.bus.listening("lobby", None, self._hear),
            self._core.bus.listening("score", None, self._hear),
            self._core.bus.listening("account", None, self._hear),
        ):
            await repeat(self._round, self._clock, self._news)

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: Channel[LobbyMessage], *, brief: bool
    ) -> AsyncIterator[Handler[object]]:
        """Keep a channel up to date during the block, for which its player is here."""
        await refuse_stranger(self._core, channel.visitor)
        self._subscribers.add(subscriber := _Subscriber(channel, brief))
        self._hear()
        try:
            with self._presence.connected(channel.visitor.player_id):
                yield ignore
        finally:
            self._subscribers.remove(subscriber)
            self._news.set()

    def _hear(self, *_: object) -> None:
        if self._subscribers:
            self._outdated.update(self._parts)
            self._news.set()

    async def _round(self) -> float:
        began, wait = self._clock.now(), RETRY_SECONDS
        subscribers = list(self._subscribers)  # first, so that each finds herself present
        with contextlib.suppress(StoreError):  # on a full disk the lobby is still sent
            wait = await self._presence.save()
        if subscribers:
            wait = min(wait, await self._send(subscribers))
        pause = min(len(subscribers) * _PAUSE_SECONDS_A_SOCKET, _LONGEST_PAUSE_SECONDS)
        await self._clock.sleep(pause)
        return began + wait - self._clock.now()

    async def _send(self, subscribers: list[_Subscriber]) -> float:
        """Send what has changed. Returns the seconds until there is more to send without news."""
        if (date := self._clock.date()) >= self._expiry:
            self._outdated.update(self._parts)
        wanted = set(self._parts) if any(not one.brief for one in subscribers) else {"people"}
        waits = {kind: self._wait_for(kind, len(subscribers)) for kind in wanted & self._outdated}
        self._outdated -= (due := {kind for kind, wait in waits.items() if wait <= 0})

        def read_all(connection: sa.Connection) -> list[dict[str, str]]:
            self._read_parts(connection, date, due)
            return self._messages(connection, date, subscribers)

        try:
            sent = await read(self._core.database, read_all)
        except StoreError:
            self._outdated |= due
            raise
        for subscriber, messages in zip(subscribers, sent, strict=True):
            subscriber.update(messages)
        return min([self._expiry - date, *(wait for wait in waits.values() if wait > 0)])

    def _wait_for(self, kind: str, sockets: int) -> float:
        part = self._parts[kind]
        return part.read_at + (sockets - 1) / part.sockets_a_second - self._clock.now()

    def _read_parts(self, connection: sa.Connection, date: float, due: set[str]) -> None:
        for part in map(self._parts.__getitem__, due):
            message = part.read(connection, date)
            part.text, part.count = to_json(message).decode(), message["count"]
            part.read_at = self._clock.now()
        self._expiry = min([date + _LONGEST_WAIT_SECONDS, *store.next_expiries(connection, date)])

    def _messages(
        self, connection: sa.Connection, date: float, subscribers: list[_Subscriber]
    ) -> list[dict[str, str]]:
        """What each subscriber is to have, by type."""
        full = {kind: part.text for kind, part in self._parts.items()}
        counted = {"type": "people", "count": self._parts["people"].count, "players": []}
        brief = {"people": to_json(counted).decode()}
        player_ids = {one.channel.visitor.player_id or "" for one in subscribers}
        offers = views.offers_by_player(connection, date, player_ids)
        is_closed = is_by_invitation(connection)  # perhaps only since she connected

        def of(subscriber: _Subscriber) -> dict[str, str]:
            if is_closed and is_stranger(connection, subscriber.channel.visitor):
                return {"fault": _REFUSED}
            own = offers.get(subscriber.channel.visitor.player_id or "", [])
            yours = to_json({"type": "yours", "offers": own}).decode()
            return {"yours": yours, **(brief if subscriber.brief else full)}

        return list(map(of, subscribers))


LobbyDep = Annotated[LobbyFeed, provided(LobbyFeed)]
