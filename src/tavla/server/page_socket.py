"""The one WebSocket on which a page gets all its news, a topic on each channel."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from tavla.api.errors import LimitError, NotFoundError
from tavla.server.core import CoreDep
from tavla.server.lobby.lists import BRIEF, WHOLE
from tavla.server.lobby.service import LobbyDep
from tavla.server.news.bus import Bus, News, Topic
from tavla.server.news.channel import Channel
from tavla.server.news.schemas import ChangedMessage, Follow, PageMessage, Send, Unfollow
from tavla.server.news.sockets import Feed, Handler, SocketsDep, ignore
from tavla.server.tables.dependencies import ServiceDep
from tavla.server.tables.socket import table_feed
from tavla.server.tournaments.service import TournamentsDep
from tavla.server.web.keepalive import PAGE_SOCKET_PATH

router = APIRouter()

MAX_CHANNELS = 16

_MESSAGE: TypeAdapter[PageMessage] = TypeAdapter(PageMessage)


@router.websocket(PAGE_SOCKET_PATH)
async def news(
    socket: WebSocket,
    sockets: SocketsDep,
    core: CoreDep,
    tables: ServiceDep,
    lobby: LobbyDep,
    tournaments: TournamentsDep,
) -> None:
    """Answers each message in order. A channel's first news comes before its `done`."""

    def feed(channel: Channel[Any], asked: Follow) -> Feed[Any]:
        match asked.topic:
            case "table":
                return table_feed(tables, channel, asked.id, hidden=asked.hidden, talk=True)
            case "yours":
                return lobby.yours.sending(channel, is_page=True, hidden=asked.hidden)
            case "lobby" | "lobby_brief":
                return lobby.lists.sending(channel, WHOLE if asked.topic == "lobby" else BRIEF)
            case "tournament":
                return tournaments.feed.sending(channel, asked.id)
            case "pairings":
                return _changes(core.bus, channel, "pairings", channel.visitor.player_id or "")
            case "study" | "turns" | "account" | "blocks":
                identity = channel.visitor.identity or b""
                return _changes(core.bus, channel, asked.topic, identity.hex())
            case topic:
                return _changes(core.bus, channel, topic, asked.id)

    @contextlib.asynccontextmanager
    async def channels(whole: Channel[Any]) -> AsyncIterator[Handler[PageMessage]]:
        following: dict[int, tuple[contextlib.AsyncExitStack, Handler[Any]]] = {}

        async def unfollow(number: int) -> None:
            if number in following:
                await following.pop(number)[0].aclose()

        async def handle(message: PageMessage) -> None:
            if isinstance(message, Follow | Unfollow):
                await unfollow(message.channel)
            if isinstance(message, Follow):
                if len(following) >= MAX_CHANNELS:
                    raise LimitError.of("limit_sockets")
                stack = contextlib.AsyncExitStack()
                opened = feed(whole._replace(number=message.channel), message)
                following[message.channel] = stack, await stack.enter_async_context(opened)
            elif isinstance(message, Send):
                if message.channel not in following:
                    raise NotFoundError.of("unknown_table")
                await following[message.channel][1](message.message)

        try:
            yield handle
        finally:
            for number in list(following):
                await unfollow(number)

    await sockets.serve(socket, _MESSAGE, channels, closes_on_naming=True)


@contextlib.asynccontextmanager
async def _changes(
    bus: Bus, channel: Channel[ChangedMessage], topic: Topic, about: str
) -> AsyncIterator[Handler[Any]]:
    """Say that something has changed: at once, for what was missed, and then each time."""

    def tell(change: News) -> None:
        channel.send({"type": "changed", "detail": change.detail})

    with bus.listening(topic, about, tell):
        tell(News(topic))
        yield ignore
