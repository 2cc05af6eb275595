"""The socket: actions come in, and the table goes out after every change."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import TypeAdapter, ValidationError

from tavla.rules.errors import TavlaError
from tavla.server.errors import error_body, malformed
from tavla.server.realtime.subscriber import Subscriber
from tavla.server.tables.dependencies import ServiceDep, VisitorDep
from tavla.server.tables.live import LiveTable
from tavla.server.tables.schemas import ClientMessage, FaultMessage, Ping, ServerMessage
from tavla.server.tables.service import TableService

router = APIRouter()


_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


@router.websocket("/api/v1/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str, service: ServiceDep, visitor: VisitorDep) -> None:
    """Each message is answered by `done` or `refused`, in order, after the table that it made."""
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            service.requests.spend(visitor.address)
            table = await service.table(table_id, visitor)
            with service.listening(table, visitor) as subscriber:
                await _converse(socket, service, table, subscriber)
        except TavlaError as error:
            await socket.send_json(FaultMessage(type="fault", **error_body(error)))
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _converse(
    socket: WebSocket,
    service: TableService,
    table: LiveTable,
    subscriber: Subscriber[ServerMessage],
) -> None:
    jobs = (
        _read(socket, service, table, subscriber),
        _write(socket, subscriber),
        subscriber.lagging.wait(),
    )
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
    service: TableService,
    table: LiveTable,
    subscriber: Subscriber[ServerMessage],
) -> None:
    while (frame := await socket.receive())["type"] != "websocket.disconnect":
        try:
            service.requests.spend(subscriber.visitor.address)
            message = _MESSAGE.validate_json(frame.get("text") or frame.get("bytes") or "")
            if not isinstance(message, Ping):
                await service.act(table, subscriber.visitor, message)
        except ValidationError as error:
            subscriber.send({"type": "refused", **error_body(malformed(error.errors()))})
        except TavlaError as error:
            subscriber.send({"type": "refused", **error_body(error)})
        else:
            subscriber.send({"type": "done"})
        await asyncio.sleep(0)  # a flood of messages must leave other tables their turn


async def _write(socket: WebSocket, subscriber: Subscriber[ServerMessage]) -> None:
    with contextlib.suppress(RuntimeError):  # the socket has closed
        while True:
            await socket.send_text(await subscriber.messages.get())
