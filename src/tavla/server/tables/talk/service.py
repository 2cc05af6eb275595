"""Checks and stores remarks, and tells the two seats of them in every server process."""

import asyncio
import contextlib
import secrets
import time
import unicodedata

from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import is_shared, transaction
from tavla.server.news.bus import Bus
from tavla.server.tables.talk import store
from tavla.server.tables.talk.schemas import Remark, RemarkView
from tavla.server.web.auth import Visitor
from tavla.table.seating import own_seats
from tavla.table.state import TableState
from tavla.text.user_text import one_line

MAX_TEXT_LENGTH = 140

_TOPIC = "tavla_talk"  # each message is a table's ID


class TalkService:
    """Remarks are stored beside a table, so they change neither its revision nor its record."""

    def __init__(self, core: Core) -> None:
        self._database, self._registry = core.database, core.registry
        self._bus = Bus(core.database, _TOPIC) if is_shared(core.database) else None
        self._limit = core.limits.remarks

    def running(self) -> contextlib.AbstractContextManager[None]:
        """Hear of other processes' remarks during the block."""
        if self._bus:
            return self._bus.listening(self._announce, self._on_connection)
        return contextlib.nullcontext()

    async def remarks(self, state: TableState, visitor: Visitor) -> list[RemarkView]:
        """What was said at a table. A visitor without a seat is refused."""
        own_seats(state, visitor.identified())
        return await asyncio.to_thread(store.remarks_at, self._database, state.id)

    async def say(self, state: TableState, visitor: Visitor, remark: Remark) -> RemarkView:
        """Store a remark of one seat to the other."""
        seat = own_seats(state, key := visitor.identified())[0]
        if not state.setup.by_link:
            raise TavlaError.of("no_listener")
        if state.holders[1 - seat].gone:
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
        stored = await asyncio.to_thread(self._save, state.id, key, said)
        if not self._bus:
            self._announce(state.id)
        return stored

    def _save(self, table_id: str, key: bytes, said: RemarkView) -> RemarkView:
        with transaction(self._database) as connection:
            if self._bus:
                self._bus.publish_on_commit(connection, [table_id])
            return store.add_remark(connection, table_id, key, said)

    def _announce(self, table_id: str) -> None:
        if table := self._registry.loaded.get(table_id):
            table.announce_talk()

    def _on_connection(self, connected: bool) -> None:
        """Messages were lost meanwhile, so anything may have been said."""
        if connected:
            for table in self._registry.loaded.values():
                table.announce_talk()


def _checked(text: str) -> str:
    """The text on one line. It is refused if it is too long, or if nothing of it can be seen."""
    line = " ".join(one_line(text).split())
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in line):
        raise TavlaError.of("remark_empty")
    if len(line) > MAX_TEXT_LENGTH:
        raise TavlaError.of("remark_long", length=len(line), most=MAX_TEXT_LENGTH)
    return line
