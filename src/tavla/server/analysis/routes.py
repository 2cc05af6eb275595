"""Private routes for the position editor, and for looking further into a play."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from tavla.analysis.review_json import ReasonJson
from tavla.rules.dice import Roll
from tavla.rules.position import Position
from tavla.server.analysis import service
from tavla.server.core import CoreDep
from tavla.server.tables.dependencies import GuardDep
from tavla.server.web.dependencies import VisitorDep
from tavla.server.web.event_stream import event_stream, stream_of
from tavla.table.positions import analysis, answers, rolls
from tavla.table.positions import analysis_schemas as schemas
from tavla.table.positions.figures import Counted, FiguresView

Admit = Callable[[Position, Roll | None], Awaitable[None]]
"""Charges for a position, or refuses one that the visitor is playing without help."""

router = APIRouter(prefix="/api/analysis")


async def _admission(core: CoreDep, guard: GuardDep, visitor: VisitorDep) -> Admit:
    async def admit(position: Position, roll: Roll | None) -> None:
        await guard.check_position(visitor, position, roll)
        core.limits.engine_jobs.spend(visitor)

    return admit


async def _held(core: CoreDep, visitor: VisitorDep) -> AsyncIterator[None]:
    with core.limits.long_analyses.hold(visitor):
        yield


AdmitDep = Annotated[Admit, Depends(_admission)]
_LONG = [Depends(_held)]  # the work counts as under way until its answer has ended


@router.post("/rank", responses=stream_of(schemas.BestPlaysView))
async def rank(turn: schemas.Turn, core: CoreDep, admit: AdmitDep) -> Response:
    """The best plays. They come as a stream of one, so that hanging up ends the search."""
    question, roll, play = turn.parsed()
    await admit(question.position, roll)
    return event_stream(service.rank(core.engine, question, roll, play))


@router.post("/deep", responses=stream_of(schemas.BestPlaysView), dependencies=_LONG)
async def rank_deeply(turn: schemas.Turn, core: CoreDep, admit: AdmitDep) -> Response:
    """As `rank`, at the deep level, which can take seconds."""
    question, roll, play = turn.parsed()
    await admit(question.position, roll)
    return event_stream(service.rank(core.engine, question, roll, play, deep=True))


@router.post("/more", responses=stream_of(schemas.BestPlaysView), dependencies=_LONG)
async def rank_more(more: schemas.More, core: CoreDep, admit: AdmitDep) -> Response:
    """As `rank`, with as many plays as are asked for, which can take seconds."""
    question, roll, play = more.parsed()
    await admit(question.position, roll)
    return event_stream(service.rank(core.engine, question, roll, play, count=more.count))


@router.post("/rollout", responses=stream_of(schemas.RolloutView), dependencies=_LONG)
async def roll_out(rollout: schemas.Rollout, core: CoreDep, admit: AdmitDep) -> Response:
    """Roll out the given plays, and send the results after each round of games."""
    (question, roll, made), plays = rollout.parsed(), rollout.parsed_plays()
    await admit(question.position, roll)
    return event_stream(service.roll_out(core.engine, question, plays, made))


@router.post("/evaluate")
async def evaluate(board: schemas.Board, core: CoreDep, admit: AdmitDep) -> schemas.EvaluationView:
    """The chances and the equity before the roll."""
    question = board.question()
    await admit(question.position, None)
    return await core.engine.questions.run_if_free(
        question.rules, lambda engine: analysis.chances(engine, question)
    )


@router.post("/rolls")
async def map_rolls(
    body: rolls.Rolls, core: CoreDep, admit: AdmitDep, guard: GuardDep, visitor: VisitorDep
) -> rolls.RollMapView:
    """The 21 replies to a play, or the mover's own 21 rolls."""
    asked, roll, mapped = question = body.parsed()
    if roll:  # the replies to the opponent's last play are the plays that she is about to choose
        await guard.check_position(visitor, mapped, None)
    await admit(asked.position, roll)
    return await core.engine.questions.run_if_free(
        asked.rules, lambda engine: rolls.roll_map(engine, question)
    )


@router.post("/reasons")
async def give_reasons(
    turn: schemas.JudgedTurn, core: CoreDep, admit: AdmitDep
) -> list[list[ReasonJson]]:
    """Why the first of some ranked plays beats each one."""
    question, roll, _ = turn.parsed()
    await admit(question.position, roll)
    return await core.engine.questions.run_if_free(question.rules, lambda _: analysis.reasons(turn))


@router.post("/read")
async def read_position(pasted: schemas.Pasted) -> schemas.PositionView:
    """What an ID holds, and the board's Position ID."""
    return answers.position_view(pasted.text)


@router.get("/diagram", response_class=Response)
async def draw(
    position: str, roll: str = "", play: str = "", hit_and_run: bool = False, dark: bool = False
) -> Response:
    """A position as an SVG file."""
    picture = answers.picture(position, roll, play, hit_and_run=hit_and_run, dark=dark)
    return Response(picture, media_type=answers.PICTURE_TYPE)


@router.post("/ids")
async def write_ids(named: schemas.Named) -> schemas.IdsView:
    """A position's full IDs."""
    return answers.ids_view(named)


@router.post("/figures")
async def count(counted: Counted, core: CoreDep, admit: AdmitDep) -> FiguresView:
    """The shots, or in a race the effective pip counts."""
    question, roll, play = counted.parsed()
    await admit(question.position, roll)
    return await service.count_figures(core.engine, question, play)
