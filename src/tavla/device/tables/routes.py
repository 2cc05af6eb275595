"""The routes of tables, as far as one person needs them."""

import functools

from tavla.device.core import IDENTITY, Device
from tavla.device.routing import File, Routes, Send
from tavla.device.tables import results
from tavla.device.tables.service import Tables
from tavla.formats.saving import match_text
from tavla.formats.setup import Setup
from tavla.rules.errors import TavlaError
from tavla.rules.events import Helped
from tavla.table import schemas
from tavla.table.actions import Action, Recover, Rematch, Sequenced, after_action, match_for_help
from tavla.table.engine_jobs import hinted_plays, objection_to
from tavla.table.state import TableState
from tavla.table.views import dice_view

routes = Routes()


@routes("POST /api/v1/tables")
async def create_table(device: Device, body: Setup) -> schemas.TableView:
    """Set up a match."""
    if body.by_link:
        raise TavlaError.of("device_alone")
    return await device.part(Tables).create(TableState.new(body, IDENTITY))


@routes("GET /api/v1/tables/{table_id}")
async def read_table(device: Device, table_id: str) -> schemas.TableView:
    """A match as it stands."""
    tables = device.part(Tables)
    return tables.view(await tables.get(table_id))


@routes("FOLLOW table")
async def follow_table(device: Device, subject: str, send: Send) -> None:
    """The messages of a table's socket."""
    await device.part(Tables).follow(subject, send)


@routes("DELETE /api/v1/tables/{table_id}")
async def delete_table(device: Device, table_id: str) -> None:
    """Delete a match."""
    await device.part(Tables).delete(table_id)


@routes("POST /api/v1/tables/{table_id}/actions")
async def act(device: Device, table_id: str, body: Action) -> schemas.TableView:
    """Take an action. Its change is stored, and sent to the followers, before the answer."""
    tables = device.part(Tables)
    if isinstance(body, Recover):
        raise TavlaError.of("device_alone")
    if isinstance(body, Rematch):
        return await tables.rematch(table_id)
    return await tables.change(
        table_id, lambda state: after_action(state, IDENTITY, body, may_claim=False)
    )


@routes("POST /api/tables/{table_id}/hint")
async def hint(device: Device, table_id: str, body: Sequenced) -> schemas.HintView:
    """The best plays. The match is marked as assisted before they are shown."""
    tables = device.part(Tables)
    match = match_for_help(await tables.get(table_id), IDENTITY, body.sequence)
    plays = await device.engine.run(match.rules, functools.partial(hinted_plays, match=match))
    view = await tables.change(table_id, lambda state: state.after_seen(body.sequence, Helped()))
    return {"plays": plays, "view": view}


@routes("POST /api/tables/{table_id}/tutor")
async def tutor(device: Device, table_id: str, body: schemas.Proposal) -> schemas.TutorView:
    """The tutor's objection to a play, if any. An objection marks the match as assisted."""
    tables = device.part(Tables)
    match = match_for_help(await tables.get(table_id), IDENTITY, body.sequence)
    play = match.position.parse_play(body.play, match.current_roll(), match.rules)
    job = functools.partial(objection_to, match=match, play=play)
    objection = await device.engine.run(match.rules, job)
    view = await tables.change(
        table_id, lambda state: state.after_seen(body.sequence, Helped()) if objection else state
    )
    return {"objection": objection, "view": view}


@routes("GET /api/v1/tables/{table_id}/dice")
async def read_dice(device: Device, table_id: str) -> schemas.DiceView:
    """The throws so far, and how they compare with fair dice."""
    return dice_view(await device.part(Tables).get(table_id))


@routes("GET /api/v1/tables/{table_id}/record")
async def read_record(device: Device, table_id: str) -> File:
    """The match as a `tavla-match` record."""
    state = await device.part(Tables).get(table_id)
    return File(match_text(state.record(), ".json").encode(), "application/json")


@routes("GET /api/tables/{table_id}/mat")
async def read_mat(device: Device, table_id: str) -> File:
    """The match as a `.mat` file, for other programs."""
    state = await device.part(Tables).get(table_id)
    return File(match_text(state.record(), ".mat").encode(), "text/plain; charset=utf-8")


@routes("GET /api/tables/{table_id}/people")
async def read_people(device: Device, table_id: str) -> dict[str, object]:
    """The tally at a table. A device has no players, ratings or tournaments."""
    state = await device.part(Tables).get(table_id)
    tally = await results.tally(device.storage, state) if state.both_seated else None
    return {"players": [None, None], "changes": [None, None], "tally": tally, "tournament": None}


@routes("GET /api/results")
async def list_results(device: Device) -> list[schemas.OpponentView]:
    """The finished matches, counted by opponent."""
    return await results.results(device.storage)


@routes("GET /api/ladder")
async def read_ladder(device: Device) -> schemas.LadderView:
    """The record at each of the computer's levels, and whether she is ready for the next."""
    return await results.ladder(device.storage)
