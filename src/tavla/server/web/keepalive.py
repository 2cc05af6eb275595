"""The WebSocket protocol's own pings, by which the server notices a dead connection."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class PingingTogether(WebSocketsSansIOProtocol):
    """Sends its pings on whole seconds, since waking the process costs more than a ping does."""

    def schedule_ping(self) -> None:
        """Set the timer of the next ping."""
        due = round(self.loop.time() + (self.ping_interval or 0))
        self.ping_timer = self.loop.call_at(due, self.send_keepalive_ping)
