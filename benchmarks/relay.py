"""The yardstick of load.py: hands each message to all sockets on the same path."""

import socket
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

ROOMS: dict[str, list[WebSocket]] = defaultdict(list)


async def relay(own: WebSocket) -> None:
    """Serve one socket."""
    await own.accept()
    room = ROOMS[own.url.path]
    room.append(own)
    async for text in own.iter_text():
        for member in room:
            await member.send_text(text)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    app = Starlette(routes=[WebSocketRoute("/{room}", relay)])
    config = uvicorn.Config(app, log_level="warning", ws_per_message_deflate=False)
    uvicorn.Server(config).run([listener])
