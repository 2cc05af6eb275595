"""The WebSocket protocol's own pings, by which the server notices a dead connection."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

PAGE_SOCKET_PATH = "/api/news"

_ALIVE = b'{"type":"news","channel":-1,"message":{"type":"alive"}}'  # no page has this channel


class PingingTogether(WebSocketsSansIOProtocol):
    """Sends its pings on whole seconds, since waking the process costs more than a ping does."""

    def schedule_ping(self) -> None:
        """Set the timer of the next ping."""
        due = round(self.loop.time() + (self.ping_interval or 0))
        self.ping_timer = self.loop.call_at(due, self.send_keepalive_ping)

    def send_keepalive_ping(self) -> None:
        """Scripts see no ping, so a page gets a message with it, which spares it its own."""
        if self.scope["path"] == PAGE_SOCKET_PATH and self.conn.state is State.OPEN:
            self.conn.send_text(_ALIVE)
        super().send_keepalive_ping()
