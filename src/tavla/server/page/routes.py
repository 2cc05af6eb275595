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
from tavla.server.tables.dependencies import ServiceDep, TableDep, VisitorDep
from tavla.server.tables.live import LiveTable
from tavla.server.tables.model.actions import Sequenced, require_help
from tavla.server.tables.model.setup import RequestModel
from tavla.server.tables.model.state import TableState
from tavla.server.tables.service import TableService
from tavla.server.urls import Addresses, is_loopback
from tavla.server.web.auth import COOKIE, Visitor, new_secret, token_of
from tavla.text import LANGUAGES, catalogue

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

router = APIRouter(prefix="/api", include_in_schema=False)


class Proposal(Sequenced):
    """A play that is not yet confirmed."""

    play: str


class Place(RequestModel):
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
async def hint(seen: Sequenced, table: TableDep, service: ServiceDep, visitor: VisitorDep) -> Json:
    """The best plays. The match is marked as assisted before they are shown."""
    plays = await service.computer.hint(_admit(service, table, visitor, seen).match)
    await _mark(table, seen)
    return {"plays": plays, "view": table.view(visitor.token_hash)}


@router.post("/tables/{table_id}/tutor")
async def tutor(
    proposal: Proposal, table: TableDep, service: ServiceDep, visitor: VisitorDep
) -> Json:
    """The tutor's objection to a play, if any. An objection marks the match as assisted."""
    match = _admit(service, table, visitor, proposal).match
    play = match.position.parse_play(proposal.play, match.current_roll(), match.rules)
    if objection := await service.computer.objection(match, play):
        await _mark(table, proposal)
    return {"objection": objection, "view": table.view(visitor.token_hash)}


@router.get("/tables/{table_id}/mat")
def read_mat(table: TableDep) -> Response:
    """The match for other programs."""
    return Response(write_mat(games_of(table.state.record()).games), media_type="text/plain")


def _admit(
    service: TableService, table: LiveTable, visitor: Visitor, seen: Sequenced
) -> TableState:
    require_help(table.state, visitor.identified(), seen.sequence)
    service.engine_jobs.spend(visitor.address)
    return table.state


async def _mark(table: LiveTable, seen: Sequenced) -> None:
    def helped(state: TableState) -> TableState:
        state.require_sequence(seen.sequence)
        return state.after(events.Helped())

    await table.change(helped)
