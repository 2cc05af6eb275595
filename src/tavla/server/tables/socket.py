"""A table's WebSocket: it receives actions, and sends the table after every change."""

import asyncio
import contextlib
from collections.abc import Coroutine

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import TypeAdapter, ValidationError

from tavla.rules.errors import TavlaError
from tavla.server.common.errors import error_body, malformed
from tavla.server.tables.dependencies import RegistryDep, ServiceDep
from tavla.server.tables.live import LiveTable
from tavla.server.tables.presence import TableSubscriber
from tavla.server.tables.schemas import ClientMessage, FaultMessage, Ping
from tavla.server.tables.service import TableService
from tavla.server.web.dependencies import LimitsDep, SettingsDep, VisitorDep
from tavla.server.web.limits import Limits

router = APIRouter()

_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


@router.websocket("/api/v1/tables/{table_id}/live")
async def live(
    socket: WebSocket,
    table_id: str,
    visitor: VisitorDep,
    registry: RegistryDep,
    service: ServiceDep,
    limits: LimitsDep,
    settings: SettingsDep,
    *,
    hidden: bool = False,
) -> None:
    """Answers each message in order, by `done` or `refused`. A changed table is sent first."""
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            limits.requests.spend(visitor)
            table = await registry.get(table_id, visitor.token_hash)
            subscriber = TableSubscriber(visitor, settings.max_socket_backlog)
            subscriber.hidden = hidden
            with limits.sockets.hold(visitor), table.subscribed(subscriber):
                await _until_one_ends(
                    _read(socket, table, subscriber, service, limits),
                    _write(socket, subscriber),
                    subscriber.lagging.wait(),
                )
        except TavlaError as error:
            await socket.send_json(FaultMessage(type="fault", **error_body(error)))
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _until_one_ends(*jobs: Coroutine[None, None, object]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _read(
    socket: WebSocket,
    table: LiveTable,
    subscriber: TableSubscriber,
    service: TableService,
    limits: Limits,
) -> None:
    while (frame := await socket.receive())["type"] != "websocket.disconnect":
        try:
            limits.requests.spend(subscriber.visitor)
            message = _MESSAGE.validate_json(frame.get("text") or frame.get("bytes") or "")
            if not isinstance(message, Ping):
                await service.act(table, subscriber.visitor, message)
        except ValidationError as error:
            subscriber.send({"type": "refused", **error_body(malformed(error.errors()))})
        except TavlaError as error:
            subscriber.send({"type": "refused", **error_body(error)})
        else:
            subscriber.send({"type": "done"})
        await asyncio.sleep(0)  # or a flood of messages would starve other tables


async def _write(socket: WebSocket, subscriber: TableSubscriber) -> None:
    with contextlib.suppress(RuntimeError):  # the socket has closed
        while True:
            await socket.send_text(await subscriber.messages.get())
