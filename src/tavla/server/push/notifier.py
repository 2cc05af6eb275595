"""Follows what waits for each subscriber, and has her devices told of it.

News only wakes it. It acts on what is stored, so it misses nothing across a kill, and any process
may do it. News about anybody else costs a look into a dictionary.
"""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from tavla.rules.errors import TavlaError
from tavla.server.common.log import log
from tavla.server.common.tasks import in_background, repeat
from tavla.server.common.urls import Addresses
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.lobby.store.whereabouts import looking
from tavla.server.news.bus import News, Topic
from tavla.server.push import calls, store
from tavla.server.push.deciding import Attention, plan
from tavla.server.push.messages import message_for
from tavla.server.push.sending import Sender
from tavla.server.push.store import Subscription
from tavla.server.tournaments.service import TournamentService

_TOPICS: tuple[Topic, ...] = ("push", "account", "turns", "pairings", "offers", "looking")
_RETRY_SECONDS = 10
_LONGEST_SLEEP = 3600  # a sleep does not count the time for which the machine is suspended


@dataclass
class _Subscriber:
    player_id: str | None = None
    quiet_tables: set[str] = field(default_factory=set)
    attention: Attention = field(default_factory=Attention)
    has_untold: bool = False

    def is_concerned_by(self, news: News) -> bool:
        if news.topic == "turns":
            return news.detail not in self.quiet_tables
        return news.topic != "looking" or self.has_untold


class Notifier:
    """One for each server process."""

    def __init__(self, core: Core, addresses: Addresses, tournaments: TournamentService) -> None:
        self._core, self._tournaments, self._now = core, tournaments, core.clock.date
        self._sender, self._news = Sender(core, addresses, self._wake), asyncio.Event()
        self._subscribers: dict[bytes, _Subscriber] = {}
        self._identities: dict[str, bytes] = {}  # of the subscribers who are players, by ID
        self._due: dict[bytes, float] = {}  # when to attend to a subscriber again
        self._must_list = True  # all subscribers, since news of any may have been missed

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Notify during the block."""
        async with self._sender.running():
            with (
                self._core.bus.hearing(self._hear, *_TOPICS),
                in_background(repeat(self._work, self._core.clock, self._news)),
            ):
                yield

    def _hear(self, news: News) -> None:
        if news.id is None:
            self._must_list = True
            self._news.set()
        elif news.topic == "pairings":
            if identity := self._identities.get(news.id):
                self._wake(identity)
        elif news.topic == "push":
            self._wake(bytes.fromhex(news.id))
        else:
            subscriber = self._subscribers.get(identity := bytes.fromhex(news.id))
            if subscriber and subscriber.is_concerned_by(news):
                self._wake(identity)

    def _wake(self, identity: bytes) -> None:
        self._subscribers.setdefault(identity, _Subscriber())
        self._due[identity] = -math.inf
        self._news.set()

    async def _work(self) -> float | None:
        if self._must_list:
            await self._wake_all()
        for identity in [one for one, due in self._due.items() if due <= self._now()]:
            del self._due[identity]
            try:
                again = await self._attend(identity)
            except Exception as error:  # noqa: BLE001 - one subscriber must not stop the others
                if not isinstance(error, TavlaError):
                    log.exception("A subscriber's calls could not be read")
                again = self._now() + _RETRY_SECONDS
            if again < math.inf:
                self._due.setdefault(identity, again)  # unless there has been news meanwhile
        if not self._due:
            return None
        return min(max(min(self._due.values()) - self._now(), 0), _LONGEST_SLEEP)

    async def _wake_all(self) -> None:
        self._must_list = False
        try:
            found = await read(self._core.database, store.subscribers)
        except Exception:
            self._must_list = True
            raise
        for identity in found - self._subscribers.keys():  # as at the server's start
            self._subscribers[identity] = _Subscriber(attention=Attention(may_return=True))
        for identity in self._subscribers:
            self._wake(identity)

    async def _attend(self, identity: bytes) -> float:
        """Do what is due for a subscriber, and return when to do so again."""
        subscriber = self._subscribers[identity]
        if not (subscriptions := await self._subscriptions_of(identity, subscriber)):
            return math.inf
        # Read after the subscriptions, so a call that one has been told of is here unless it ended.
        database, player_id = self._core.database, subscriber.player_id
        found = await calls.read_calls(
            database, self._tournaments, identity, player_id, self._now()
        )
        now = self._now()
        present = [call for call in found if call.begins <= now]
        untold = [
            call
            for call in present
            if any(call.kind in one.kinds and call.key not in one.told for one in subscriptions)
        ]
        subscriber.has_untold = bool(untold)
        is_looking = bool(untold) and identity in await read(database, looking, now)
        held_until = subscriber.attention.hold(untold, now, looking=is_looking)
        again, waiting = math.inf, sum(call.kind != "deadline" for call in present)
        for one in subscriptions:
            not_before = held_until or one.paused_until
            step = plan(found, one.told, one.kinds, subscriber.attention.seen, now, not_before)
            again = min(again, step.again)
            if step.calls:
                message = message_for(step.calls, waiting, one.language)
                self._sender.start(identity, one, step, message)
            elif step.told != one.told:
                is_stored = await write(database, store.set_told, one, step.told)
                again = again if is_stored else now
        return again

    async def _subscriptions_of(
        self, identity: bytes, subscriber: _Subscriber
    ) -> Sequence[Subscription]:
        """Those that may be told things. One whose device was signed out ends here."""

        def work(connection: sa.Connection) -> tuple[Sequence[Subscription], set[str]]:
            return store.of_identity(connection, identity), calls.quiet_tables(connection, identity)

        found, subscriber.quiet_tables = await read(self._core.database, work)
        if signed_out := [one.device for one in found if one.signed_out]:
            await write(self._core.database, store.unsubscribe, signed_out)
        found = [one for one in found if not one.signed_out]
        self._identities.pop(subscriber.player_id or "", None)
        subscriber.player_id = found[0].player_id if found else None
        if subscriber.player_id:
            self._identities[subscriber.player_id] = identity
        if not found and identity not in self._due:
            del self._subscribers[identity]
        return [one for one in found if not one.barred]
