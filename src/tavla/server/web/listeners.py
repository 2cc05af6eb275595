"""The sockets on which the server accepts connections. They can be added and closed as it runs."""

import asyncio
import contextlib
import errno
import logging
import socket
import weakref
from collections.abc import Callable

from tavla.rules.errors import TavlaError

_BACKLOG = 2048
_RETRY_SECONDS = 0.01


def bind(host: str, port: int) -> socket.socket:
    """A listening socket, or a refusal that says why there is none."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise TavlaError.of("port_in_use", port=port) from error
        raise TavlaError.of("cannot_listen", host=host, port=port, reason=error.strerror) from error
    # Accepted sockets inherit this; without it each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def _is_not_a_failed_accept(record: logging.LogRecord) -> bool:
    """On Windows asyncio also logs the failure that `Listeners` handles, with a traceback."""
    return "accept_coro" not in record.getMessage()


class Listeners:
    """Accepts connections, and hands each to the web server.

    On Windows asyncio's own server closes its socket for good when a client drops during the
    accept (cpython#93821).
    """

    new_protocol: Callable[[], asyncio.Protocol]  # the web server sets it before the first `add`

    def __init__(self) -> None:
        logging.getLogger("asyncio").addFilter(_is_not_a_failed_accept)
        self._accepting: dict[str, asyncio.Task[None]] = {}
        self._connecting: set[asyncio.Task[None]] = set()
        self._connections: weakref.WeakKeyDictionary[asyncio.BaseTransport, str]
        self._connections = weakref.WeakKeyDictionary()

    def add(self, host: str, listener: socket.socket) -> None:
        """Accept connections on a socket, and close it in the end."""
        self._accepting[host] = task = asyncio.create_task(self._accept(host, listener))
        task.add_done_callback(lambda _: listener.close())

    async def close(self, host: str) -> None:
        """Stop accepting at an address, and end the connections that came in there."""
        await self._stop(host)
        for transport, through in list(self._connections.items()):
            if through == host:
                transport.close()

    async def stop_accepting(self) -> None:
        """Close every listening socket, and leave the connections."""
        for host in list(self._accepting):
            await self._stop(host)

    async def _stop(self, host: str) -> None:
        (task := self._accepting.pop(host)).cancel()
        await asyncio.wait([task, *self._connecting])

    async def _accept(self, host: str, listener: socket.socket) -> None:
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the client has gone, or the process has no more files
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._connecting.add(task := asyncio.create_task(self._connect(host, connection)))
                task.add_done_callback(self._connecting.discard)

    async def _connect(self, host: str, connection: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        with contextlib.suppress(OSError):
            transport, _ = await loop.connect_accepted_socket(self.new_protocol, connection)
            self._connections[transport] = host
