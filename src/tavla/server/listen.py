"""Taking a port and serving on it."""

import errno
import http.client
import json
import socket
import sys
from collections.abc import Callable
from urllib.parse import urlsplit

import uvicorn

from tavla.rules.errors import TavlaError, quoted
from tavla.server.app import create_app
from tavla.server.database import default_database, open_database
from tavla.server.store import Store

# While the engine compiles it holds the GIL; Python's 5 ms would make each request crawl.
_SWITCH_SECONDS = 0.0005


def address_of(host: str, port: int) -> str:
    """The URL that opens a server from its own machine."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def tavla_answers(host: str, port: int) -> bool:
    """Whether a Tavla server is running there."""
    connection = http.client.HTTPConnection(host, port, timeout=2)
    try:
        connection.request("GET", "/health")
        health = json.loads(connection.getresponse().read(1000))
    except (OSError, ValueError, http.client.HTTPException):
        return False
    finally:
        connection.close()
    return isinstance(health, dict) and health.get("app") == "tavla"


def serve(
    host: str,
    port: int,
    database: str | None,
    public_url: str | None,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until interrupted. `on_ready` gets the address once connections are accepted."""
    public = [] if public_url is None else [_checked_url(public_url)]
    with _listen(host, port) as listener:
        store = Store(open_database(database or default_database()))
        addresses = [*public, address_of(host, listener.getsockname()[1])]
        config = uvicorn.Config(
            create_app(store, addresses), log_level="warning", timeout_graceful_shutdown=2
        )
        sys.setswitchinterval(_SWITCH_SECONDS)
        on_ready(addresses[0])
        uvicorn.Server(config).run([listener])


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return url.rstrip("/")
    except ValueError:
        pass
    raise TavlaError(f"the public URL must be like https://tavla.example.org, not {quoted(url)}")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "close that program, or choose another port with --port"
            raise TavlaError(f"port {port} is in use by another program: {advice}") from error
        raise TavlaError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # Accepted sockets inherit this; without it each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
