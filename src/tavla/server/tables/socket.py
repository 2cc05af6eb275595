"""A table's WebSocket: it receives actions, and sends the table after every change."""

import contextlib
from collections.abc import AsyncIterator

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from tavla.server.news.channel import Channel
from tavla.server.news.sockets import Handler, SocketsDep
from tavla.server.tables.dependencies import ServiceDep
from tavla.server.tables.presence import TableSubscriber
from tavla.server.tables.service import TableService
from tavla.table.schemas import ClientMessage, Look, Ping, ServerMessage

router = APIRouter()

_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


@router.websocket("/api/v1/tables/{table_id}/live")
async def live(
    socket: WebSocket,
    table_id: str,
    sockets: SocketsDep,
    service: ServiceDep,
    *,
    hidden: bool = False,
    talk: bool = False,
) -> None:
    """Answers each message in order, by `done` or `refused`. A changed table is sent first."""
    await sockets.serve(
        socket, _MESSAGE, lambda to: table_feed(service, to, table_id, hidden=hidden, talk=talk)
    )


@contextlib.asynccontextmanager
async def table_feed(
    service: TableService,
    channel: Channel[ServerMessage],
    table_id: str,
    *,
    hidden: bool,
    talk: bool,
) -> AsyncIterator[Handler[ClientMessage]]:
    """Send a channel the table, now and after each change, and take its visitor's actions."""

    async def handle(message: ClientMessage) -> None:
        if isinstance(message, Look):
            service.look(table, subscriber, message.game)
        elif not isinstance(message, Ping):
            await service.act(table, channel.visitor, message)

    table = await service.registry.get(table_id, channel.visitor.identity)
    with table.subscribed(subscriber := TableSubscriber(channel, hidden, talk)):
        yield handle
