"""Checks and stores remarks, and tells the two seats of them in every server process."""

import asyncio
import secrets
import time
import unicodedata

import sqlalchemy as sa

from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import write
from tavla.server.news.bus import News, announce
from tavla.server.players.club import confirm_sender
from tavla.server.tables.talk import store
from tavla.server.tables.talk.schemas import Remark, RemarkView
from tavla.server.web.auth import Visitor
from tavla.table.seating import own_seats
from tavla.table.state import TableState
from tavla.text.user_text import one_line

MAX_TEXT_LENGTH = 140


class TalkService:
    """Remarks are stored beside a table, so they change neither its revision nor its record."""

    def __init__(self, core: Core) -> None:
        self._database, self._limit = core.database, core.limits.remarks

    async def remarks(self, state: TableState, visitor: Visitor) -> list[RemarkView]:
        """What was said at a table. A visitor without a seat is refused."""
        own_seats(state, visitor.identified())
        return await asyncio.to_thread(store.remarks_at, self._database, state.id)

    async def say(self, state: TableState, visitor: Visitor, remark: Remark) -> RemarkView:
        """Store a remark of one seat to the other."""
        seat = own_seats(state, key := visitor.identified())[0]
        if not state.setup.by_link:
            raise TavlaError.of("no_listener")
        if state.holders[1 - seat].is_out:
            raise TavlaError.of("opponent_gone")
        if remark.phrase and remark.text is not None:
            raise TavlaError.of("malformed", reason="give a phrase or a text, not both")
        said: RemarkView = {
            "id": remark.id or secrets.token_hex(8),
            "seat": seat,
            "at": time.time(),
            "phrase": remark.phrase,
            "text": None if remark.phrase else _checked(remark.text or ""),
        }
        self._limit.spend(visitor)

        def save(connection: sa.Connection) -> RemarkView:
            confirm_sender(connection, visitor)
            announce(connection, News("talk", state.id))
            return store.add_remark(connection, state.id, key, said)

        return await write(self._database, save)


def _checked(text: str) -> str:
    """The text on one line. It is refused if it is too long, or if nothing of it can be seen."""
    line = " ".join(one_line(text).split())
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in line):
        raise TavlaError.of("remark_empty")
    if len(line) > MAX_TEXT_LENGTH:
        raise TavlaError.of("remark_long", length=len(line), most=MAX_TEXT_LENGTH)
    return line
