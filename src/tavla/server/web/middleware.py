"""Checks every request's source, rate, size and text, and adds security headers to its answer."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tavla.api.errors import ForbiddenError, TooLargeError
from tavla.rules.errors import TavlaError, quoted
from tavla.server.common.log import log
from tavla.server.common.urls import Addresses
from tavla.server.web.auth import sender_of
from tavla.server.web.limits import MAX_MESSAGE_BYTES, RateLimit
from tavla.server.web.page.files import SITE_POLICY
from tavla.server.web.page.site import SITE_PATH
from tavla.server.web.refusals import refusal_response
from tavla.server.web.valid_text import require_valid_json_text, require_valid_text

_LIST_BYTES = 2**17
_FILE_HEADERS = {"x-content-type-options": "nosniff"}  # the others would be a tenth of their bytes
_HEADERS = _FILE_HEADERS | {
    "content-security-policy": "default-src 'self'; img-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "cache-control": "private, no-cache",
}
_SITE_HEADERS = _HEADERS | {"content-security-policy": f"{SITE_POLICY}; frame-ancestors 'none'"}


class RequestGuard:
    """Refuses a foreign Origin, and a Host that could be a name rebound to this machine.

    The routes at `upload_paths` take larger bodies, and must limit them themselves. Those under
    `list_paths` have typed names: they take enough for a long list, and are not to be indexed.
    """

    def __init__(
        self,
        app: ASGIApp,
        addresses: Addresses,
        client_version: str,
        requests: RateLimit,
        upload_paths: set[str],
        list_paths: tuple[str, ...],
    ) -> None:
        self._app, self._addresses, self._requests = app, addresses, requests
        # By this an open page sees an upgrade.
        self._headers = _HEADERS | {"tavla-client": client_version}
        self._upload_paths, self._list_paths = upload_paths, list_paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, or refuse it."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_file = "cache-control" in headers and "html" not in headers["content-type"]
                others = _SITE_HEADERS if scope["path"].startswith(SITE_PATH) else self._headers
                headers.update(_FILE_HEADERS if is_file else others)
                if scope["path"].startswith(self._list_paths):
                    headers["x-robots-tag"] = "noindex"
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._check_source(Headers(scope=scope))
                # Headers need no check: they are read as Latin-1, and HTTP forbids a NUL in them.
                query = QueryParams(scope["query_string"])
                require_valid_text([scope["path"], query.multi_items()])
            if scope["type"] == "http":
                self._count(scope)
                if scope["path"] not in self._upload_paths:
                    least = _LIST_BYTES * scope["path"].startswith(self._list_paths)
                    receive = await _read_body(receive, max(MAX_MESSAGE_BYTES, least))
        except TavlaError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal_response(error)(scope, receive, send_with_headers)
        return await self._app(scope, receive, send_with_headers)

    def _count(self, scope: Scope) -> None:
        visitor = sender_of(HTTPConnection(scope))
        is_own = visitor.identity or scope["path"].startswith(("/api/", "/health"))
        if is_own and not scope["path"].startswith(SITE_PATH):
            self._requests.spend(visitor)
        else:  # the page's many files come before a token, and the site's must not hold up her play
            self._requests.spend_for_address(visitor.address)

    def _check_source(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host):
            log.warning("Refused a request for the host %s; see --public-url", quoted(host))
            raise ForbiddenError.of("foreign_host", host=quoted(host))
        known = {host, *self._addresses.origins}
        if origin is not None and origin.partition("://")[2] not in known:
            log.warning("Refused a request from a page at %s; see --public-url", quoted(origin))
            raise ForbiddenError.of("foreign_origin", origin=quoted(origin))

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname
            return name in self._addresses.names or ipaddress.ip_address(name or "") is not None
        except ValueError:
            return False


async def _read_body(receive: Receive, most: int) -> Receive:
    """Read and check a body of at most so many bytes, whatever length it claims, and replay it."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > most:
            raise TooLargeError.of("limit_size", bytes=most)
        if not message.get("more_body"):
            require_valid_json_text(bytes(body))
            message = {"type": "http.request", "body": bytes(body)}
            break
    waiting = [message]

    async def receive_again() -> Message:
        return waiting.pop() if waiting else await receive()

    return receive_again
