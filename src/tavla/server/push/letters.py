"""A message that is ready to post, and what can come of it."""

import ipaddress
from http import HTTPStatus
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from tavla.server.push.schemas import Message

_NO_CONTACT = "mailto:tavla@example.org"
_PRIVATE_DOMAINS = (".local", ".localhost", ".internal", ".lan", ".home.arpa", ".test")


class Letter(NamedTuple):
    """`origin` is that of the `endpoint`. The service keeps the message for so many `seconds`."""

    endpoint: str
    origin: str
    p256dh: str
    auth: str
    private_key: str
    contact: str
    message: Message
    seconds: int


class Answer(NamedTuple):
    """An HTTP status, or that no connection was made, or that the request went unanswered."""

    status: int | Literal["unreachable", "silent"]
    retry_seconds: float = 0

    @property
    def is_taken(self) -> bool:
        """Whether the service has the message."""
        return isinstance(self.status, int) and 200 <= self.status < 300

    @property
    def is_gone(self) -> bool:
        """Whether the subscription has ended."""
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def may_repeat(self) -> bool:
        """Whether the service does not have the message, and may take it later."""
        if isinstance(self.status, str):
            return self.status == "unreachable"
        return self.status == HTTPStatus.TOO_MANY_REQUESTS or self.status >= 500


def contact_of(public_url: str | None) -> str:
    """Who a push service is told sends. Apple refuses an address that cannot be a real one."""
    host = urlsplit(public_url or "").hostname or ""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        if "." in host and not host.endswith(_PRIVATE_DOMAINS):
            return f"https://{host}"
    return _NO_CONTACT
