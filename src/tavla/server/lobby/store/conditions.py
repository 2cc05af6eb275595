"""The conditions under which an offer is open, can be taken, and is shown to its players."""

import sqlalchemy as sa

from tavla.server.db.schema import seats
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players
from tavla.server.lobby.store.whereabouts import Condition, is_here, was_just_connected
from tavla.server.players.blocks.store import are_kept_apart
from tavla.server.tables.playing import is_playing

IS_MEMBER = players.c.name.is_not(None) & ~players.c.barred
IS_BLOCKED = are_kept_apart(offers.c.maker_id, offers.c.opponent_id)
IS_ALLOWED = sa.exists().where(players.c.id == offers.c.maker_id, IS_MEMBER) & (
    offers.c.opponent_id.is_(None)
    | (sa.exists().where(players.c.id == offers.c.opponent_id, IS_MEMBER) & ~IS_BLOCKED)
)

_IS_BY_A_BOT = sa.exists().where(players.c.id == offers.c.maker_id, players.c.bot)
_AWAITS_MAKER = sa.exists().where(
    seats.c.table_id == offers.c.table_id,
    seats.c.player_id == offers.c.maker_id,
    seats.c.seed.is_(None),
    ~seats.c.gone,
)
IS_NEWS_TO_MAKER = (offers.c.state != "taken") | _AWAITS_MAKER


def is_pending(now: float) -> Condition:
    """Nobody has answered or ended the offer, whether or not its players may meet."""
    return (offers.c.expires_at > now) & (offers.c.state == "open")


def is_open(now: float) -> Condition:
    """The offer waits for an answer."""
    return is_pending(now) & IS_ALLOWED


def suits_quick_game(now: float) -> Condition:
    """Its maker is a person who can come to the table at once, or need not at a slow one.

    Of a program that has opened no socket, nothing says that it is away.
    """
    is_there = ~offers.c.had_socket | is_here(offers.c.maker_id, now)
    return ~_IS_BY_A_BOT & (offers.c.slow | (is_there & ~is_playing(offers.c.maker_id, now)))


def can_be_taken(now: float) -> Condition:
    """An open offer can be accepted now. A challenge can while its maker's phone is locked."""
    needs_no_maker = offers.c.slow | offers.c.opponent_id.is_not(None) | ~offers.c.had_socket
    ordinary = needs_no_maker | was_just_connected(offers.c.maker_id, now)
    return (offers.c.quick & suits_quick_game(now)) | (~offers.c.quick & ordinary)
