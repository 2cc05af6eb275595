"""One socket's place at a table."""

import asyncio
from typing import Generic, TypeVar

from pydantic_core import to_json

from tavla.server import limits
from tavla.server.web.auth import Visitor

Message = TypeVar("Message")


class Subscriber(Generic[Message]):
    """Messages wait here for their reader, so that a slow one holds nobody up."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.messages: asyncio.Queue[str] = asyncio.Queue()
        self.lagging = asyncio.Event()

    def send(self, message: Message) -> None:
        """Queue a message. A reader who is too far behind is dropped, and can connect again."""
        if self.messages.qsize() < limits.SOCKET_BACKLOG:
            self.messages.put_nowait(to_json(message).decode())
        else:
            self.lagging.set()
