"""Tells the pages that follow a tournament of its changes."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from tavla.server.common.tasks import in_background
from tavla.server.news.bus import Bus
from tavla.server.news.channel import Channel
from tavla.server.news.schemas import ChangedMessage
from tavla.server.news.sockets import Handler, ignore

_PAUSE_SECONDS = 0.01


class TournamentFeed:
    """Tells one page after another, since their reads would hold up a move if all came at once."""

    def __init__(self, bus: Bus) -> None:
        self._bus, self._turn = bus, asyncio.Lock()

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: Channel[ChangedMessage], tournament_id: str
    ) -> AsyncIterator[Handler[Any]]:
        """Say that it has changed: at once, for what was missed, and then after each change."""
        changed, message = asyncio.Event(), ChangedMessage(type="changed", detail=None)

        async def tell() -> None:
            while await changed.wait():
                async with self._turn:
                    changed.clear()
                    channel.send(message)
                    await asyncio.sleep(_PAUSE_SECONDS)

        listening = self._bus.listening("tournament", tournament_id, lambda _: changed.set())
        with listening, in_background(tell()):
            channel.send(message)
            yield ignore
