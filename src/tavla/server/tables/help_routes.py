"""Private routes by which a player asks the engine for help: the hint and the tutor."""

from fastapi import APIRouter, Depends

from tavla.server.tables.dependencies import GuardDep, ServiceDep, TableDep
from tavla.server.web.dependencies import VisitorDep
from tavla.table.actions import Sequenced
from tavla.table.positions.views import ranked_view
from tavla.table.schemas import HintView, Proposal, TutorView
from tavla.table.views import objection_view


async def _not_a_live_position(table: TableDep, guard: GuardDep, visitor: VisitorDep) -> None:
    if table.state.setup.allows_help:  # or else the service refuses
        await guard.check_table(visitor, table.state)


router = APIRouter(prefix="/api/tables/{table_id}", dependencies=[Depends(_not_a_live_position)])


@router.post("/hint")
async def hint(
    request: Sequenced, table: TableDep, service: ServiceDep, visitor: VisitorDep
) -> HintView:
    """The best plays. The match is marked as assisted before they are shown."""
    plays = await service.hint(table, visitor, request.sequence)
    return {"plays": [ranked_view(play) for play in plays], "view": table.view(visitor.identity)}


@router.post("/tutor")
async def tutor(
    proposal: Proposal, table: TableDep, service: ServiceDep, visitor: VisitorDep
) -> TutorView:
    """The tutor's objection to a play, if any. An objection marks the match as assisted."""
    objection = await service.objection(table, visitor, proposal.sequence, proposal.play)
    return {
        "objection": objection_view(objection) if objection else None,
        "view": table.view(visitor.identity),
    }
