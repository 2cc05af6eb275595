"""Stores a tournament's change, and of that only the rows in which it differs."""

import dataclasses
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from tavla.api.errors import StaleError
from tavla.club.tournament.standings import winners
from tavla.server.db.rows import Rows, replace_rows
from tavla.server.db.schema.tournaments import (
    entrants,
    organisers,
    pairings,
    tournament_log,
    tournament_results,
    tournament_tables,
    tournaments,
)
from tavla.server.news.bus import News, announce
from tavla.server.tournaments.awaiting import concerned
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store import scores, tables

_OF_A_DELETED_ONE: dict[str, Any] = {
    "name": "",
    "season_id": None,
    "listed": False,
    "phase": "over",
    "requests": {},
    **dict.fromkeys(("consents", "draw_order", "winners"), ()),
}


def save(
    connection: sa.Connection,
    before: TournamentState,
    after: TournamentState,
    line: tuple[str | None, LogEntry] | None,
    now: float,
) -> None:
    """Store a state's successor, unless it has had another. Revision 0 is of a new tournament.

    `line` is for the log: the player who has made the change, and its entry.
    """
    revision = after.tournament.revision
    _save_row(connection, before, after)
    if not after.deleted:
        _save_parts(connection, before, after)
        if line:
            row = {"tournament_id": after.id, "revision": revision, "at": now}
            row |= {"player_id": line[0], "entry": to_jsonable_python(line[1])}
            connection.execute(tournament_log.insert(), row)
    tables.save(connection, before, after)
    scores.save(connection, before, after, now)
    if after.deleted:
        _remove(connection, after.id)
    announce(connection, News("tournament", after.id, revision))
    announce(connection, *(News("pairings", one) for one in concerned(before, after)))


def _save_row(connection: sa.Connection, before: TournamentState, after: TournamentState) -> None:
    old, new = before.tournament, after.tournament
    is_drawn = any((key in old.pairings) != (key in new.pairings) for key in new.pairings.changed)
    is_anew = is_drawn or after.deleted or before.void != after.void
    set_rounds = before.set_rounds if new.order else new.terms.rounds
    own_requests = {p: e for p, e in after.requests.items() if not (e and after.season_id)}
    columns: dict[str, Any] = {
        "revision": new.revision,
        "drawn_at": new.revision if is_anew else before.drawn_at,
        "name": after.name,
        "terms": dataclasses.asdict(new.terms) | {"set_rounds": set_rounds},
        "draw_order": new.order,
        "requests": own_requests,
        "listed": after.listed,
        "void": after.void,
        "deleted": after.deleted,
        "terms_version": after.terms_version,
        "consents": sorted(after.consents),
        "phase": new.phase,
        "winners": winners(new),
    }
    if after.deleted:
        columns |= _OF_A_DELETED_ONE
    if not old.revision:
        columns |= {"id": after.id, "created_at": after.created_at, "seed": new.seed}
        try:
            connection.execute(tournaments.insert(), columns | {"season_id": after.season_id})
        except sa.exc.IntegrityError:  # the same request has come twice at once
            raise StaleError.of("stale") from None
    else:
        change = tournaments.update().filter_by(id=after.id, revision=old.revision)
        if not connection.execute(change, columns).rowcount:
            raise StaleError.of("stale")


def _save_parts(connection: sa.Connection, before: TournamentState, after: TournamentState) -> None:
    old, new = before.tournament, after.tournament
    rows: Rows = {
        key: one._asdict() | {"name": "" if one.named_after or one.member_id else one.name}
        for key, one in new.entrants.items()
        if old.entrants.get(key) != one
    }
    replace_rows(connection, entrants, rows, old.entrants, tournament_id=after.id)
    changed = {key: new.pairings.get(key) for key in sorted(new.pairings.changed)}
    rows = {key: p and p._asdict() | {"revision": new.revision} for key, p in changed.items()}
    replace_rows(connection, pairings, rows, old.pairings, tournament_id=after.id)
    ids = () if after.season_id else before.organisers ^ after.organisers
    rows = {one: {"id": one} if one in after.organisers else None for one in ids}
    replace_rows(connection, organisers, rows, before.organisers, tournament_id=after.id)


def _remove(connection: sa.Connection, tournament_id: str) -> None:
    """Its row stays while results do, so that they can be disputed, and the owner can void them."""
    for part in (entrants, pairings, tournament_log):
        connection.execute(part.delete().filter_by(tournament_id=tournament_id))
    connection.execute(
        tournament_tables.delete().filter_by(tournament_id=tournament_id, rated=False)
    )
    left = (
        sa.exists().where(part.c.tournament_id == tournament_id)
        for part in (tournament_results, tournament_tables)
    )
    connection.execute(tournaments.delete().filter_by(id=tournament_id).where(~sa.or_(*left)))
