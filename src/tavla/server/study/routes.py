"""Routes for reviews and the position editor. Like the page's others, they may change with it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field, StrictBool, StrictInt
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from tavla.formats.fields import Json
from tavla.formats.position_text import read_situation
from tavla.formats.reading import read_match
from tavla.formats.record_games import games_of
from tavla.formats.transcript import TAVLA, WESTERN
from tavla.rules.diagram import diagram
from tavla.rules.dice import parse_roll
from tavla.rules.errors import TavlaError
from tavla.rules.match import MAX_LENGTH
from tavla.rules.options import Rules
from tavla.rules.position import Position, require_unfinished
from tavla.rules.state import Phase
from tavla.server import limits
from tavla.server.errors import ForbiddenError, TooLargeError, error_body
from tavla.server.study.service import PLIES, Question
from tavla.server.tables.dependencies import ServiceDep, TableDep, VisitorDep
from tavla.server.tables.model.setup import RequestModel
from tavla.server.web.middleware import UPLOAD_PATH

router = APIRouter(include_in_schema=False)

Points = Annotated[StrictInt, Field(ge=1, le=MAX_LENGTH)]


class Pasted(RequestModel):
    """A GNU ID or an XGID."""

    text: str


class Board(RequestModel):
    """A position at a score, or without one for points per game."""

    position: str
    hit_and_run: StrictBool = False
    away: tuple[Points, Points] | None = None

    def question(self) -> Question:
        """The same, checked."""
        require_unfinished(position := Position.from_id(self.position))
        return Question(position, Rules(hit_and_run=self.hit_and_run), self.away)


class Decision(Board):
    """A roll to rank, with the play that was made, if one was."""

    roll: tuple[StrictInt, StrictInt]
    play: str | None = None
    plies: Annotated[StrictInt, Field(ge=0, le=3)] = PLIES


class Rollout(Board):
    """Some plays of a roll."""

    roll: tuple[StrictInt, StrictInt]
    plays: Annotated[list[str], Field(min_length=1, max_length=5)]


async def _engine_work(service: ServiceDep, visitor: VisitorDep) -> None:
    service.engine_jobs.spend(visitor.address)


async def _long_work(service: ServiceDep, visitor: VisitorDep) -> AsyncIterator[None]:
    """Holds its place until the answer has ended."""
    service.engine_jobs.spend(visitor.address)
    with service.study.place_for(visitor.address):
        yield


@router.post(UPLOAD_PATH, dependencies=[Depends(_long_work)])
async def review_file(request: Request, service: ServiceDep, tavla: bool = False) -> Response:
    """Review the match file in the body. It is not kept."""
    content = bytearray()
    with contextlib.suppress(ClientDisconnect):
        async for chunk in request.stream():
            content += chunk
            if len(content) > limits.UPLOAD_BYTES:
                raise TooLargeError.of("file_too_large", megabytes=limits.UPLOAD_BYTES // 2**20)
    transcript = await asyncio.to_thread(read_match, bytes(content), TAVLA if tavla else WESTERN)
    return _streamed(service.study.review(transcript))


@router.post("/api/tables/{table_id}/review", dependencies=[Depends(_long_work)])
async def review_table(table: TableDep, service: ServiceDep) -> Response:
    """Review a match that is over, or one at which the engine may be asked anyway."""
    state = table.state
    if state.match.phase is not Phase.OVER and not state.setup.allows_help:
        raise ForbiddenError.of("no_help")
    return _streamed(service.study.review(await asyncio.to_thread(games_of, state.record())))


@router.post("/api/study/rank", dependencies=[Depends(_engine_work)])
async def rank(decision: Decision, service: ServiceDep) -> Response:
    """The best plays. They come as a stream of one, so that hanging up ends the search."""
    question, roll, text = decision.question(), parse_roll(decision.roll), decision.play
    play = None if text is None else question.position.parse_play(text, roll, question.rules)
    return _streamed(service.study.rank(question, roll, play, decision.plies))


@router.post("/api/study/rollout", dependencies=[Depends(_long_work)])
async def roll_out(rollout: Rollout, service: ServiceDep) -> Response:
    """Play some plays out."""
    position, rules, _ = question = rollout.question()
    plays = [position.parse_play(text, rollout.roll, rules) for text in rollout.plays]
    return _streamed(service.study.roll_out(question, plays))


@router.post("/api/study/evaluate", dependencies=[Depends(_engine_work)])
async def evaluate(board: Board, service: ServiceDep) -> Json:
    """The chances before the roll."""
    return await service.study.evaluate(board.question())


@router.post("/api/study/read")
async def read_position(pasted: Pasted) -> Json:
    """What an ID holds, and the board's Position ID."""
    position, roll, away = read_situation(pasted.text)
    sides = [position.mover.counts, position.opponent.counts]
    return {"id": position.id, "sides": sides, "roll": roll, "away": away}


@router.get("/api/study/diagram")
async def draw(position: str, roll: str = "") -> Response:
    """A position as an SVG file."""
    board, dice = Position.from_id(position), parse_roll(roll) if roll else None
    picture = diagram(board.mover, board.opponent, title=board.id, roll=dice)
    return Response(picture, media_type="image/svg+xml")


def _streamed(messages: AsyncIterator[Json]) -> StreamingResponse:
    """As server-sent events, which neither compression nor a proxy holds back."""

    async def events() -> AsyncIterator[bytes]:
        try:
            async for message in messages:
                yield b"data: %b\n\n" % to_json(message)
        except TavlaError as error:
            yield b"data: %b\n\n" % to_json(error_body(error))

    return StreamingResponse(events(), media_type="text/event-stream")
