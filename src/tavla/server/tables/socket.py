"""The socket: actions come in, and the table goes out after every change."""

import asyncio
import contextlib
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import Field, TypeAdapter, ValidationError

from tavla.rules.errors import TavlaError
from tavla.server.errors import error_body, malformed
from tavla.server.realtime.subscriber import Listener
from tavla.server.tables.dependencies import TheHall, TheVisitor
from tavla.server.tables.live import Table
from tavla.server.tables.model.actions import Action
from tavla.server.tables.model.setup import Checked
from tavla.server.tables.service import Hall

router = APIRouter()


class Ping(Checked):
    """Changes nothing. A browser cannot see the protocol's own pings."""

    kind: Literal["ping"]


_MESSAGE: TypeAdapter[Action | Ping] = TypeAdapter(
    Annotated[Action | Ping, Field(discriminator="kind")]
)


@router.websocket("/api/v1/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str, hall: TheHall, visitor: TheVisitor) -> None:
    """Each message is answered by `done` or `refused`, in order, after the table that it made."""
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            hall.requests.spend(visitor.address)
            table = await hall.table(table_id, visitor)
            with hall.listening(table, visitor) as listener:
                await _converse(socket, hall, table, listener)
        except TavlaError as error:
            await socket.send_json({"type": "fault", **error_body(error)})
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _converse(socket: WebSocket, hall: Hall, table: Table, listener: Listener) -> None:
    jobs = (_read(socket, hall, table, listener), _write(socket, listener), listener.lagging.wait())
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _read(socket: WebSocket, hall: Hall, table: Table, listener: Listener) -> None:
    while (frame := await socket.receive())["type"] != "websocket.disconnect":
        try:
            hall.requests.spend(listener.visitor.address)
            message = _MESSAGE.validate_json(frame.get("text") or frame.get("bytes") or "")
            if not isinstance(message, Ping):
                await hall.act(table, listener.visitor, message)
        except ValidationError as error:
            listener.tell("refused", **error_body(malformed(error.errors())))
        except TavlaError as error:
            listener.tell("refused", **error_body(error))
        else:
            listener.tell("done")
        await asyncio.sleep(0)  # a flood of messages must leave other tables their turn


async def _write(socket: WebSocket, listener: Listener) -> None:
    with contextlib.suppress(RuntimeError):  # the socket has closed
        while True:
            await socket.send_text(await listener.messages.get())
