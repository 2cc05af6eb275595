"""Whether a player is playing: she is in a live match with a person, and it is under way."""

from collections.abc import Iterable

import sqlalchemy as sa

from tavla.rules.state import Phase
from tavla.server.db.schema import seats, tables
from tavla.server.news.bus import News
from tavla.table.state import TableState

IDLE_SECONDS = 300  # without an event, after which a match holds its players no longer
RECHECK_SECONDS = 60  # no news tells of that, so whoever waits for it looks again this often

_own, _other = seats.alias(), seats.alias()
_IS_LIVE_AND_UNFINISHED = sa.and_(
    tables.c.id == _own.c.table_id,
    _other.c.table_id == _own.c.table_id,
    _other.c.seat != _own.c.seat,
    _own.c.invite | _other.c.invite,
    ~tables.c.slow,
    *(seat.c.seed.is_not(None) & ~seat.c.gone for seat in (_own, _other)),
    *(score < tables.c.length for score in tables.c["score_0", "score_1"]),
)


def is_playing(player_id: sa.ColumnElement[str], now: float) -> sa.ColumnElement[bool]:
    """The condition that a player is playing at this date."""
    lately = tables.c.updated_at > now - IDLE_SECONDS
    return sa.exists().where(_own.c.player_id == player_id, _IS_LIVE_AND_UNFINISHED, lately)


def may_have_changed(before: TableState, after: TableState) -> bool:
    """Whether somebody has sat down, or a live match has ended or goes on after a long pause."""
    if before.holders != after.holders:
        return after.setup.by_link
    has_resumed = after.played_at - before.played_at >= IDLE_SECONDS
    return after.is_live and (has_resumed or after.match.phase is Phase.OVER)


def news_for(identities: Iterable[bytes | None]) -> list[News]:
    """The news of such a change, for a table's players."""
    return [News("playing", identity.hex()) for identity in set(identities) if identity]
