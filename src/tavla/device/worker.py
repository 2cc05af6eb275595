"""Joins the host to the worker's JavaScript. Nothing else here knows that it runs in a browser."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from pydantic_core import to_json
from pyodide.ffi import create_proxy, to_js

from tavla.api.errors import StoreError, error_body
from tavla.device.answers import answer
from tavla.device.core import Device, unexpected
from tavla.device.engine import GiveWay
from tavla.device.routing import File, Request
from tavla.device.storage import Changes, OvertakenError, Value, require_format
from tavla.rules.errors import TavlaError


def start(bridge: Any, give_way: GiveWay) -> Callable[[Any], None]:
    """The function that takes the page's messages. `client/js/device/bridge.d.ts` has the types."""
    receive: Callable[[Any], None] = create_proxy(_Worker(bridge, give_way).receive)
    return receive


class _BrowserStorage:
    def __init__(self, bridge: Any) -> None:
        self._bridge = bridge
        self.under_way: set[asyncio.Future[Any]] = set()

    async def read(self, prefix: str) -> dict[str, Value]:
        entries = await self._counted(self._bridge.read(prefix))
        # Converting all entries at once is several times as fast as a proxy for each.
        return {key: one if isinstance(one, str) else bytes(one) for key, one in entries.to_py()}

    async def write(self, changes: Changes, expected: Mapping[str, str | None]) -> None:
        entries = to_js(list(changes.items())), to_js(list(expected.items()))
        if not await self._counted(self._bridge.write(*entries)):
            raise OvertakenError

    async def _counted(self, promise: asyncio.Future[Any]) -> Any:
        self.under_way.add(promise)
        try:
            return await _awaited(promise)
        finally:
            self.under_way.remove(promise)


class _Worker:
    def __init__(self, bridge: Any, give_way: GiveWay) -> None:
        self._bridge, self._storage, self._to_browser = bridge, _BrowserStorage(bridge), give_way
        self._device = Device(self._storage, self._load_pack, self._give_way)
        self._checked = self._device.start(require_format(self._device.storage))
        self._device.start(self._device.engine.prepare())
        self._under_way: dict[int, asyncio.Task[None]] = {}

    def receive(self, message: Any) -> None:
        match message.kind:
            case "request":
                body = _value(message.body) if message.body else None
                request = Request(message.route, message.params.to_py(), body)
                self._under_way[message.id] = self._device.start(self._answer(message.id, request))
            case "cancel":
                if task := self._under_way.pop(message.id, None):
                    task.cancel()
            case "stored":
                for topic, subject in {(*key.split("/"), "")[:2] for key in message.stored}:
                    self._device.tell(topic, subject)

    async def _give_way(self) -> None:
        """The engine also waits for the storage, whose every answer would wait for a piece."""
        await self._to_browser()
        while self._storage.under_way:
            await asyncio.wait(self._storage.under_way)

    async def _load_pack(self, name: str) -> None:
        await _awaited(self._bridge.loadPack(name))

    async def _answer(self, number: int, request: Request) -> None:
        def post(kind: str, value: object) -> None:
            self._bridge.post(number, kind, to_json(value).decode())

        try:
            await asyncio.shield(self._checked)
            reply = await answer(self._device, request, lambda item: post("item", item))
            if isinstance(reply, File):
                self._bridge.postFile(number, to_js(reply.content), reply.media_type)
            else:
                post("reply", reply)
        except TavlaError as error:
            post("refusal", error_body(error)["error"])
        except Exception as error:  # noqa: BLE001 - the page must not wait for good
            post("refusal", error_body(unexpected(error))["error"])
        finally:
            self._under_way.pop(number, None)


async def _awaited(promise: Any) -> Any:
    """The value of one of the bridge's `Outcome`s."""
    outcome = await promise
    if outcome.failure:
        raise StoreError.of(outcome.failure, reason=outcome.reason)
    return outcome.value


def _value(given: Any) -> Value:
    return given if isinstance(given, str) else bytes(given.to_bytes())
