"""Keeps other web sites out of a server that runs on the player's own machine."""

import ipaddress
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tavla.rules.errors import TavlaError, quoted
from tavla.server.errors import error_body

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",  # an upgrade must not mix old and new modules
}


class Guard:
    """Refuses a foreign Origin, and a Host that could be a name rebound to this machine."""

    def __init__(self, app: ASGIApp, addresses: list[str]) -> None:
        self._app = app
        self._names = {"localhost", *(urlsplit(address).hostname for address in addresses)}
        self._origins = {urlsplit(address).netloc for address in addresses}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, or refuse it."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        problem = None if scope["type"] == "lifespan" else self._problem(Headers(scope=scope))
        if problem is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = JSONResponse(error_body(TavlaError(problem)), HTTPStatus.FORBIDDEN)
            await refusal(scope, receive, send_with_headers)

    def _problem(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host):
            return f"this server is not {quoted(host)}; to serve that name, use --public-url"
        if origin is not None and origin.partition("://")[2] not in {host, *self._origins}:
            return f"a page from {quoted(origin)} may not use this server"
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname
            return name in self._names or ipaddress.ip_address(name or "") is not None
        except ValueError:
            return False
