"""The outgoing messages of a WebSocket."""

import asyncio
from typing import Generic, NamedTuple, TypeVar

from pydantic_core import to_json

from tavla.server.web.auth import Visitor

Message = TypeVar("Message")

MAX_BACKLOG = 64


class Outbox:
    """Queues one socket's messages, so that a slow reader delays nobody else."""

    def __init__(self) -> None:
        self.messages: asyncio.Queue[str] = asyncio.Queue()
        self.closing = asyncio.Event()

    def put(self, text: str) -> None:
        """Queue a message. If the queue is full, the socket is closed."""
        if self.messages.qsize() < MAX_BACKLOG:
            self.messages.put_nowait(text)
        else:
            self.closing.set()


class Channel(NamedTuple, Generic[Message]):
    """Where one topic's messages go: a whole socket, or a numbered part of a page's."""

    visitor: Visitor
    outbox: Outbox
    number: int | None = None

    def send(self, message: Message) -> None:
        """Queue a message."""
        self.send_json(to_json(message).decode())

    def send_json(self, text: str) -> None:
        """Queue a message that is encoded once for many channels."""
        if self.number is not None:
            text = f'{{"type":"news","channel":{self.number},"message":{text}}}'
        self.outbox.put(text)
