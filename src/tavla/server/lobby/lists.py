"""Sends the lobby's lists to the sockets that show them, by reading the database on news."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import sqlalchemy as sa
from pydantic_core import to_json

from tavla.api.errors import ForbiddenError, error_body
from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.lobby import views
from tavla.server.lobby.schemas import LobbyMessage
from tavla.server.news.bus import News, Topic
from tavla.server.news.channel import Channel
from tavla.server.news.sockets import Handler, ignore
from tavla.server.players.club import is_stranger, refuse_stranger
from tavla.server.players.store import is_by_invitation
from tavla.server.tables.playing import RECHECK_SECONDS

Name = Literal["people", "offers", "tables", "head_count", "searches"]

WHOLE: Sequence[Name] = "people", "offers", "tables"
BRIEF: Sequence[Name] = "head_count", "searches"  # for the first screen

_SHORTEST_PAUSE_SECONDS = 0.02  # between two reads of a list, however much happens
_REFUSED = to_json({"type": "fault", **error_body(ForbiddenError.of("members_only"))}).decode()


@dataclass(eq=False)
class _Follower:
    """A socket, with the last text that it was sent of each list."""

    channel: Channel[LobbyMessage]
    names: Sequence[Name]
    sent: dict[Name, str] = field(default_factory=dict)
    is_refused: bool = False

    def refuse(self, *, is_stranger: bool) -> None:
        """Send nothing more while the club is closed to her."""
        if is_stranger and not self.is_refused:
            self.channel.send_json(_REFUSED)
            self.sent.clear()
        self.is_refused = is_stranger


@dataclass
class _List:
    """A message that its followers share. The more they are, the less often it is read."""

    read: Callable[[sa.Connection, float], Mapping[str, Any] | views.OpenOffers]
    topics: Collection[Topic]
    sockets_a_second: int
    followers: set[_Follower] = field(default_factory=set)
    texts: Mapping[str | None, str] = field(default_factory=dict)  # by player, or None for all
    is_outdated: bool = True
    read_at: float = -math.inf
    until: float = math.inf  # the date at which it may change without news

    def encoded(self, connection: sa.Connection, date: float) -> dict[str | None, str]:
        found = self.read(connection, date)
        messages: dict[str | None, object] = {None: found}
        if isinstance(found, views.OpenOffers):
            messages = {None: found.shared, **found.by_player}
        return {player_id: to_json(one).decode() for player_id, one in messages.items()}

    def seconds_to_wait(self, now: float) -> float:
        pause = (len(self.followers) - 1) / self.sockets_a_second
        return self.read_at + max(pause, _SHORTEST_PAUSE_SECONDS) - now


class ListFeed:
    """A list is read and encoded once for all, and only while somebody follows it."""

    def __init__(self, core: Core) -> None:
        self._core, self._clock = core, core.clock
        of_players: set[Topic] = {"lobby", "account", "looking", "playing"}
        self._lists: dict[Name, _List] = {
            "people": _List(views.people, of_players, sockets_a_second=100),
            "offers": _List(views.open_offers, of_players, sockets_a_second=250),
            "tables": _List(views.watched_tables, {"lobby", "account", "score"}, 50),
            "head_count": _List(views.head_count, {"account", "looking"}, 100),
            "searches": _List(partial(views.open_offers, only_quick=True), of_players, 250),
        }
        self._newcomers: set[_Follower] = set()
        self._nameless: set[_Follower] = set()  # whom the club may shut out
        self._news = asyncio.Event()

    async def run(self) -> None:
        """Keep the followers up to date, until cancelled."""
        topics = {topic for one in self._lists.values() for topic in one.topics}
        with self._core.bus.hearing(self._hear, *topics):
            await repeat(self._send, self._clock, self._news)

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: Channel[LobbyMessage], names: Sequence[Name]
    ) -> AsyncIterator[Handler[object]]:
        """Keep a channel up to date with these lists during the block."""
        await refuse_stranger(self._core, channel.visitor)
        follower = _Follower(channel, names)
        groups = [self._newcomers, *(self._lists[name].followers for name in names)]
        groups += [] if channel.visitor.player_id else [self._nameless]
        for group in groups:
            group.add(follower)
        self._news.set()
        try:
            yield ignore
        finally:
            for group in groups:
                group.discard(follower)

    def _hear(self, news: News) -> None:
        for one in self._lists.values():
            if news.topic in one.topics:
                one.is_outdated = True
                if one.followers:
                    self._news.set()

    async def _send(self) -> float | None:
        """Send what has changed. Returns the seconds until there is more to send without news."""
        date, now, newcomers = self._clock.date(), self._clock.now(), set(self._newcomers)
        for one in self._lists.values():
            one.is_outdated |= one.until <= date
        followed = {name: one for name, one in self._lists.items() if one.followers}
        outdated = (name for name, one in followed.items() if one.is_outdated)
        if due := [name for name in outdated if followed[name].seconds_to_wait(now) <= 0]:
            await self._read(due, date)
        for follower in newcomers & self._newcomers:
            self._newcomers.remove(follower)
            for name in follower.names:
                self._tell(follower, name)
        date, now = self._clock.date(), self._clock.now()
        waits = (
            one.seconds_to_wait(now) if one.is_outdated else one.until - date
            for one in followed.values()
        )
        return min(waits, default=None)

    async def _read(self, due: list[Name], date: float) -> None:
        lists, nameless = [self._lists[name] for name in due], list(self._nameless)

        def work(connection: sa.Connection) -> set[_Follower]:
            until = min([date + RECHECK_SECONDS, *views.next_changes(connection, date)])
            for one in lists:
                one.texts, one.until = one.encoded(connection, date), until
            doubted = nameless if nameless and is_by_invitation(connection) else []
            return {one for one in doubted if is_stranger(connection, one.channel.visitor)}

        for one in lists:
            one.is_outdated, one.read_at = False, self._clock.now()
        try:
            strangers = await read(self._core.database, work)
        except Exception:
            for one in lists:
                one.is_outdated, one.read_at = True, -math.inf
            raise
        for follower in self._nameless.intersection(nameless):
            follower.refuse(is_stranger=follower in strangers)
        for name in due:
            for follower in self._lists[name].followers:
                self._tell(follower, name)

    def _tell(self, follower: _Follower, name: Name) -> None:
        texts = self._lists[name].texts
        text = texts.get(follower.channel.visitor.player_id) or texts[None]
        if text != follower.sent.get(name) and not follower.is_refused:
            follower.sent[name] = text
            follower.channel.send_json(text)
