"""The routes about one position, and those that say whether the engine is still loading."""

import asyncio
import contextlib

import tavla
from tavla.analysis.review_json import ReasonJson
from tavla.device.core import Device
from tavla.device.routing import File, Routes, Send
from tavla.formats.position_text import holds_ogid
from tavla.rules.errors import TavlaError
from tavla.rules.position import has_contact
from tavla.table.positions import analysis, answers, rolls
from tavla.table.positions.analysis_schemas import (
    Board,
    EvaluationView,
    IdsView,
    JudgedTurn,
    More,
    Named,
    Pasted,
    PositionView,
    Rollout,
    Turn,
)
from tavla.table.positions.figures import Counted, FiguresView, figures
from tavla.table.positions.schemas import Attempt, Explanation, Situation, SituationView

routes = Routes()


@routes("POST /api/rules/turn")
async def describe_turn(body: Situation) -> SituationView:
    """The board, and the legal steps."""
    return answers.situation_view(body)


@routes("POST /api/rules/why")
async def explain(body: Attempt) -> Explanation:
    """The rule that an attempt breaks, if any."""
    return answers.explanation(body)


@routes("POST /api/analysis/read")
async def read_position(device: Device, body: Pasted) -> PositionView:
    """What an ID holds, and the board's Position ID."""
    if holds_ogid(body.text):
        await device.load_pack("study")
    return answers.position_view(body.text)


@routes("GET /api/analysis/diagram")
async def draw(
    position: str, roll: str = "", play: str = "", hit_and_run: bool = False, dark: bool = False
) -> File:
    """A position as an SVG file."""
    picture = answers.picture(position, roll, play, hit_and_run=hit_and_run, dark=dark)
    return File(picture, answers.PICTURE_TYPE)


@routes("POST /api/analysis/ids")
async def write_ids(body: Named) -> IdsView:
    """A position's full IDs."""
    return answers.ids_view(body)


@routes("POST /api/analysis/figures")
async def count(device: Device, body: Counted) -> FiguresView:
    """The shots, or in a race the effective pip counts, before which the plays are ranked."""
    question, _, play = body.parsed()
    if is_race := not has_contact(question.position):
        await device.engine.load_dice()
    return await device.engine.run(
        question.rules, lambda engine: figures(engine, question, play), background=is_race
    )


@routes("POST /api/analysis/evaluate")
async def evaluate(device: Device, body: Board) -> EvaluationView:
    """The chances and the equity before the roll."""
    question = body.question()
    return await device.engine.run(question.rules, lambda e: analysis.chances(e, question))


@routes("POST /api/analysis/rolls")
async def map_rolls(device: Device, body: rolls.Rolls) -> rolls.RollMapView:
    """The 21 replies to a play, or the mover's own 21 rolls."""
    question = body.parsed()
    return await device.engine.run(question.asked.rules, lambda e: rolls.roll_map(e, question))


@routes("POST /api/analysis/reasons")
async def give_reasons(device: Device, body: JudgedTurn) -> list[list[ReasonJson]]:
    """Why the first of some ranked plays beats each one."""
    return await device.engine.run(body.question().rules, lambda _: analysis.reasons(body))


@routes("POST /api/analysis/rank")
async def rank(device: Device, body: Turn, send: Send) -> None:
    """The best plays, as a stream of one."""
    await _rank(device, body, send)


@routes("POST /api/analysis/deep")
async def rank_deeply(device: Device, body: Turn, send: Send) -> None:
    """As `rank`, at the deep level."""
    await _rank(device, body, send, deep=True)


@routes("POST /api/analysis/more")
async def rank_more(device: Device, body: More, send: Send) -> None:
    """As `rank`, with as many plays as are asked for."""
    await _rank(device, body, send, count=body.count)


@routes("POST /api/analysis/rollout")
async def roll_out(device: Device, body: Rollout, send: Send) -> None:
    """Roll out the given plays, and send the results after each round of games."""
    (question, _, made), plays = body.parsed(), body.parsed_plays()
    rules, run = question.rules, device.engine.run
    await device.engine.load_dice()
    rounds = await run(rules, lambda engine: analysis.rollout_rounds(engine, question, plays, made))
    while view := await run(rules, lambda _: next(rounds, None), background=True):
        send(view)


@routes("GET /health")
async def health(device: Device) -> dict[str, object]:
    """As a server's."""
    engine = "loading" if device.engine.is_loading else "ready"
    return {"app": "tavla", "version": tavla.__version__, "engine": engine, "tables": 0}


@routes("FOLLOW engine")
async def follow_engine(device: Device, send: Send) -> None:
    """Load the engine, and report a change before and after that."""
    changed = {"type": "changed", "detail": None}
    send(changed)
    with contextlib.suppress(TavlaError):  # whoever needs the engine is told why it failed
        await device.engine.load()
    send(changed)
    await asyncio.Future()


async def _rank(
    device: Device, turn: Turn, send: Send, *, deep: bool = False, count: int | None = None
) -> None:
    question, roll, play = turn.parsed()
    if deep:
        await device.engine.load_dice()
    found = await device.engine.run(
        question.rules,
        lambda engine: analysis.ranking(engine, question, roll, play, deep=deep, count=count),
    )
    send(found)
