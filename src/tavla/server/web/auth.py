"""Identifies the sender of a request by a secret token and a network address."""

import ipaddress
import re
from typing import NamedTuple

from starlette.requests import HTTPConnection

from tavla.server.common.credentials import hashed
from tavla.server.common.errors import NoTokenError

COOKIE = "tavla_visitor"

_TOKEN = re.compile(r"[\w.~+/=-]{32,200}", re.ASCII)


class Visitor(NamedTuple):
    """The sender of a request. One without a token can only watch."""

    token_hash: bytes | None
    address: str

    def identified(self) -> bytes:
        """The token's hash. A visitor without a token is refused."""
        if self.token_hash is None:
            raise NoTokenError.of("no_token")
        return self.token_hash


def token_of(connection: HTTPConnection) -> str | None:
    """The request's token, if it is valid: a program's bearer token, or a browser's cookie."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    # Any other scheme is meant for a proxy in front.
    token = bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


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


async def visitor_of(connection: HTTPConnection) -> Visitor:
    """The sender of a request."""
    token = token_of(connection)
    return Visitor(hashed(token) if token else None, address_of(connection))
