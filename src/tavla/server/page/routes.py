"""Private routes for the client's texts, its cookie and links to share."""

from http import HTTPStatus
from typing import Annotated

import segno
from fastapi import APIRouter, HTTPException, Request, Response

from tavla.server.common.credentials import new_secret
from tavla.server.common.urls import Addresses, is_loopback
from tavla.server.page.schemas import LinkView, Place
from tavla.server.web.auth import COOKIE, token_of
from tavla.server.web.dependencies import provided
from tavla.text import LANGUAGES, catalogue

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

router = APIRouter(prefix="/api")


@router.get("/text/{language}")
async def text(language: str) -> dict[str, str]:
    """All texts in one language, by their keys."""
    if language not in LANGUAGES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return dict(catalogue(language))


@router.post("/visitor", status_code=HTTPStatus.NO_CONTENT)
async def keep_visitor(request: Request, response: Response) -> None:
    """Give the browser a token that scripts cannot read, or renew the one that it has."""
    secure = request.headers.get("origin", "").startswith("https:")
    token = token_of(request) or new_secret()
    response.set_cookie(
        COOKIE, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="strict"
    )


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
