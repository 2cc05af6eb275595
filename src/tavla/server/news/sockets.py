"""What all WebSockets share: who may connect, reading and writing, and when one is closed."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated, Any, TypeVar

import sqlalchemy as sa
from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic import TypeAdapter, ValidationError

from tavla.api.errors import ConflictError, StoreError, error_body, malformed
from tavla.rules.errors import TavlaError
from tavla.server.news.bus import Bus
from tavla.server.news.channel import Channel, Outbox
from tavla.server.web.auth import Visitor, sender_of
from tavla.server.web.dependencies import provided
from tavla.server.web.devices import identify
from tavla.server.web.limits import Limits
from tavla.server.web.valid_text import require_valid_json_text
from tavla.table.schemas import Ping

Request = TypeVar("Request")

Handler = Callable[[Request], Awaitable[None]]
Feed = contextlib.AbstractAsyncContextManager[Handler[Request]]
"""Sends a channel its messages during the block, and gives the handler of its requests."""


class Sockets:
    """Serves a socket for as long as its device is who it was when it connected."""

    def __init__(self, bus: Bus, database: sa.Engine, limits: Limits) -> None:
        self._bus, self._database, self._limits = bus, database, limits

    async def serve(
        self,
        socket: WebSocket,
        requests: TypeAdapter[Request],
        feed: Callable[[Channel[Any]], Feed[Request]],
        *,
        closes_on_naming: bool = False,
    ) -> None:
        """Answer each request by `done` or `refused`. A refusal to connect is a `fault`."""

        async def run(sender: Visitor) -> None:
            with self._bus.waking("account") as doubt:
                visitor = await identify(self._database, sender)
            channel: Channel[Any] = Channel(visitor, Outbox())
            about = (visitor.identity or b"").hex()
            with self._bus.listening("account", about, lambda _: doubt.set()):
                async with feed(channel) as handle:
                    await _until_one_ends(
                        self._read(socket, channel, requests, handle),
                        _write(socket, channel.outbox),
                        channel.outbox.closing.wait(),
                        self._until_another(visitor, doubt, closes_on_naming),
                    )

        with contextlib.suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                self._limits.requests.spend(sender := sender_of(socket))
                with self._limits.sockets.hold(sender):
                    await run(sender)
            except TavlaError as error:
                await socket.send_json({"type": "fault", **error_body(error)})
                await socket.close(status.WS_1008_POLICY_VIOLATION)

    async def _until_another(self, visitor: Visitor, doubt: asyncio.Event, named: bool) -> None:
        """Return once a device is refused or has another identity, or if `named` takes a name."""
        now = visitor
        with contextlib.suppress(TavlaError):
            while now == visitor:
                await doubt.wait()
                doubt.clear()
                now = await identify(self._database, visitor)
                if not (named or visitor.player_id) and now.identity == visitor.identity:
                    visitor = now

    async def _read(
        self,
        socket: WebSocket,
        channel: Channel[Any],
        requests: TypeAdapter[Request],
        handle: Handler[Request],
    ) -> None:
        sender = sender_of(socket)
        while (frame := await socket.receive())["type"] != "websocket.disconnect":
            try:
                self._limits.requests.spend(sender)
                require_valid_json_text(content := frame.get("text") or frame.get("bytes") or "")
                request = requests.validate_json(content)
                if self._bus.is_cut_off and not isinstance(request, Ping):
                    await self._confirm(channel.visitor)
                await handle(request)
            except ValidationError as error:
                channel.send({"type": "refused", **error_body(malformed(error.errors()))})
            except TavlaError as error:
                channel.send({"type": "refused", **error_body(error)})
            else:
                channel.send({"type": "done"})
            await asyncio.sleep(0)  # or a flood of messages would starve other sockets

    async def _confirm(self, visitor: Visitor) -> None:
        """Refuse a device whose change no news could tell of."""
        with contextlib.suppress(StoreError):  # then it cannot store anything either
            if (await identify(self._database, visitor)).identity != visitor.identity:
                raise ConflictError.of("account_changed")


SocketsDep = Annotated[Sockets, provided(Sockets)]


async def ignore(_: object) -> None:
    """The handler of a feed that takes only pings."""


async def _until_one_ends(*jobs: Coroutine[None, None, object]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _write(socket: WebSocket, outbox: Outbox) -> None:
    with contextlib.suppress(RuntimeError):  # the socket has closed
        while True:
            await socket.send_text(await outbox.messages.get())
