"""Private routes for the position editor, and for looking further into a play."""

from typing import Annotated

from fastapi import APIRouter, Response

from tavla.analysis.review_json import ChancesJson
from tavla.formats.position_text import read_situation
from tavla.rules.diagram import diagram
from tavla.rules.dice import parse_roll
from tavla.rules.position import Position
from tavla.server.analysis.admission import AdmissionDep
from tavla.server.analysis.schemas import (
    Board,
    Decision,
    Pasted,
    PositionView,
    RankingView,
    Rollout,
    RolloutView,
)
from tavla.server.analysis.service import AnalysisService
from tavla.server.web.dependencies import provided
from tavla.server.web.event_stream import EventStream, stream_of
from tavla.table.positions.views import sides_view

router = APIRouter()

AnalysisDep = Annotated[AnalysisService, provided(AnalysisService)]


@router.post("/api/analysis/rank", responses=stream_of(RankingView))
async def rank(decision: Decision, analysis: AnalysisDep, admission: AdmissionDep) -> Response:
    """The best plays. They come as a stream of one, so that hanging up ends the search."""
    question, roll, play = decision.parsed()
    await admission.admit_position(question.position, roll)
    return EventStream(analysis.rank(question, roll, play, plies=decision.plies, deep=False))


@router.post("/api/analysis/deep", responses=stream_of(RankingView))
async def rank_deeply(
    decision: Decision, analysis: AnalysisDep, admission: AdmissionDep
) -> Response:
    """As `rank`, at the deep level, which can take seconds."""
    question, roll, play = decision.parsed()
    admission.hold_long_analysis()
    await admission.admit_position(question.position, roll)
    return EventStream(analysis.rank(question, roll, play, plies=decision.plies, deep=True))


@router.post("/api/analysis/rollout", responses=stream_of(RolloutView))
async def roll_out(rollout: Rollout, analysis: AnalysisDep, admission: AdmissionDep) -> Response:
    """Roll out the given plays, and send the results after each round of games."""
    question, roll, made = rollout.parsed()
    position, rules, _ = question
    plays = [position.parse_play(text, roll, rules) for text in rollout.plays]
    admission.hold_long_analysis()
    await admission.admit_position(position, roll)
    return EventStream(analysis.roll_out(question, plays, made))


@router.post("/api/analysis/evaluate")
async def evaluate(board: Board, analysis: AnalysisDep, admission: AdmissionDep) -> ChancesJson:
    """The chances before the roll."""
    await admission.admit_position((question := board.question()).position, None)
    return await analysis.evaluate(question)


@router.post("/api/analysis/read")
async def read_position(pasted: Pasted) -> PositionView:
    """What an ID holds, and the board's Position ID."""
    position, roll, away, is_cube_live = read_situation(pasted.text)
    return {
        "id": position.id,
        "sides": sides_view(position),
        "roll": roll,
        "away": away,
        "is_cube_live": is_cube_live,
    }


@router.get("/api/analysis/diagram", response_class=Response)
async def draw(position: str, roll: str = "") -> Response:
    """A position as an SVG file."""
    board, dice = Position.from_id(position), parse_roll(roll) if roll else None
    picture = diagram(board.mover, board.opponent, title=board.id, roll=dice)
    return Response(picture, media_type="image/svg+xml")
