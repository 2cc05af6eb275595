"""Identifies the sender of a request by a secret token and a network address."""

import ipaddress
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.responses import Response

from tavla.api.credentials import TOKEN, hashed
from tavla.api.errors import NotFoundError, NoTokenError

COOKIE = "tavla_visitor"

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


class Visitor(NamedTuple):
    """The sender of a request. One without a token can only watch.

    `device` is her token's hash. `identity` holds her seats: it is that hash too, unless she is a
    player, whose devices all share one.
    """

    identity: bytes | None
    address: str
    device: bytes | None = None
    player_id: str | None = None

    def identified(self) -> bytes:
        """The identity. A visitor without a token is refused."""
        if self.identity is None:
            raise NoTokenError.of("no_token")
        return self.identity

    def as_player(self) -> str:
        """The player's ID. A visitor who has not chosen a name is refused."""
        self.identified()
        if self.player_id is None:
            raise NotFoundError.of("no_player")
        return self.player_id


def token_of(connection: HTTPConnection) -> str | None:
    """The request's token, if it is valid: a program's bearer token, or a browser's cookie."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    # Any other scheme is meant for a proxy in front.
    token = bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")
    return token if TOKEN.fullmatch(token) else None


def keep_cookie(
    request: HTTPConnection, response: Response, name: str, value: str, path: str = "/"
) -> None:
    """Have the browser keep a value, where scripts cannot read it."""
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        name, value, _COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="strict"
    )


def address_of(connection: HTTPConnection) -> str:
    """The address by which limits are counted. For IPv6 it is the /64, which one household has."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())


def sender_of(connection: HTTPConnection) -> Visitor:
    """The sender of a request, as far as the request itself tells."""
    device = hashed(token) if (token := token_of(connection)) else None
    return Visitor(device, address_of(connection), device)
