"""Running the server: binding its port, tuning the process and starting Uvicorn."""

import asyncio
import contextlib
import errno
import gc
import http.client
import json
import logging
import socket
import sys
from collections.abc import Callable

import uvicorn

from tavla.rules.errors import TavlaError
from tavla.server.app import create_app
from tavla.server.common.log import log_to_standard_error
from tavla.server.common.settings import Settings
from tavla.server.common.uptime import Uptime
from tavla.server.common.urls import Addresses, addresses_of
from tavla.server.db.connect import open_database

# Compiling the engine holds the GIL. With Python's 5 ms, requests would be slow meanwhile.
_SWITCH_SECONDS = 0.0005
# A garbage collection pauses every table, so young ones are kept short and full ones rare.
_COLLECTIONS = (2000, 1, 2000)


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
    settings: Settings, on_ready: Callable[[Addresses], None], uptime: Uptime | None = None
) -> None:
    """Serve until interrupted. `on_ready` gets the addresses once connections are accepted."""
    log_to_standard_error()
    with _listen(settings.host, settings.port) as listener:
        database = open_database(settings.database)
        addresses = addresses_of(settings.host, listener.getsockname()[1], settings.public_url)
        config = uvicorn.Config(
            create_app(settings, database, addresses, uptime or Uptime()),
            log_level="warning",
            timeout_graceful_shutdown=2,
            ws_max_size=settings.max_message_bytes,
            ws_per_message_deflate=False,  # it would take 300 KB a socket
        )
        logging.getLogger("uvicorn.error").addFilter(_is_not_about_stopping)
        _tune_process(settings.max_sockets)
        on_ready(addresses)
        uvicorn.Server(config).run([listener])


def _is_not_about_stopping(record: logging.LogRecord) -> bool:
    """Stopping cancels long work such as a rollout, which Uvicorn would report as errors."""
    if record.exc_info:
        return not isinstance(record.exc_info[1], asyncio.CancelledError)
    message = record.getMessage()
    return "graceful shutdown" not in message and "CancelledError" not in message


def _tune_process(max_sockets: int) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECTIONS)
    if sys.platform != "win32":
        import resource

        files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * max_sockets if most == resource.RLIM_INFINITY else most
        with contextlib.suppress(ValueError, OSError):  # macOS allows less than the hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), most))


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
