"""What all WebSockets share: who may connect, reading and writing, and closing a device's."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import Any, TypeVar

import sqlalchemy as sa
from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic import TypeAdapter, ValidationError

from tavla.api.errors import error_body, malformed
from tavla.rules.errors import TavlaError
from tavla.server.db.transactions import is_shared
from tavla.server.news.bus import Bus
from tavla.server.news.subscriber import Subscriber
from tavla.server.web.auth import Visitor, sender_of
from tavla.server.web.devices import Devices
from tavla.server.web.limits import Limits
from tavla.server.web.valid_text import require_valid_json_text

Request = TypeVar("Request")


class Sockets:
    """The open sockets of this process."""

    def __init__(self, database: sa.Engine, devices: Devices, limits: Limits) -> None:
        self._devices, self._limits = devices, limits
        self._bus = Bus(database, "tavla_devices") if is_shared(database) else None
        self._open: defaultdict[bytes | None, set[Subscriber[Any]]] = defaultdict(set)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Hear during the block which devices other processes disconnect."""
        with contextlib.ExitStack() as stack:
            if self._bus:
                stack.enter_context(self._bus.listening(self._close_here, lambda _: None))
            yield

    async def disconnect(self, devices: list[bytes]) -> None:
        """Close these devices' sockets in every process, because who they are has changed."""
        messages = [device.hex() for device in devices]
        for message in messages:
            self._close_here(message)
        if self._bus:
            await asyncio.to_thread(self._bus.publish, messages)

    async def accept(self, socket: WebSocket, run: Callable[[Visitor], Awaitable[None]]) -> None:
        """Accept a socket, and `run` for its visitor. A refusal is sent as a `fault`."""
        with contextlib.suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                self._limits.requests.spend(sender := sender_of(socket))
                with self._limits.sockets.hold(sender):
                    await run(await self._devices.identify(sender))
            except TavlaError as error:
                await socket.send_json({"type": "fault", **error_body(error)})
                await socket.close(status.WS_1008_POLICY_VIOLATION)

    async def serve(
        self,
        socket: WebSocket,
        subscriber: Subscriber[Any],
        requests: TypeAdapter[Request],
        handle: Callable[[Request], Awaitable[None]],
    ) -> None:
        """Send a subscriber's messages, and answer each request by `done` or `refused`."""
        device = subscriber.visitor.device
        self._open[device].add(subscriber)
        try:
            await _until_one_ends(
                self._read(socket, subscriber, requests, handle),
                _write(socket, subscriber),
                subscriber.closing.wait(),
            )
        finally:
            self._open[device].remove(subscriber)
            if not self._open[device]:
                del self._open[device]

    def _close_here(self, message: str) -> None:
        for subscriber in self._open.get(bytes.fromhex(message), ()):
            subscriber.closing.set()

    async def _read(
        self,
        socket: WebSocket,
        subscriber: Subscriber[Any],
        requests: TypeAdapter[Request],
        handle: Callable[[Request], Awaitable[None]],
    ) -> None:
        sender = sender_of(socket)
        while (frame := await socket.receive())["type"] != "websocket.disconnect":
            try:
                self._limits.requests.spend(sender)
                require_valid_json_text(content := frame.get("text") or frame.get("bytes") or "")
                await handle(requests.validate_json(content))
            except ValidationError as error:
                subscriber.send({"type": "refused", **error_body(malformed(error.errors()))})
            except TavlaError as error:
                subscriber.send({"type": "refused", **error_body(error)})
            else:
                subscriber.send({"type": "done"})
            await asyncio.sleep(0)  # or a flood of messages would starve other sockets


async def _until_one_ends(*jobs: Coroutine[None, None, object]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _write(socket: WebSocket, subscriber: Subscriber[Any]) -> None:
    with contextlib.suppress(RuntimeError):  # the socket has closed
        while True:
            await socket.send_text(await subscriber.messages.get())
