"""The routes of table talk. Only the two seats may use them.

Remarks are stored beside a table, so they change neither its revision nor its record.
"""

import secrets
import unicodedata
from http import HTTPStatus

import sqlalchemy as sa
from fastapi import APIRouter

from tavla.rules.errors import TavlaError
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read, write
from tavla.server.news.bus import News, announce
from tavla.server.players.club import confirm_sender
from tavla.server.tables.dependencies import TableDep
from tavla.server.tables.talk import store
from tavla.server.tables.talk.schemas import Remark, RemarkView
from tavla.server.web.dependencies import VisitorDep
from tavla.table.seating import own_seats
from tavla.text.user_text import one_line

MAX_TEXT_LENGTH = 140


router = APIRouter(prefix="/api/v1/tables/{table_id}/remarks")


@router.get("")
async def list_remarks(table: TableDep, core: CoreDep, visitor: VisitorDep) -> list[RemarkView]:
    """What you and your opponent have said, the oldest first; only yours if you block him."""
    seat = own_seats(table.state, visitor.identified())[0]
    return await read(core.database, store.remarks_at, table.state.id, seat)


@router.post("", status_code=HTTPStatus.CREATED)
async def say(remark: Remark, table: TableDep, core: CoreDep, visitor: VisitorDep) -> RemarkView:
    """Say something to your opponent."""
    seat = own_seats(state := table.state, identity := visitor.identified())[0]
    if not state.setup.by_link:
        raise TavlaError.of("no_listener")
    if state.holders[1 - seat].is_out:
        raise TavlaError.of("opponent_gone")
    if remark.phrase and remark.text is not None:
        raise TavlaError.of("malformed", reason="give a phrase or a text, not both")
    said: RemarkView = {
        "id": remark.id or secrets.token_hex(8),
        "seat": seat,
        "at": core.clock.date(),
        "phrase": remark.phrase,
        "text": None if remark.phrase else _checked(remark.text or ""),
    }
    core.limits.remarks.spend(visitor)

    def save(connection: sa.Connection) -> RemarkView:
        confirm_sender(connection, visitor)
        left_out = None if store.listens(connection, state.id, 1 - seat) else 1 - seat
        announce(connection, News("talk", state.id, left_out))
        return store.add_remark(connection, state.id, identity, said)

    return await write(core.database, save)


def _checked(text: str) -> str:
    """The text on one line. It is refused if it is too long, or if nothing of it can be seen."""
    line = " ".join(one_line(text).split())
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in line):
        raise TavlaError.of("remark_empty")
    if len(line) > MAX_TEXT_LENGTH:
        raise TavlaError.of("remark_long", length=len(line), most=MAX_TEXT_LENGTH)
    return line
