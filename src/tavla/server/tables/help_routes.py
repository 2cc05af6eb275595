"""Private routes by which a player asks the engine for help: the hint and the tutor."""

from typing import TYPE_CHECKING

from fastapi import APIRouter

from tavla.analysis.review_json import reasons_json
from tavla.rules.events import Helped
from tavla.server.core import CoreDep
from tavla.server.tables.dependencies import GuardDep, TableDep
from tavla.server.web.dependencies import VisitorDep
from tavla.table.actions import Sequenced, match_for_help
from tavla.table.positions.schemas import RankedPlayView
from tavla.table.positions.views import ranked_view
from tavla.table.schemas import HintView, ObjectionView, Proposal, TutorView

if TYPE_CHECKING:
    from tavla.engine import Engine

_HINTS = 4


router = APIRouter(prefix="/api/tables/{table_id}")


@router.post("/hint")
async def hint(
    request: Sequenced, table: TableDep, core: CoreDep, guard: GuardDep, visitor: VisitorDep
) -> HintView:
    """The best plays. The match is marked as assisted before they are shown."""

    def job(engine: "Engine") -> list[RankedPlayView]:
        from tavla.analysis.tutor import best_plays

        return [ranked_view(play) for play in best_plays(engine, match, _HINTS)]

    await guard.check_table(visitor, table.state)
    match = match_for_help(table.state, visitor.identified(), request.sequence)
    core.limits.engine_jobs.spend(visitor)
    plays = await core.engine.moves.run_if_free(match.rules, job)
    await table.change(lambda state: state.after_seen(request.sequence, Helped()))
    return {"plays": plays, "view": table.view(visitor.identity)}


@router.post("/tutor")
async def tutor(
    proposal: Proposal, table: TableDep, core: CoreDep, guard: GuardDep, visitor: VisitorDep
) -> TutorView:
    """The tutor's objection to a play, if any. An objection marks the match as assisted."""

    def job(engine: "Engine") -> ObjectionView | None:
        from tavla.analysis.tutor import object_to

        if (found := object_to(engine, match, play)) is None:
            return None
        played, best = ranked_view(found.played), ranked_view(found.best)
        return {"played": played, "best": best, "facts": reasons_json(found.facts)}

    await guard.check_table(visitor, table.state)
    match = match_for_help(table.state, visitor.identified(), proposal.sequence)
    play = match.position.parse_play(proposal.play, match.current_roll(), match.rules)
    core.limits.engine_jobs.spend(visitor)
    if objection := await core.engine.moves.run_if_free(match.rules, job):
        await table.change(lambda state: state.after_seen(proposal.sequence, Helped()))
    return {"objection": objection, "view": table.view(visitor.identity)}
