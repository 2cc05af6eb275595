"""The address of this server, for a link that it gives out."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Request

from tavla.server.common.urls import Addresses, is_loopback
from tavla.server.web.dependencies import provided
from tavla.server.web.page.schemas import LinkView

AddressesDep = Annotated[Addresses, provided(Addresses)]


def asked_origin(request: Request, addresses: Addresses) -> str:
    """The address at which a request was sent, which a proxy may have hidden."""
    public = addresses.public_url
    is_public = public and urlsplit(public).hostname == request.url.hostname
    return public if public and is_public else str(request.base_url).rstrip("/")


def link_for_others(request: Request, addresses: Addresses, path: str) -> LinkView:
    """A link for other devices, and whether they can reach the server."""
    own = request.headers.get("origin") or str(request.base_url).rstrip("/")
    shared = addresses.shared if is_loopback(request.url.hostname or "") else [own]
    return {"url": f"{shared[0] if shared else own}/{path}", "loopback_only": not shared}
