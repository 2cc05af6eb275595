"""Running the server: binding its port, tuning the process and starting Uvicorn."""

import asyncio
import contextlib
import gc
import http.client
import json
import logging
import socket
import sys
from collections.abc import Callable, Iterator

import uvicorn

from tavla.server.app import create_app
from tavla.server.common.clock import Clock
from tavla.server.common.log import log_to_standard_error
from tavla.server.common.settings import Settings
from tavla.server.common.urls import Addresses
from tavla.server.compute.engine import ServerEngine
from tavla.server.db.connect import serving_database
from tavla.server.db.transactions import snapshot
from tavla.server.players.store import club_setting
from tavla.server.web.keepalive import PingingTogether
from tavla.server.web.limits import MAX_MESSAGE_BYTES
from tavla.server.web.listeners import Listeners, bind

# Compiling the engine holds the GIL. With Python's 5 ms, requests would be slow meanwhile.
_SWITCH_SECONDS = 0.0005
# A garbage collection pauses every table, so young ones are kept short and full ones rare.
_COLLECTIONS = (2000, 1, 2000)


def running_version(host: str, port: int, seconds: float) -> str | None:
    """The version of the Tavla that answers there in so many seconds, if one does."""
    connection = http.client.HTTPConnection(host, port, timeout=seconds)
    try:
        connection.request("GET", "/health")
        health = json.loads(connection.getresponse().read(1000))
    except (OSError, ValueError, http.client.HTTPException):
        return None
    finally:
        connection.close()
    is_tavla = isinstance(health, dict) and health.get("app") == "tavla"
    return str(health.get("version")) if is_tavla else None


def serve(
    settings: Settings, on_ready: Callable[[Addresses], None], clock: Clock | None = None
) -> None:
    """Serve until interrupted. `on_ready` gets the addresses once connections are accepted."""
    log_to_standard_error()
    with web_server(settings, ServerEngine(), clock or Clock()) as server:
        _tune_process(settings.max_sockets)
        on_ready(server.addresses)
        server.run()


@contextlib.contextmanager
def web_server(settings: Settings, engine: ServerEngine, clock: Clock) -> Iterator["WebServer"]:
    """A server that is ready to run. Its port and its database are open during the block."""
    with (
        bind(settings.host, settings.port) as first,
        serving_database(settings.database) as database,
    ):
        listeners = Listeners()
        with snapshot(database) as connection:
            public_url = settings.public_url or club_setting(connection, "public_url") or None
        addresses = Addresses(settings.host, first.getsockname()[1], public_url)
        proxies = settings.trusted_proxies
        config = uvicorn.Config(
            create_app(settings, database, engine, clock, addresses, listeners),
            log_level="warning",
            server_header=False,
            forwarded_allow_ips=f"127.0.0.1,::1,{proxies}" if proxies else None,
            timeout_graceful_shutdown=2,
            ws=PingingTogether,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # it would take 300 KB a socket
        )
        logging.getLogger("uvicorn.error").addFilter(_is_not_about_stopping)
        yield WebServer(config, addresses, listeners, first)


class WebServer(uvicorn.Server):
    """Uvicorn, on the connections that `Listeners` accepts."""

    def __init__(
        self,
        config: uvicorn.Config,
        addresses: Addresses,
        listeners: Listeners,
        first: socket.socket,
    ) -> None:
        super().__init__(config)
        self.addresses, self._listeners, self._first = addresses, listeners, first

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:  # noqa: ARG002
        """Start the application, and then accept connections."""
        await super().startup([])
        self._listeners.new_protocol = lambda: self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
        self._listeners.add(self._first.getsockname()[0], self._first)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop accepting, and then end the connections and the application."""
        await self._listeners.stop_accepting()
        await super().shutdown(sockets)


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
