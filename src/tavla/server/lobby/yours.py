"""Sends each player her own offers. News of others costs her page nothing."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator
from dataclasses import dataclass

from pydantic_core import to_json

from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.lobby.offer_views import OwnOffers, own_offers
from tavla.server.lobby.presence import Presence
from tavla.server.lobby.schemas import LobbyMessage
from tavla.server.news.bus import News
from tavla.server.news.channel import Channel
from tavla.server.news.sockets import Handler, ignore


@dataclass(eq=False)
class _Follower:
    channel: Channel[LobbyMessage]
    sent: str = ""


class YoursFeed:
    """Reads a player's offers again when one of them has changed, or one of the players in them."""

    def __init__(self, core: Core, presence: Presence) -> None:
        self._core, self._clock, self._presence = core, core.clock, presence
        self._followers: dict[bytes, set[_Follower]] = {}  # by identity
        self._with_offers: dict[bytes, OwnOffers] = {}  # as they were last read
        self._outdated: set[bytes] = set()
        self._changed_players: set[bytes] = set()
        self._sending, self._news = asyncio.Lock(), asyncio.Event()

    async def run(self) -> None:
        """Keep the followers up to date, until cancelled."""
        with self._core.bus.hearing(
            self._hear, "offers", "account", "blocks", "looking", "playing"
        ):
            await repeat(self._send, self._clock, self._news)

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: Channel[LobbyMessage], *, is_page: bool, hidden: bool = False
    ) -> AsyncIterator[Handler[object]]:
        """Send a channel its offers, at once and during the block, for which she is connected."""
        identity, follower = channel.visitor.identity or b"", _Follower(channel)
        async with self._presence.connected(identity or None, is_page=is_page, hidden=hidden):
            self._followers.setdefault(identity, set()).add(follower)
            try:
                self._outdated.add(identity)
                try:
                    await self._send()
                finally:
                    self._news.set()  # for her next deadline, or for what has failed
                yield ignore
            finally:
                self._followers[identity].remove(follower)
                if not self._followers[identity]:
                    del self._followers[identity]
                    self._with_offers.pop(identity, None)

    def _hear(self, news: News) -> None:
        if news.id is None:
            self._outdated.update(self._followers)
        else:
            self._changed_players.add(identity := bytes.fromhex(news.id))
            if news.topic == "offers":
                self._outdated.add(identity)
        self._news.set()

    async def _send(self) -> float:
        """Send what has changed. Returns the seconds until there is more to send without news."""
        async with self._sending:
            date = self._clock.date()
            for identity, own in self._with_offers.items():
                if own.until <= date or own.identities & self._changed_players:
                    self._outdated.add(identity)
            due = self._outdated & self._followers.keys()
            self._outdated, self._changed_players = set(), set()
            try:
                found = await read(self._core.database, own_offers, date, due) if due else {}
            except BaseException:  # also when the socket that asked has closed
                self._outdated |= due
                raise
            for identity in found.keys() & self._followers.keys():
                self._tell(identity, found[identity])
            until = min((own.until for own in self._with_offers.values()), default=math.inf)
            return until - self._clock.date()

    def _tell(self, identity: bytes, own: OwnOffers) -> None:
        self._with_offers.pop(identity, None)
        if own.offers:
            self._with_offers[identity] = own
        text = to_json(own.message).decode()
        for follower in self._followers[identity]:
            if follower.sent != text:
                follower.sent = text
                follower.channel.send_json(text)
