"""The HTTP routes of tables."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPBearer

from tavla.formats.saving import match_text
from tavla.formats.setup import Setup
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read, snapshot
from tavla.server.players.profiles.schemas import PeopleView
from tavla.server.tables import listing
from tavla.server.tables.dependencies import ServiceDep, TableDep
from tavla.server.tables.people import people_at
from tavla.server.web.dependencies import VisitorDep
from tavla.table import schemas
from tavla.table.actions import Action
from tavla.table.views import dice_view, summary_view

_BEARER = HTTPBearer(
    auto_error=False, description="A secret of your own making: 32 to 200 URL-safe characters."
)
_MOST_ROWS = 2**31 - 1

router = APIRouter(prefix="/api/v1/tables", dependencies=[Depends(_BEARER)])
private_router = APIRouter(prefix="/api")


@router.get("")
def list_tables(
    core: CoreDep,
    visitor: VisitorDep,
    finished: bool | None = None,
    limit: Annotated[int | None, Query(ge=1, le=_MOST_ROWS)] = None,
    offset: Annotated[int, Query(ge=0, le=_MOST_ROWS)] = 0,
) -> list[schemas.SummaryView]:
    """The matches in which you have a seat, the most recently played first; by default all."""
    identity = visitor.identified()
    found = listing.summaries(
        core.database, identity, finished=finished, limit=limit, offset=offset
    )
    return [summary_view(summary, identity) for summary in found]


@router.post("", status_code=HTTPStatus.CREATED)
async def create_table(setup: Setup, service: ServiceDep, visitor: VisitorDep) -> schemas.TableView:
    """Set up a match. Keep its `proof.commitment`, and then `sit`."""
    return (await service.create(setup, visitor)).view(visitor.identity)


@router.get("/{table_id}")
async def read_table(table: TableDep, visitor: VisitorDep) -> schemas.TableView:
    """A match as it stands. Whoever knows its ID may look."""
    return table.view(visitor.identity)


@router.delete("/{table_id}", status_code=HTTPStatus.NO_CONTENT)
async def leave_table(table: TableDep, service: ServiceDep, visitor: VisitorDep) -> None:
    """Give up your seat for good. The match is deleted once no player has one."""
    await service.leave(table, visitor)


@router.post("/{table_id}/actions")
async def act(
    action: Action, table: TableDep, service: ServiceDep, visitor: VisitorDep
) -> schemas.TableView:
    """Take an action at a table. The answer comes once it is on disk."""
    await service.act(table, visitor, action)
    return table.view(visitor.identity)


@router.post("/{table_id}/recovery")
async def make_recovery_code(
    table: TableDep, service: ServiceDep, visitor: VisitorDep
) -> schemas.RecoveryView:
    """A code that moves your seat to another token, in the place of an earlier one.

    A player's seat has none: she links a device instead.
    """
    return {"code": await service.new_recovery_code(table, visitor)}


@router.get("/{table_id}/dice")
def read_dice(table: TableDep) -> schemas.DiceView:
    """The throws so far, and how they compare with fair dice."""
    return dice_view(table.state)


@router.get("/{table_id}/record")
def read_record(table: TableDep) -> Response:
    """The match as a `tavla-match` record, which has the dice's secret once the match is over."""
    return Response(match_text(table.state.record(), ".json"), media_type="application/json")


@private_router.get("/results")
async def list_results(core: CoreDep, visitor: VisitorDep) -> list[schemas.OpponentView]:
    """Your finished matches, counted by opponent."""
    return await read(core.database, listing.results, visitor.identified())


@private_router.get("/ladder")
async def read_ladder(core: CoreDep, visitor: VisitorDep) -> schemas.LadderView:
    """Your record at each of the computer's levels, and whether you are ready for the next."""
    return await read(core.database, listing.ladder, visitor.identified())


@private_router.get("/turns")
def read_turns(core: CoreDep, visitor: VisitorDep) -> schemas.TurnsView:
    """The matches against people in which it is your turn, the most recently played first."""
    with snapshot(core.database) as connection:
        return listing.turns(connection, visitor.identified())


@private_router.get("/tables/{table_id}/people")
async def read_people(table: TableDep, core: CoreDep, visitor: VisitorDep) -> PeopleView:
    """The players at a table, and for them their tally."""
    return await read(core.database, people_at, table.state, visitor)


@private_router.get("/tables/{table_id}/mat")
def read_mat(table: TableDep) -> Response:
    """The match as a `.mat` file, for other programs."""
    return PlainTextResponse(match_text(table.state.record(), ".mat"))
