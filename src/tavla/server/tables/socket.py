"""A table's WebSocket: it receives actions, and sends the table after every change."""

from typing import Annotated

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from tavla.server.news.sockets import Sockets
from tavla.server.tables.dependencies import RegistryDep, ServiceDep
from tavla.server.tables.presence import TableSubscriber
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import SettingsDep, provided
from tavla.table.schemas import ClientMessage, Look, Ping

router = APIRouter()

_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


@router.websocket("/api/v1/tables/{table_id}/live")
async def live(
    socket: WebSocket,
    table_id: str,
    sockets: Annotated[Sockets, provided(Sockets)],
    registry: RegistryDep,
    service: ServiceDep,
    settings: SettingsDep,
    *,
    hidden: bool = False,
    talk: bool = False,
) -> None:
    """Answers each message in order, by `done` or `refused`. A changed table is sent first."""

    async def run(visitor: Visitor) -> None:
        async def handle(message: ClientMessage) -> None:
            if isinstance(message, Look):
                service.look(table, subscriber, message.game)
            elif not isinstance(message, Ping):
                await service.act(table, visitor, message)

        table = await registry.get(table_id, visitor.key)
        subscriber = TableSubscriber(visitor, settings.max_socket_backlog)
        subscriber.hidden, subscriber.talks = hidden, talk
        with table.subscribed(subscriber):
            await sockets.serve(socket, subscriber, _MESSAGE, handle)

    await sockets.accept(socket, run)
