"""Private routes for the client's texts, and links to share."""

from http import HTTPStatus
from typing import Annotated

import segno
from fastapi import APIRouter, HTTPException, Request

from tavla.server.common.urls import Addresses, is_loopback
from tavla.server.page.schemas import LinkView, Place
from tavla.server.web.dependencies import provided
from tavla.text import LANGUAGES, catalogue

router = APIRouter(prefix="/api")


@router.get("/text/{language}")
async def text(language: str) -> dict[str, str]:
    """All texts in one language, by their keys."""
    if language not in LANGUAGES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return dict(catalogue(language))


@router.post("/link")
def link_to(
    place: Place, request: Request, addresses: Annotated[Addresses, provided(Addresses)]
) -> LinkView:
    """A link for other devices, with its QR code, and whether they can reach the server."""
    own = request.headers.get("origin") or str(request.base_url).rstrip("/")
    local = is_loopback(request.url.hostname or "")
    url = f"{addresses.shared[0] if local and addresses.shared else own}/{place.route}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "qr": rows, "loopback_only": local and not addresses.shared}
