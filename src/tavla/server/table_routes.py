"""The routes to tables. They serve Tavla's own client, and may change with it."""

import asyncio
import contextlib
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection

from tavla.rules import events
from tavla.rules.errors import TavlaError
from tavla.server.actions import Action, Seen, events_for, require_person_to_play
from tavla.server.errors import error_body
from tavla.server.hall import Hall
from tavla.server.setup import Setup
from tavla.server.view import Json, summary_view

router = APIRouter(prefix="/api/tables")


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


class Proposal(Seen):
    """A play that is not yet confirmed."""

    play: str


@router.get("")
async def list_tables(hall: TheHall) -> list[Json]:
    """Every match, the most recently played first."""
    return [summary_view(summary) for summary in await asyncio.to_thread(hall.store.summaries)]


@router.post("", status_code=HTTPStatus.CREATED)
async def create_table(setup: Setup, hall: TheHall) -> Json:
    """Set up a match."""
    return await read_table(await asyncio.to_thread(hall.store.create, setup), hall)


@router.get("/{table_id}")
async def read_table(table_id: str, hall: TheHall) -> Json:
    """A match as it stands."""
    return (await hall.table(table_id)).current[2]


@router.delete("/{table_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_table(table_id: str, hall: TheHall) -> None:
    """Forget a match."""
    await hall.delete(table_id)


@router.post("/{table_id}/actions")
async def act(table_id: str, action: Action, hall: TheHall) -> Json:
    """Do something in a match. The answer comes once the store has it."""
    table = await hall.table(table_id)
    view = await table.apply(
        action.sequence, lambda state: events_for(action, table.setup, state, table.dice)
    )
    hall.wake_computer(table)
    return view


@router.post("/{table_id}/hint")
async def hint(table_id: str, seen: Seen, hall: TheHall) -> Json:
    """The best plays. The match is marked as assisted before they are shown."""
    table = await hall.table(table_id)
    state = table.state_at(seen.sequence)
    require_person_to_play(table.setup, state)
    plays = await hall.computer.hint(state)
    return {"plays": plays, "view": await table.apply(seen.sequence, lambda _: [events.Helped()])}


@router.post("/{table_id}/tutor")
async def consult_tutor(table_id: str, proposal: Proposal, hall: TheHall) -> Json:
    """The tutor's objection to a play, if any. An objection marks the match as assisted."""
    table = await hall.table(table_id)
    state = table.state_at(proposal.sequence)
    require_person_to_play(table.setup, state)
    play = state.position.parse_play(proposal.play, state.current_roll(), state.rules)
    objection = await hall.computer.objection(state, play)
    if objection:
        await table.apply(proposal.sequence, lambda _: [events.Helped()])
    return {"objection": objection, "view": table.current[2]}


@router.websocket("/{table_id}/live")
async def watch_table(socket: WebSocket, table_id: str, hall: TheHall) -> None:
    """Send the view now and after each change. The browser sends nothing here."""
    await socket.accept()
    try:
        table = await hall.table(table_id)
    except TavlaError as error:
        await socket.send_json(error_body(error))
        await socket.close()
        return
    views = table.watch()
    sender = asyncio.create_task(_send_all(views, socket))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        table.watchers.discard(views)
        sender.cancel()


async def _send_all(views: asyncio.Queue[Json], socket: WebSocket) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_json(await views.get())
