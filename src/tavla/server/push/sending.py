"""Sends one message to one device, and stores what has come of it."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable

import sqlalchemy as sa

from tavla.rules.errors import TavlaError
from tavla.server.common.log import log
from tavla.server.common.urls import Addresses
from tavla.server.core import Core
from tavla.server.db.transactions import write
from tavla.server.push import store
from tavla.server.push.calls import DAY
from tavla.server.push.courier import Courier
from tavla.server.push.deciding import Plan
from tavla.server.push.endpoints import origin_and_service
from tavla.server.push.letters import Answer, Letter, contact_of
from tavla.server.push.schemas import Message
from tavla.server.push.store import Subscription

FIRST_PAUSE_SECONDS = 30  # it doubles with each failure
MOST_TRIES = 8
AT_ONCE = 20  # at each service

_STOPPING_SECONDS = 1
_FAULT_SECONDS = 10


class Sender:
    """A call is stored as told before its message is posted, so nothing can send it twice.

    Each message is a task of its own, so a service that hangs delays only its own devices.
    """

    def __init__(self, core: Core, addresses: Addresses, wake: Callable[[bytes], None]) -> None:
        self._core, self._addresses, self._wake, self._courier = core, addresses, wake, Courier()
        self._tasks: dict[bytes, asyncio.Task[None]] = {}  # by device
        self._open: Counter[str] = Counter()  # by service
        self._queued: dict[str, dict[bytes, None]] = {}  # the identities that wait for a service

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Send during the block. What is on its way at the end gets a moment to arrive."""
        try:
            yield
        finally:
            if self._tasks:
                _, late = await asyncio.wait(self._tasks.values(), timeout=_STOPPING_SECONDS)
                for task in late:
                    task.cancel()
            self._courier.close()

    def start(self, identity: bytes, to: Subscription, plan: Plan, message: Message) -> None:
        """Begin to send, unless the device or its service is busy. `identity` is woken after it."""
        known = origin_and_service(to.endpoint, self._core.settings.push_stand_ins)
        origin, service = known or (None, "")
        if to.device in self._tasks:
            return
        if self._open[service] >= AT_ONCE:
            self._queued.setdefault(service, {})[identity] = None
            return

        async def send() -> None:
            try:
                if origin:
                    await self._send(identity, to, plan, message, origin, service)
                else:
                    await write(self._core.database, store.drop, to)
            except Exception as error:  # noqa: BLE001 - it must not be tried again at once
                if not isinstance(error, TavlaError):
                    log.exception("A notification failed")
                await self._core.clock.sleep(_FAULT_SECONDS)
            finally:
                del self._tasks[to.device]
                self._open[service] -= 1
                for waiting in (identity, *self._queued.pop(service, ())):
                    self._wake(waiting)

        self._open[service] += 1
        self._tasks[to.device] = asyncio.create_task(send())

    async def _send(
        self,
        identity: bytes,
        to: Subscription,
        plan: Plan,
        message: Message,
        origin: str,
        service: str,
    ) -> None:
        database, now = self._core.database, self._core.clock.date
        await self._courier.prepare()
        if not await write(database, store.set_told, to, plan.told):
            return
        contact = contact_of(self._addresses.public_url)
        seconds = int(min(message["until"] - now(), 28 * DAY))  # the most that Google keeps
        letter = Letter(
            to.endpoint, origin, to.p256dh, to.auth, to.private, contact, message, seconds
        )
        answer = await self._courier.post(letter)
        if not (answer.is_taken or answer.is_gone):
            log.warning("The push service of %s did not take a message: %s", service, answer.status)
        if to.failures or not answer.is_taken:
            await write(database, _settle, identity, to, plan, answer, now())


def _settle(
    connection: sa.Connection,
    identity: bytes,
    to: Subscription,
    plan: Plan,
    answer: Answer,
    now: float,
) -> None:
    """A message that went unanswered may have arrived, so it is not repeated."""
    if answer.is_gone:
        store.drop(connection, to)
    elif answer.may_repeat or answer.status == "silent":
        failures = min(to.failures + 1, MOST_TRIES)
        pause = min(max(FIRST_PAUSE_SECONDS * 2 ** (failures - 1), answer.retry_seconds), DAY)
        untold = plan.keys if answer.may_repeat and failures < MOST_TRIES else ()
        store.note_answer(connection, to, failures, now + pause, untold)
    else:
        store.note_answer(connection, to, 0, 0)
    store.announce_change(connection, identity)
