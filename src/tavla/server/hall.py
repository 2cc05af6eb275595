"""The tables that are in memory, and the computer's turns at them."""

import asyncio
import collections
import logging
import weakref

from tavla.rules import events
from tavla.rules.dice import parse_dice
from tavla.rules.errors import TavlaError
from tavla.rules.state import MatchState, Phase
from tavla.server.computer import Computer
from tavla.server.errors import StaleError, StoreError, UnknownTableError, error_body
from tavla.server.store import Store
from tavla.server.table import Table

_RECENT_TABLES = 64
_RETRY_SECONDS = 3

_log = logging.getLogger(__name__)


class Hall:
    """A table stays in memory while it is in use, or among the last ones asked for."""

    def __init__(self, store: Store, computer: Computer) -> None:
        self.store = store
        self.computer = computer
        self._tables: weakref.WeakValueDictionary[str, Table] = weakref.WeakValueDictionary()
        self._recent: collections.deque[Table] = collections.deque(maxlen=_RECENT_TABLES)
        self._turns: dict[str, asyncio.Task[None]] = {}

    async def table(self, table_id: str) -> Table:
        """A table. If a restart cut the computer's turn short, it goes on."""
        table = self._tables.get(table_id)
        if table is None:
            loaded = await asyncio.to_thread(Table, self.store, table_id)
            table = self._tables.setdefault(table_id, loaded)
            self._recent.append(table)
        self.wake_computer(table)
        return table

    async def delete(self, table_id: str) -> None:
        """Remove a table for good, and tell those who are watching it."""
        await asyncio.to_thread(self.store.delete, table_id)
        if table := self._tables.pop(table_id, None):
            table.tell(error_body(UnknownTableError.of("unknown_table")))

    def wake_computer(self, table: Table) -> None:
        """Let the computer act, if it has something to do and is not doing it yet."""
        if table.id not in self._turns and _acting_level(table, table.current[1]):
            self._turns[table.id] = asyncio.create_task(self._act(table))

    async def close(self) -> None:
        """Stop the computer's turns. They begin again when their table is next opened."""
        turns = list(self._turns.values())
        for turn in turns:
            turn.cancel()
        await asyncio.gather(*turns, return_exceptions=True)
        self.computer.stop()
        self.store.close()

    async def _act(self, table: Table) -> None:
        try:
            while level := _acting_level(table, table.current[1]):
                try:
                    await self._act_once(table, level)
                except StaleError:
                    continue  # the person resigned or took back while the computer thought
                except StoreError as error:
                    table.tell(error_body(error))
                    if not table.watchers:
                        raise
                    await asyncio.sleep(_RETRY_SECONDS)
        except UnknownTableError:
            pass
        except Exception as error:  # noqa: BLE001 - the player must hear of it
            _log.exception("The computer cannot play")
            table.tell(error_body(TavlaError.of("engine", reason=str(error))))
        finally:
            del self._turns[table.id]

    async def _act_once(self, table: Table, level: int) -> None:
        sequence, state, _ = table.current
        event: events.Event
        if table.dice and state.phase is Phase.ROLL:
            event = events.Thrown(parse_dice(table.dice(state.throws)))
        else:
            event = await self.computer.decide(state, level)
        await table.apply(sequence, lambda _: [event])


def _acting_level(table: Table, state: MatchState) -> int | None:
    """The level of the computer that the match is waiting for, if it is waiting for one."""
    if state.offer:
        return table.setup.seats[1 - state.offer.player].level
    if state.phase is Phase.PLAY or (state.phase is Phase.ROLL and table.dice):
        return table.setup.seats[state.mover].level
    return None
