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
        self.closing = asyncio.Event()
        self._max_backlog = max_backlog

    def send(self, message: Message) -> None:
        """Queue a message. If the queue is full, the socket is closed."""
        self.send_json(to_json(message).decode())

    def send_json(self, text: str) -> None:
        """The same, for a message that is encoded once for many subscribers."""
        if self.messages.qsize() < self._max_backlog:
            self.messages.put_nowait(text)
        else:
            self.closing.set()
