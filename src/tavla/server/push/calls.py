"""Finds what waits for a visitor, from what is stored."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.server.db.schema import events, named_seats, seats, tables
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players
from tavla.server.db.transactions import read
from tavla.server.lobby.store.conditions import is_open
from tavla.server.push.schemas import Kind
from tavla.server.tables.listing import turns
from tavla.server.tournaments.own_views import notices
from tavla.server.tournaments.schemas.own import OwnPairingView
from tavla.server.tournaments.service import TournamentService
from tavla.table.schemas import SummaryView

DAY = 24 * 3600

_CHALLENGE_SECONDS = 120  # for which a live one is worth delivering, since its maker may leave
_WAITING_SECONDS = 600  # for which somebody is taken to wait at a live table
_TURN_SECONDS = 7 * DAY
_LIVE_TABLES = 100


class Call(NamedTuple):
    """Something to tell of once, from `begins` on. Its message is worth delivering `until` then.

    `key` stays the same for as long as the call does. Calls with one `tag` share a notification.
    `text` is the key of its title, and the fields after `address` are what that and its body name.
    """

    kind: Kind
    key: str
    tag: str
    text: str
    until: float
    address: str
    name: str
    is_bot: bool
    length: int | None
    score: tuple[int, int] | None = None
    tournament: str = ""
    board: int | None = None
    deadline: float | None = None
    begins: float = -math.inf


async def read_calls(
    database: sa.Engine,
    tournaments: TournamentService,
    identity: bytes,
    player_id: str | None,
    now: float,
) -> list[Call]:
    """An identity's calls as they are stored now."""
    pairings = await tournaments.open_pairings(player_id) if player_id else []
    return await read(database, all_calls, identity, player_id, pairings, now)


def all_calls(
    connection: sa.Connection,
    identity: bytes,
    player_id: str | None,
    pairings: list[OwnPairingView],
    now: float,
) -> list[Call]:
    """The calls of an identity that has these open pairings, the most pressing first."""
    return [
        *(_of_challenges(connection, player_id, now) if player_id else ()),
        *_of_tables(connection, identity, now),
        *_of_pairings(pairings, now),
        *_of_deadlines(pairings, now),
        *(_of_notices(connection, player_id, now) if player_id else ()),
    ]


def begun(calls: Iterable[Call], now: float) -> dict[str, float]:
    """The calls that have begun, in the form of a subscription's `told`."""
    return {call.key: now for call in calls if call.begins <= now}


def quiet_tables(connection: sa.Connection, identity: bytes) -> set[str]:
    """An identity's latest tables that can make no call: she has sat down, and they are live."""
    query = sa.select(tables.c.id).join(seats).order_by(tables.c.updated_at.desc())
    query = query.where(seats.c.identity == identity, seats.c.seed.is_not(None), ~tables.c.slow)
    return set(connection.scalars(query.limit(_LIVE_TABLES)))


def _of_challenges(connection: sa.Connection, player_id: str, now: float) -> Iterator[Call]:
    query = (
        sa.select(offers, (maker := players.alias()).c.name, maker.c.bot)
        .join_from(offers, maker, maker.c.id == offers.c.maker_id)
        .where(offers.c.opponent_id == player_id, is_open(now))
    )
    for offer in connection.execute(query.order_by(offers.c.created_at)):
        yield Call(
            "challenge",
            key=f"offer:{offer.id}",
            tag=f"challenge:{offer.maker_id}",
            text="slow_challenge" if offer.slow else "challenge",
            until=min(offer.expires_at, now + (DAY if offer.slow else _CHALLENGE_SECONDS)),
            address="#/lobby",
            name=offer.name,
            is_bot=offer.bot,
            length=offer.length,
        )


def _of_tables(connection: sa.Connection, identity: bytes, now: float) -> Iterator[Call]:
    yours = {view["id"]: view for view in turns(connection, identity)["yours"]}
    for other in connection.execute(_opponents(list(yours), identity)) if yours else ():
        view = yours[other.table_id]
        call = Call(
            "turn",
            key=f"turn:{other.table_id}:{other.turn}:{view['awaits_link']}",
            tag=f"table:{other.table_id}",
            text="link" if view["awaits_link"] else "turn",
            until=now + _TURN_SECONDS,
            address=f"#/table/{other.table_id}",
            name=other.name,
            is_bot=other.bot,
            length=view["setup"].length,
            score=(view["score"][1 - other.seat], view["score"][other.seat]),
        )
        if not view["seated"]:
            yield from _of_empty_seat(call, view, other, now)
        elif view["setup"].slow:
            yield call


def _opponents(table_ids: list[str], identity: bytes) -> sa.Select[Any]:
    """The other seat at each table. Its `turn` counts the events, but her own throw is no turn."""
    turn = sa.select(sa.func.max(events.c.sequence))
    turn = turn.where(events.c.table_id == tables.c.id, events.c.kind != "thrown")
    query = sa.select(named_seats, *tables.c["listed", "first_match", "in_tournament"])
    query = query.add_columns(turn.scalar_subquery().label("turn"))
    query = query.join_from(named_seats, tables, tables.c.id == named_seats.c.table_id)
    is_playing = (named_seats.c.identity != identity) & ~named_seats.c.barred
    return query.where(tables.c.id.in_(table_ids), is_playing).order_by(tables.c.updated_at)


def _of_empty_seat(call: Call, view: SummaryView, other: sa.Row[Any], now: float) -> Iterator[Call]:
    """At a table where she has yet to sit down. It may have come of her offer."""
    call = call._replace(key=f"seat:{view['id']}", score=None, text="waiting")
    is_accepted = other.listed and other.seat == 1 and not other.first_match
    if other.in_tournament:
        if other.seed is not None:
            yield call._replace(kind="pairing", until=now + _WAITING_SECONDS)
    elif view["setup"].slow:
        yield call._replace(text="accepted") if is_accepted else call
    elif is_accepted and now < (until := view["updated_at"] + _WAITING_SECONDS):
        yield call._replace(kind="challenge", text="accepted", until=until)


def _of_pairings(pairings: list[OwnPairingView], now: float) -> Iterator[Call]:
    for pairing in pairings:
        if report := pairing["report"]:
            call = _of_pairing("pairing", pairing, now + DAY)
            key = f"{call.key}:{report[0]}-{report[1]}"
            yield call._replace(key=key, text="score", score=report, board=None, deadline=None)
    for pairing in pairings:
        until = pairing["deadline"] if (pairing["deadline"] or 0) > now else None
        call = _of_pairing("pairing", pairing, until or now + DAY)
        # One that does not wait for her is listed too, or it could be told of a second time.
        yield call if pairing["awaits"] == "match" else call._replace(begins=math.inf)


def _of_deadlines(pairings: list[OwnPairingView], now: float) -> Iterator[Call]:
    for pairing in sorted(pairings, key=lambda one: one["deadline"] or 0):
        if (deadline := pairing["deadline"]) and deadline > now and not pairing["is_reported"]:
            call = _of_pairing("deadline", pairing, deadline)
            yield call._replace(key=f"{call.key}:{deadline}", begins=deadline - DAY)


def _of_notices(connection: sa.Connection, player_id: str, now: float) -> Iterator[Call]:
    """A key has no version, so further changes and scores bring no further message."""
    for notice in notices(connection, player_id, now):
        yield Call(
            "pairing",
            key=(key := f"{notice['awaits']}:{notice['tournament']}"),
            tag=key,
            text=notice["awaits"],
            until=now + DAY,
            address=f"#/tournament/{notice['tournament']}",
            name="",
            is_bot=False,
            length=None,
            tournament=notice["tournament_name"],
        )


def _of_pairing(kind: Kind, pairing: OwnPairingView, until: float) -> Call:
    return Call(
        kind,
        key=f"{kind}:{pairing['tournament']}:{pairing['id']}:{pairing['version']}",
        tag=f"{kind}:{pairing['tournament']}",
        text=kind,
        until=until,
        address=f"#/tournament/{pairing['tournament']}",
        name=pairing["opponent"],
        is_bot=pairing["opponent_is_bot"],
        length=pairing["length"],
        tournament=pairing["tournament_name"],
        board=pairing["board"],
        deadline=pairing["deadline"],
    )
