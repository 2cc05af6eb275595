"""The outgoing messages of one WebSocket."""

import asyncio
from typing import Generic, TypeVar

from pydantic_core import to_json

from tavla.server.web.auth import Visitor

Message = TypeVar("Message")


class Subscriber(Generic[Message]):
    """Queues messages as JSON, so that a slow reader delays nobody else."""

    def __init__(self, visitor: Visitor, max_backlog: int) -> None:
        self.visitor = visitor
        self.messages: asyncio.Queue[str] = asyncio.Queue()
        self.lagging = asyncio.Event()
        self._max_backlog = max_backlog

    def send(self, message: Message) -> None:
        """Queue a message. If the queue is full, set `lagging`, upon which the socket is closed."""
        if self.messages.qsize() < self._max_backlog:
            self.messages.put_nowait(to_json(message).decode())
        else:
            self.lagging.set()
