"""Keeps the lobby's sockets up to date, by reading the database while there are any."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json

from tavla.api.errors import StoreError
from tavla.server.common.clock import Clock
from tavla.server.db.transactions import snapshot
from tavla.server.lobby import views
from tavla.server.lobby.presence import LobbyPresence
from tavla.server.lobby.schemas import LobbyMessage
from tavla.server.news.channel import Channel
from tavla.server.news.sockets import Handler, ignore
from tavla.server.players.ratings import settle

_TICK_SECONDS = 1.0
_PAUSE_SECONDS_A_SOCKET = 0.002  # between two rounds, however much happens
_NO_OFFERS = to_json({"type": "yours", "offers": []}).decode()


@dataclass(eq=False)
class _Subscriber:
    """A socket that follows the lobby, with the last message of each type that it was sent."""

    channel: Channel[LobbyMessage]
    brief: bool  # it wants no lists, except of its player's own offers
    sent: Mapping[str, str] = field(default_factory=dict)

    def update(self, messages: Mapping[str, str]) -> None:
        """Send those of these messages that it does not have yet."""
        if messages != self.sent:
            for kind, text in messages.items():
                if text != self.sent.get(kind):
                    self.channel.send_json(text)
            self.sent = messages


@dataclass
class _Part:
    """A message that all sockets share. The more they are, the less often it is read."""

    read: Callable[[sa.Connection], Mapping[str, Any]]
    sockets_a_second: int
    text: str = ""
    count: int = 0
    read_at: float = -float("inf")

    def is_due(self, sockets: int) -> bool:
        pause = max(_TICK_SECONDS, sockets / self.sockets_a_second)
        return time.monotonic() - self.read_at >= pause

    def refresh(self, connection: sa.Connection) -> None:
        message = self.read(connection)
        self.text, self.count = to_json(message).decode(), message["count"]
        self.read_at = time.monotonic()


class LobbyFeed:
    """Each round reads and encodes a part once, and sends it to the sockets that lack it."""

    def __init__(self, database: sa.Engine, clock: Clock) -> None:
        self._database = database
        self._presence = LobbyPresence(database, clock)
        self._subscribers: set[_Subscriber] = set()
        self._changed = asyncio.Event()
        self._parts = {
            "people": _Part(views.people, sockets_a_second=100),
            "offers": _Part(views.open_offers, sockets_a_second=250),
            "tables": _Part(views.watched_tables, sockets_a_second=50),
        }

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: Channel[LobbyMessage], *, brief: bool
    ) -> AsyncIterator[Handler[object]]:
        """Keep a channel up to date during the block, for which its player is here."""
        subscriber = _Subscriber(channel, brief)
        with contextlib.ExitStack() as stack:
            self._subscribers.add(subscriber)
            stack.callback(self._subscribers.remove, subscriber)
            if player_id := subscriber.channel.visitor.player_id:
                self._presence.add(player_id)
                stack.callback(self._presence.remove, player_id)
            self.wake()
            yield ignore

    def wake(self) -> None:
        """Begin the next round early. What other processes change is seen within a tick."""
        self._changed.set()

    async def run(self) -> None:
        """Go on until cancelled."""
        while True:
            is_idle = not self._subscribers and self._presence.is_empty
            pause = min(len(self._subscribers) * _PAUSE_SECONDS_A_SOCKET, _TICK_SECONDS)
            await asyncio.sleep(pause)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if is_idle else _TICK_SECONDS - pause):
                    await self._changed.wait()
            self._changed.clear()
            subscribers = list(self._subscribers)  # first, so that each finds herself present
            with contextlib.suppress(StoreError):  # it is logged, and the next round tries again
                await self._presence.save()
            with contextlib.suppress(StoreError):
                await self._send(subscribers)

    async def _send(self, subscribers: list[_Subscriber]) -> None:
        if not subscribers:
            return
        wanted = self._parts if any(not one.brief for one in subscribers) else ["people"]
        due = [self._parts[kind] for kind in wanted if self._parts[kind].is_due(len(subscribers))]
        own = await asyncio.to_thread(self._read, due, list(self._presence.connected))
        full = {kind: part.text for kind, part in self._parts.items()}
        counted = {"type": "people", "count": self._parts["people"].count, "players": []}
        brief = {"people": to_json(counted).decode()}
        for subscriber in subscribers:
            yours = own.get(subscriber.channel.visitor.player_id, _NO_OFFERS)
            subscriber.update({"yours": yours, **(brief if subscriber.brief else full)})

    def _read(self, parts: list[_Part], player_ids: list[str]) -> dict[str | None, str]:
        """Refresh these parts, and give the `yours` message of each player who has offers."""
        if self._parts["people"] in parts:
            settle(self._database)
        with snapshot(self._database) as connection:
            for part in parts:
                part.refresh(connection)
            found = views.offers_by_player(connection, player_ids)
        return {i: to_json({"type": "yours", "offers": own}).decode() for i, own in found.items()}
