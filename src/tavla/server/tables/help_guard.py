"""Keeps a player from asking the engine, by another route, about a match that allows no help.

It knows a player only by their token. So it stops a look in the editor or a second tab, and cannot
stop a second browser or another program.
"""

import asyncio
import functools
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from tavla.api.errors import DamagedTableError, ForbiddenError, UnknownTableError
from tavla.formats.record_games import games_of
from tavla.formats.setup import Setup
from tavla.formats.transcript import Game
from tavla.rules.dice import Roll
from tavla.rules.position import Position
from tavla.rules.state import MatchState, Phase
from tavla.server.db.transactions import read
from tavla.server.tables.listing import without_help
from tavla.server.tables.store import TableStore
from tavla.server.web.auth import Visitor
from tavla.table.state import TableState

_GUARDED_MATCHES = 20  # of a visitor's, the most recently played
_CACHED_STATES = 256
_TURNS_THAT_IDENTIFY = 6  # two games can share a shorter opening by chance
_START = Position.start()


class HelpGuard:
    """It asks the store, so it does not matter which process has the table."""

    def __init__(self, database: sa.Engine) -> None:
        self._store = TableStore(database)
        self._load = functools.lru_cache(_CACHED_STATES)(self._load_revision)

    async def check_position(self, visitor: Visitor, position: Position, roll: Roll | None) -> None:
        """Refuse a live position, at any score and by any rules."""
        await self._refuse(visitor, lambda state: _is_live(state.match, position, roll))

    async def check_turn(self, visitor: Visitor, position: Position, roll: Roll) -> None:
        """Refuse only the very turn that she is to play. A fixed exercise needs no more."""

        def is_hers(state: TableState) -> bool:
            match = state.match
            is_same = (match.phase, match.position, match.roll) == (Phase.PLAY, position, roll)
            return is_same and match.player in state.seats_of(visitor.identity)

        await self._refuse(visitor, is_hers)

    async def check_table(self, visitor: Visitor, table: TableState) -> None:
        """Refuse help at a table that allows it, but copies a live position."""
        if (
            table.setup.allows_help
            and can_copy_another(table.setup)
            and table.match.position != _START
        ):
            await self.check_position(visitor, table.match.position, table.match.roll)

    async def check_games(self, visitor: Visitor, games: Sequence[Game]) -> None:
        """Refuse games of a live match, in whatever format and under whatever names."""

        def has_any(state: TableState) -> bool:
            played = games_of(state.record()).games
            if not any(game.turns for game in games):
                return not any(game.turns for game in played)
            ends = {game.turns[-1].position for game in games if game.turns}
            return any(_is_same(game, live) for game in games for live in played) or (
                _is_under_way(state.match) and state.match.position in ends
            )

        await self._refuse(visitor, has_any)

    async def _refuse(self, visitor: Visitor, concerns: Callable[[TableState], bool]) -> None:
        def concerns_any() -> bool:
            states = (self._load(*table) for table in found)
            return any(state and concerns(state) for state in states)

        if visitor.identity is None:
            return
        found = await read(self._store.database, without_help, visitor.identity, _GUARDED_MATCHES)
        if await asyncio.to_thread(concerns_any):
            raise ForbiddenError.of("live_match")

    def _load_revision(self, table_id: str, _revision: int) -> TableState | None:
        try:
            return self._store.load(table_id)
        except (UnknownTableError, DamagedTableError):
            return None


def can_copy_another(setup: Setup) -> bool:
    """Whether a table's player chooses its positions. Other tables are alike only by chance."""
    return setup.typed_dice or setup.start not in (None, _START.id)


def _is_under_way(match: MatchState) -> bool:
    return match.phase in (Phase.ROLL, Phase.PLAY, Phase.ANSWER)


def _is_live(match: MatchState, position: Position, roll: Roll | None) -> bool:
    """Whether a position is the match's, from either side, or one that its roll can lead to."""
    if not _is_under_way(match):
        return False
    if match.position == _START:  # every game begins here, so only its own roll is refused
        return position == _START and match.roll is not None and roll in (None, match.roll)
    plays = match.position.legal_plays(match.roll, match.rules) if match.roll else ()
    near = {match.position, *map(match.position.after, plays)}
    return position in near or Position(position.opponent, position.mover) in near


def _is_same(game: Game, live: Game) -> bool:
    """Whether a game is a live one: as it is, as it was, or with turns added."""
    shared = min(len(game.turns), len(live.turns))
    if not shared:
        return False
    pairs = zip(game.turns, live.turns, strict=False)
    return (shared >= _TURNS_THAT_IDENTIFY or len(game.turns) <= len(live.turns)) and all(
        (one.position, one.roll) == (other.position, other.roll) for one, other in pairs
    )
