"""The one socket on which a page gets its news."""

import collections
import contextlib
import json

from websockets.sync.client import connect


class News:
    """Keeps each channel's messages until a test takes them."""

    def __init__(self, connection):
        self.connection, self.unread = connection, collections.defaultdict(collections.deque)

    def ask(self, kind, **fields):
        """Send, and return the code of the refusal, or None."""
        self.connection.send(json.dumps({"kind": kind, **fields}))
        answer = self.next(None)
        return answer["error"]["code"] if "error" in answer else None

    def follow(self, channel, topic, **fields):
        assert self.ask("follow", channel=channel, topic=topic, **fields) is None
        return self.next(channel)

    def next(self, channel):
        while not self.unread[channel]:
            message = json.loads(self.connection.recv(60))
            self.unread[message.get("channel")].append(message.get("message", message))
        return self.unread[channel].popleft()

    def waiting(self, channel):
        """Take what a channel has been sent so far."""
        self.ask("ping")
        return list(self.unread.pop(channel, []))


@contextlib.contextmanager
def page_of(visitor):
    address = f"ws://127.0.0.1:{visitor.server.port}/api/news"
    with connect(address, proxy=None, additional_headers=visitor.headers, max_queue=None) as socket:
        yield News(socket)
