"""A bot's requests and sockets, and which of their failures pass."""

import asyncio
import contextlib
import http.client
import json
import random
import urllib.error
import urllib.request
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from tavla import __version__
from tavla.api.schemas import Refusal
from tavla.bots.threads import in_background
from tavla.rules.errors import TavlaError, quoted

_TIMEOUT_SECONDS = 10
_PAUSE_SECONDS = 0.5, 8  # the first and the longest, which is short since clocks may be running
_DEFAULT_PORTS = {"http": 80, "https": 443}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_AGENT = f"tavla-bot/{__version__}"


class UnreachableError(TavlaError):
    """No Tavla has answered, or it is busy. The same may succeed later."""


class RefusedError(TavlaError):
    """The server's refusal, with its `code`."""


def server_address(url: str) -> str:
    """A server's URL in one spelling, without the page that may follow its `#`."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.username is None:
            host = parts.hostname.encode("idna").decode()
            host = f"[{host}]" if ":" in host else host
            port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            if not parts.path.strip("/") and " " not in host:
                return f"{parts.scheme}://{host}{port}"
    raise TavlaError(f"a server's URL is like http://127.0.0.1:8565, not {quoted(url)}")


def pauses() -> Iterator[float]:
    """The seconds between tries. They vary, so that many sockets do not come back at once."""
    seconds, longest = _PAUSE_SECONDS
    while True:
        yield seconds * random.uniform(0.5, 1)
        seconds = min(2 * seconds, longest)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would take the token along."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Socket:
    """An open socket. A `fault` is raised."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    async def send(self, message: object) -> None:
        """Send a message."""
        await self._connection.send(json.dumps(message))

    async def receive(self, seconds: float) -> dict[str, Any] | None:
        """The next message, or None if there is none within so many seconds."""
        try:
            async with asyncio.timeout(seconds):
                message: dict[str, Any] = json.loads(await self._connection.recv())
        except TimeoutError:
            return None
        if message["type"] == "fault":
            raise refusal_error(message["error"])
        return message


@dataclass(frozen=True)
class Connection:
    """One token's way to one server."""

    url: str
    token: str = field(repr=False)

    async def request(self, method: str, route: str, body: object = None) -> Any:
        """The reply of a route under /api/v1."""
        return await asyncio.wrap_future(in_background(lambda: self._ask(method, route, body)))

    @contextlib.asynccontextmanager
    async def socket(self, route: str) -> AsyncIterator[Socket]:
        """A socket under /api/v1. Its pings find out when the network has gone silently."""
        opening = connect(
            f"ws{self.url.removeprefix('http')}/api/v1{route}",
            additional_headers={"Authorization": f"Bearer {self.token}"},
            user_agent_header=_AGENT,
            proxy=None if self._is_local else True,
            open_timeout=_TIMEOUT_SECONDS,
            ping_interval=_TIMEOUT_SECONDS,
            ping_timeout=_TIMEOUT_SECONDS,
            close_timeout=1,
            max_queue=None,  # a full queue would hold up the pongs while the function thinks
        )
        try:
            connection = await opening
        except (OSError, EOFError, WebSocketException) as error:
            raise UnreachableError(f"cannot open a socket to {self.url}: {error}") from error
        try:
            async with connection:
                yield Socket(connection)
        except ConnectionClosed as error:
            raise UnreachableError(f"the connection to {self.url} was lost") from error

    @property
    def _is_local(self) -> bool:
        return urlsplit(self.url).hostname in _THIS_MACHINE

    def _ask(self, method: str, route: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "User-Agent": _AGENT}
        data = None if body is None else json.dumps(body).encode()
        headers |= {"Content-Type": "application/json"} if data else {}
        request = urllib.request.Request(f"{self.url}/api/v1{route}", data, headers, method=method)
        proxies = urllib.request.ProxyHandler({} if self._is_local else None)
        try:
            try:
                opener = urllib.request.build_opener(proxies, _NoRedirects)
                response = opener.open(request, timeout=_TIMEOUT_SECONDS)
            except urllib.error.HTTPError as refused:
                response = refused
            with response:
                content = response.read()
        except (OSError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise UnreachableError(f"cannot reach {self.url}: {reason}") from error
        if "tavla-client" not in response.headers:  # a proxy, a login page or another program
            moved = f", and leads to {quoted(to)}" if (to := response.headers["location"]) else ""
            answer = f"it answers with status {response.status}{moved}"
            raise UnreachableError(f"no Tavla server is at {self.url}: {answer}")
        reply = json.loads(content or "null")
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise refusal_error(reply["error"])
        return reply


def refusal_error(refusal: Refusal) -> TavlaError:
    """The error for a refusal of the server's."""
    if refusal["code"].startswith("limit_") or refusal["code"] in ("store", "internal"):
        return UnreachableError(f"the server cannot answer now: {refusal['message']}")
    error = RefusedError(refusal["message"])
    error.code, error.details = refusal["code"], refusal["details"]
    return error
