"""Routes for Tavla's own client alone. They may change with it."""

from http import HTTPStatus
from typing import Annotated

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import StringConstraints

from tavla.formats.fields import Json
from tavla.formats.mat.writing import write_mat
from tavla.formats.record_games import games_of
from tavla.rules import events
from tavla.server.tables.dependencies import TheHall, TheTable, TheVisitor
from tavla.server.tables.live import Table
from tavla.server.tables.model.actions import Seen, require_help
from tavla.server.tables.model.setup import Checked
from tavla.server.tables.model.state import Ledger
from tavla.server.tables.service import Hall
from tavla.server.urls import Addresses, is_loopback
from tavla.server.web.auth import COOKIE, Visitor, new_secret, token_of
from tavla.text import LANGUAGES, catalogue

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

router = APIRouter(prefix="/api", include_in_schema=False)


class Proposal(Seen):
    """A play that is not yet confirmed."""

    play: str


class Place(Checked):
    """A place in the client, such as `#/table/...`. It may be secret, so it is in no URL."""

    route: Annotated[str, StringConstraints(pattern=r"^#/[!-~]{0,200}$")]


@router.get("/text/{language}")
async def text(language: str) -> dict[str, str]:
    """A catalogue."""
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
def link_to(place: Place, request: Request) -> Json:
    """A link for other devices, with its QR code, and whether they can reach the server."""
    addresses: Addresses = request.app.state.addresses
    own = request.headers.get("origin") or str(request.base_url).rstrip("/")
    local = is_loopback(request.url.hostname or "")
    url = f"{addresses.shared[0] if local and addresses.shared else own}/{place.route}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "qr": rows, "loopback_only": local and not addresses.shared}


@router.post("/tables/{table_id}/hint")
async def hint(seen: Seen, table: TheTable, hall: TheHall, visitor: TheVisitor) -> Json:
    """The best plays. The match is marked as assisted before they are shown."""
    plays = await hall.computer.hint(_admit(hall, table, visitor, seen).match)
    await _mark(table, seen)
    return {"plays": plays, "view": table.view(visitor.token_hash)}


@router.post("/tables/{table_id}/tutor")
async def tutor(proposal: Proposal, table: TheTable, hall: TheHall, visitor: TheVisitor) -> Json:
    """The tutor's objection to a play, if any. An objection marks the match as assisted."""
    state = _admit(hall, table, visitor, proposal).match
    play = state.position.parse_play(proposal.play, state.current_roll(), state.rules)
    if objection := await hall.computer.objection(state, play):
        await _mark(table, proposal)
    return {"objection": objection, "view": table.view(visitor.token_hash)}


@router.get("/tables/{table_id}/mat")
def read_mat(table: TheTable) -> Response:
    """The match for other programs."""
    return Response(write_mat(games_of(table.ledger.record()).games), media_type="text/plain")


def _admit(hall: Hall, table: Table, visitor: Visitor, seen: Seen) -> Ledger:
    require_help(table.ledger, visitor.identified(), seen.sequence)
    hall.engine_jobs.spend(visitor.address)
    return table.ledger


async def _mark(table: Table, seen: Seen) -> None:
    def helped(ledger: Ledger) -> Ledger:
        ledger.require_sequence(seen.sequence)
        return ledger.after(events.Helped())

    await table.change(helped)
