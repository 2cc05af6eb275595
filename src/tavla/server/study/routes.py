"""Private routes for reviews and the position editor."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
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
from tavla.server.web.dependencies import LimitsDep, SettingsDep, VisitorDep, provided
from tavla.server.web.event_stream import EventStream, stream_of

UPLOAD_PATH = "/api/study/file"

router = APIRouter()

StudyDep = Annotated[StudyService, provided(StudyService)]


async def _engine_work(limits: LimitsDep, visitor: VisitorDep) -> None:
    limits.engine_jobs.spend(visitor)


async def _long_work(limits: LimitsDep, visitor: VisitorDep) -> AsyncIterator[None]:
    """Counts against the limit on studies from before the body is read until the stream ends."""
    limits.engine_jobs.spend(visitor)
    with limits.studies.hold(visitor):
        yield


@router.post(UPLOAD_PATH, dependencies=[Depends(_long_work)], responses=stream_of(ReviewMessage))
async def review_file(
    request: Request, study: StudyDep, settings: SettingsDep, tavla: bool = False
) -> Response:
    """Review the match file in the body. It is not kept."""
    content = bytearray()
    with contextlib.suppress(ClientDisconnect):
        async for chunk in request.stream():
            content += chunk
            if len(content) > settings.max_upload_bytes:
                raise TooLargeError.of("file_too_large", megabytes=settings.max_upload_megabytes)
    transcript = await asyncio.to_thread(read_match, bytes(content), TAVLA if tavla else WESTERN)
    return EventStream(study.review(transcript))


@router.post(
    "/api/tables/{table_id}/review",
    dependencies=[Depends(_long_work)],
    responses=stream_of(ReviewMessage),
)
async def review_table(table: TableDep, study: StudyDep) -> Response:
    """Review a match that is over, or an unfinished one that allows help."""
    state = table.state
    if state.match.phase is not Phase.OVER and not state.setup.allows_help:
        raise ForbiddenError.of("no_help")
    return EventStream(study.review(await asyncio.to_thread(games_of, state.record())))


@router.post(
    "/api/study/rank", dependencies=[Depends(_engine_work)], responses=stream_of(RankingView)
)
async def rank(decision: Decision, study: StudyDep) -> Response:
    """The best plays. They come as a stream of one, so that hanging up ends the search."""
    return EventStream(study.rank(*decision.parsed(), plies=decision.plies, deep=False))


@router.post(
    "/api/study/deep", dependencies=[Depends(_long_work)], responses=stream_of(RankingView)
)
async def rank_deeply(decision: Decision, study: StudyDep) -> Response:
    """As `rank`, at the deep level, which can take seconds."""
    return EventStream(study.rank(*decision.parsed(), plies=decision.plies, deep=True))


@router.post(
    "/api/study/rollout", dependencies=[Depends(_long_work)], responses=stream_of(RolloutView)
)
async def roll_out(rollout: Rollout, study: StudyDep) -> Response:
    """Roll out the given plays, and send the results after each round of games."""
    position, rules, _ = question = rollout.question()
    plays = [position.parse_play(text, rollout.roll, rules) for text in rollout.plays]
    return EventStream(study.roll_out(question, plays))


@router.post("/api/study/evaluate", dependencies=[Depends(_engine_work)])
async def evaluate(board: Board, study: StudyDep) -> ChancesJson:
    """The chances before the roll."""
    return await study.evaluate(board.question())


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
