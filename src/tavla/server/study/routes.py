"""Private routes for reviews and the position editor."""

import asyncio
import contextlib
from typing import Annotated

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from tavla.analysis.review_json import ChancesJson
from tavla.formats.position_text import read_situation
from tavla.formats.reading import read_match
from tavla.formats.record_games import games_of
from tavla.formats.transcript import TAVLA, WESTERN
from tavla.rules.diagram import diagram
from tavla.rules.dice import parse_roll
from tavla.rules.position import Position
from tavla.rules.state import Phase
from tavla.server.common.errors import ForbiddenError, TooLargeError
from tavla.server.positions.views import sides_view
from tavla.server.study.admission import AdmissionDep
from tavla.server.study.schemas import (
    Board,
    Decision,
    Pasted,
    PositionView,
    RankingView,
    ReviewMessage,
    Rollout,
    RolloutView,
)
from tavla.server.study.service import StudyService
from tavla.server.tables.dependencies import TableDep
from tavla.server.tables.help_guard import can_copy_another
from tavla.server.web.dependencies import SettingsDep, provided
from tavla.server.web.event_stream import EventStream, stream_of

UPLOAD_PATH = "/api/study/file"

_SMALL_UPLOAD_BYTES = 2**18

router = APIRouter()

StudyDep = Annotated[StudyService, provided(StudyService)]


@router.post(UPLOAD_PATH, responses=stream_of(ReviewMessage))
async def review_file(
    request: Request,
    study: StudyDep,
    settings: SettingsDep,
    admission: AdmissionDep,
    tavla: bool = False,
) -> Response:
    """Review the match file in the body. It is not kept."""
    admission.hold_study()
    admission.charge()  # reading a file is work too
    content = bytearray()
    with contextlib.suppress(ClientDisconnect):
        async for chunk in request.stream():
            if len(content) <= _SMALL_UPLOAD_BYTES < len(content) + len(chunk):
                admission.hold_large_upload()
            content += chunk
            if len(content) > settings.max_upload_bytes:
                raise TooLargeError.of("file_too_large", megabytes=settings.max_upload_megabytes)
    transcript = await asyncio.to_thread(read_match, bytes(content), TAVLA if tavla else WESTERN)
    await admission.check_games(transcript)
    return EventStream(study.review(transcript))


@router.post("/api/tables/{table_id}/review", responses=stream_of(ReviewMessage))
async def review_table(table: TableDep, study: StudyDep, admission: AdmissionDep) -> Response:
    """Review a match that is over, or an unfinished one that allows help."""
    state = table.state
    if state.match.phase is not Phase.OVER and not state.setup.allows_help:
        raise ForbiddenError.of("no_help")
    admission.hold_study()
    admission.charge()
    transcript = await asyncio.to_thread(games_of, state.record())
    if can_copy_another(state.setup):
        await admission.check_games(transcript)
    return EventStream(study.review(transcript))


@router.post("/api/study/rank", responses=stream_of(RankingView))
async def rank(decision: Decision, study: StudyDep, admission: AdmissionDep) -> Response:
    """The best plays. They come as a stream of one, so that hanging up ends the search."""
    question, roll, play = decision.parsed()
    await admission.admit_position(question.position, roll)
    return EventStream(study.rank(question, roll, play, plies=decision.plies, deep=False))


@router.post("/api/study/deep", responses=stream_of(RankingView))
async def rank_deeply(decision: Decision, study: StudyDep, admission: AdmissionDep) -> Response:
    """As `rank`, at the deep level, which can take seconds."""
    question, roll, play = decision.parsed()
    admission.hold_study()
    await admission.admit_position(question.position, roll)
    return EventStream(study.rank(question, roll, play, plies=decision.plies, deep=True))


@router.post("/api/study/rollout", responses=stream_of(RolloutView))
async def roll_out(rollout: Rollout, study: StudyDep, admission: AdmissionDep) -> Response:
    """Roll out the given plays, and send the results after each round of games."""
    position, rules, _ = question = rollout.question()
    plays = [position.parse_play(text, rollout.roll, rules) for text in rollout.plays]
    admission.hold_study()
    await admission.admit_position(position, parse_roll(rollout.roll))
    return EventStream(study.roll_out(question, plays))


@router.post("/api/study/evaluate")
async def evaluate(board: Board, study: StudyDep, admission: AdmissionDep) -> ChancesJson:
    """The chances before the roll."""
    await admission.admit_position((question := board.question()).position, None)
    return await study.evaluate(question)


@router.post("/api/study/read")
async def read_position(pasted: Pasted) -> PositionView:
    """What an ID holds, and the board's Position ID."""
    position, roll, away = read_situation(pasted.text)
    return {"id": position.id, "sides": sides_view(position), "roll": roll, "away": away}


@router.get("/api/study/diagram", response_class=Response)
async def draw(position: str, roll: str = "") -> Response:
    """A position as an SVG file."""
    board, dice = Position.from_id(position), parse_roll(roll) if roll else None
    picture = diagram(board.mover, board.opponent, title=board.id, roll=dice)
    return Response(picture, media_type="image/svg+xml")
