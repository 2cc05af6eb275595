"""Answering a request with a stream of JSON messages."""

from collections.abc import AsyncIterator
from typing import Any

from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from tavla.api.errors import error_body
from tavla.rules.errors import TavlaError


def event_stream(messages: AsyncIterator[object]) -> StreamingResponse:
    """Server-sent events, which neither compression nor a proxy buffers.

    The status is sent first, so a later refusal becomes the stream's last message.
    """
    return StreamingResponse(_events(messages), media_type="text/event-stream")


def stream_of(message: object) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, if it answers with an `event_stream` of this type of message."""
    return {200: {"model": message, "description": "Server-sent events, each with this data."}}


async def _events(messages: AsyncIterator[object]) -> AsyncIterator[bytes]:
    try:
        async for message in messages:
            yield b"data: %b\n\n" % to_json(message)
    except TavlaError as error:
        yield b"data: %b\n\n" % to_json(error_body(error))
