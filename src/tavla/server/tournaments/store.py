"""The database queries for tournaments. A change stores only the rows in which it differs."""

import dataclasses
import functools
import operator
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from tavla.api.errors import NotFoundError, StaleError
from tavla.club.tournament.model import Entrant, Pairing, Pairings, Terms, Tournament
from tavla.club.tournament.standings import winners
from tavla.rules.state import PLAYERS
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import (
    entrants,
    organisers,
    pairings,
    tournament_log,
    tournament_results,
    tournaments,
)
from tavla.server.news.bus import News, announce
from tavla.server.players.ratings import store as ratings
from tavla.server.tournaments.awaiting import concerned
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState

Rows = Mapping[Any, dict[str, Any] | None]
"""A tournament's rows of one table by their IDs, with None for those that are to be removed."""

_TERMS = TypeAdapter(Terms)
_RATING_FOLLOWS_FROM = ("player_0", "player_1", "winner", "length")
_REVISION = sa.select(tournaments.c.revision).filter_by(id=sa.bindparam("id"))
_NAME = sa.func.coalesce(players.c.name, entrants.c.name).label("name")
_ENTRANTS = sa.select(*(_NAME if name == "name" else entrants.c[name] for name in Entrant._fields))
_ENTRANTS = _ENTRANTS.outerjoin_from(entrants, players, players.c.id == entrants.c.named_after)
_LINKED = players.alias()
_IS_BOT = (
    players.c.bot.is_(True) | sa.exists().where(_LINKED.c.id == entrants.c.player_id, _LINKED.c.bot)
).label("bot")


def load(
    connection: sa.Connection, tournament_id: str, known: TournamentState | None = None
) -> TournamentState:
    """A tournament. Of a `known` state's pairings, only those that have changed are read again."""
    if (revision := connection.scalar(_REVISION, {"id": tournament_id})) is None:
        raise NotFoundError.of("unknown_tournament")
    if known and known.tournament.revision == revision:
        return known
    row = connection.execute(tournaments.select().filter_by(id=tournament_id)).one()
    if known and not row.drawn_at <= known.tournament.revision < revision:
        known = None
    changed = _changed_since(tournament_id, known.tournament.revision if known else -1)
    drawn = known.tournament.pairings.copy() if known else Pairings()
    for own in connection.execute(sa.select(*pairings.c[Pairing._fields]).where(changed)):
        drawn[own.id] = Pairing._make(tuple(v) if isinstance(v, list) else v for v in own)
    query = _ENTRANTS.where(entrants.c.tournament_id == tournament_id).order_by(entrants.c.id)
    entered = {own.id: Entrant(*own) for own in connection.execute(query).all()}
    query = sa.select(organisers.c.id).filter_by(tournament_id=tournament_id)
    organising = frozenset(connection.scalars(query))
    linked = filter(None, (one for e in entered.values() for one in (e.player_id, e.named_after)))
    people = players_of(connection, {*organising, *row.requests, *linked})
    names = {player.id: player.name or "" for player in people}
    unseated = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.seed.is_(None))
    query = sa.select(pairings.c.id, tables.c.dice_source)
    begun = connection.execute(query.where(changed, pairings.c.table_id == tables.c.id, ~unseated))
    kept = (
        {key: known.schemes[key] for key in known.schemes.keys() - drawn.changed} if known else {}
    )
    terms = _TERMS.validate_python(row.terms)
    return TournamentState(
        row.id,
        row.created_at,
        row.name,
        Tournament(terms, row.seed, revision, entered, tuple(row.draw_order), drawn),
        organising,
        {one: entrant for one, entrant in row.requests.items() if names[one]},
        row.drawn_at,
        names,
        frozenset(player.id for player in people if player.name and not player.barred),
        kept | {own.id: own.dice_source for own in begun},
        frozenset(player.id for player in people if player.bot),
    )


def pairings_changed(connection: sa.Connection, tournament_id: str, since: int) -> Sequence[str]:
    """The IDs of the pairings that were stored after a revision."""
    query = sa.select(pairings.c.id).where(_changed_since(tournament_id, since))
    return connection.scalars(query).all()


def players_of(connection: sa.Connection, ids: Iterable[str]) -> Sequence[sa.Row[Any]]:
    """The names of these players, and whether they are barred or bots."""
    query = sa.select(*players.c["id", "name", "barred", "bot"]).where(players.c.id.in_(ids))
    return connection.execute(query).all()


def listed(
    connection: sa.Connection, player_id: str | None, is_over: bool | None, limit: int | None
) -> list[tuple[sa.Row[Any], dict[int, sa.Row[Any]]]]:
    """A player's tournaments or everyone's, the latest first, each with its entrants by ID."""
    query = tournaments.select().order_by(tournaments.c.created_at.desc()).limit(limit)
    if player_id is not None:
        query = query.where(_has_player(player_id))
    if is_over is not None:
        query = query.where((tournaments.c.phase == "over") == is_over)
    found = {row.id: (row, dict[int, sa.Row[Any]]()) for row in connection.execute(query)}
    query = _ENTRANTS.add_columns(entrants.c.tournament_id, _IS_BOT)
    query = query.where(entrants.c.status != "removed")
    for entrant in connection.execute(query.where(entrants.c.tournament_id.in_(found))):
        found[entrant.tournament_id][1][entrant.id] = entrant
    return list(found.values())


def log(connection: sa.Connection, tournament_id: str, limit: int) -> Sequence[sa.Row[Any]]:
    """A tournament's latest changes, the last first."""
    query = tournament_log.select().filter_by(tournament_id=tournament_id).limit(limit)
    return connection.execute(query.order_by(tournament_log.c.revision.desc())).all()


def open_tables(connection: sa.Connection) -> Sequence[sa.Row[Any]]:
    """Each open pairing that has a table, with that table's score and who has sat down at it."""
    return connection.execute(_open_tables()).all()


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
    old, new = before.tournament, after.tournament
    changed = {key: new.pairings.get(key) for key in sorted(new.pairings.changed)}
    is_drawn = any((key in old.pairings) != (key in new.pairings) for key in changed)
    columns = {
        "revision": new.revision,
        "drawn_at": new.revision if is_drawn else before.drawn_at,
        "name": after.name,
        "terms": dataclasses.asdict(new.terms),
        "draw_order": new.order,
        "requests": after.requests,
        "phase": new.phase,
        "winners": winners(new),
    }
    if old.revision:
        _update(connection, before, columns)
    else:
        fixed = {"id": after.id, "created_at": after.created_at, "seed": new.seed}
        connection.execute(tournaments.insert(), columns | fixed)
    entered = [entrant for key, entrant in new.entrants.items() if old.entrants.get(key) != entrant]
    rows: Rows = {e.id: e._asdict() | {"name": "" if e.named_after else e.name} for e in entered}
    _replace(connection, entrants, after.id, rows, old.entrants)
    rows = {key: p and p._asdict() | {"revision": new.revision} for key, p in changed.items()}
    _replace(connection, pairings, after.id, rows, old.pairings)
    ids = before.organisers ^ after.organisers
    rows = {one: {"id": one} if one in after.organisers else None for one in ids}
    _replace(connection, organisers, after.id, rows, before.organisers)
    touched = {*changed, *(pairing.id for e in entered for pairing in new.pairings.of(e.id))}
    rows = {key: rated for key in touched if (rated := _rated(after, key)) != _rated(before, key)}
    _save_rated(connection, after.id, rows, now)
    if line:
        row = {"tournament_id": after.id, "revision": new.revision, "at": now}
        connection.execute(tournament_log.insert(), row | {"player_id": line[0], "entry": line[1]})
    announce(connection, News("tournament", after.id, new.revision))
    announce(connection, *(News("pairings", one) for one in concerned(before, after)))


def delete(connection: sa.Connection, state: TournamentState) -> None:
    """Remove a tournament, and its results from the ratings."""
    _update(connection, state, {"revision": state.tournament.revision + 1})
    ratings.lock_ratings(connection)
    query = tournament_results.select().filter_by(tournament_id=state.id)
    counted = connection.execute(query).all()
    _tell_entrants(connection, [state.id])
    connection.execute(tournaments.delete().filter_by(id=state.id))
    ratings.order_recount_of(connection, counted)
    announce(connection, News("tournament", state.id))


def raise_revisions(connection: sa.Connection, player_id: str) -> None:
    """Have every tournament that shows a player's name read again."""
    named = sa.select(entrants.c.tournament_id).filter_by(named_after=player_id)
    asked = sa.cast(tournaments.c.requests, sa.String).contains(f'"{player_id}"')
    hers = tournaments.update().where(_has_player(player_id) | tournaments.c.id.in_(named) | asked)
    raised = hers.values(revision=tournaments.c.revision + 1)
    found = connection.execute(raised.returning(*tournaments.c["id", "revision", "phase"])).all()
    announce(connection, *(News("tournament", row.id, row.revision) for row in found))
    _tell_entrants(connection, [row.id for row in found if row.phase == "running"])


def erase_typed_names(connection: sa.Connection, player_id: str) -> None:
    """Erase what organisers have typed as the names of a player's entries."""
    connection.execute(entrants.update().filter_by(player_id=player_id), {"name": ""})


def _tell_entrants(connection: sa.Connection, tournament_ids: list[str]) -> None:
    query = sa.select(entrants.c.player_id).where(entrants.c.tournament_id.in_(tournament_ids))
    linked = filter(None, connection.scalars(query.distinct()))
    announce(connection, *(News("pairings", player_id) for player_id in linked))


@functools.cache
def _open_tables() -> sa.Select[Any]:
    query = sa.select(*pairings.c["tournament_id", "id", "table_id", "table_score", "deadline"])
    query = query.add_columns(*tables.c["length", "score_0", "score_1", "sequence"])
    is_timed = tables.c.clock_reserve.is_not(None)
    runs = is_timed & tables.c.clock_started & tables.c.awaited.in_(PLAYERS)
    query = query.add_columns(is_timed.label("is_timed"), runs.label("clock_runs"))
    query = query.outerjoin_from(pairings, tables, tables.c.id == pairings.c.table_id)
    for number in PLAYERS:
        seat = seats.alias()
        query = query.outerjoin(seat, (seat.c.table_id == tables.c.id) & (seat.c.seat == number))
        has_sat, is_gone = seat.c.seed.is_not(None), seat.c.gone
        query = query.add_columns(has_sat.label(f"sat_{number}"), is_gone.label(f"gone_{number}"))
    return query.where(pairings.c.outcome.is_(None), pairings.c.table_id > "")


def _has_player(player_id: str) -> sa.ColumnElement[bool]:
    entered = sa.select(entrants.c.tournament_id).filter_by(player_id=player_id)
    organised = sa.select(organisers.c.tournament_id).filter_by(id=player_id)
    return tournaments.c.id.in_(sa.union(entered, organised))


def _changed_since(tournament_id: str, revision: int) -> sa.ColumnElement[bool]:
    return (pairings.c.tournament_id == tournament_id) & (pairings.c.revision > revision)


def _update(connection: sa.Connection, seen: TournamentState, columns: dict[str, Any]) -> None:
    change = tournaments.update().filter_by(id=seen.id, revision=seen.tournament.revision)
    if not connection.execute(change, columns).rowcount:
        raise StaleError.of("stale")


def _replace(
    connection: sa.Connection, part: sa.Table, tournament_id: str, rows: Rows, there: Container[Any]
) -> None:
    if stale := [{"key": key} for key in rows if key in there]:
        removal = part.delete().filter_by(tournament_id=tournament_id, id=sa.bindparam("key"))
        connection.execute(removal, stale)
    if fresh := [row | {"tournament_id": tournament_id} for row in rows.values() if row]:
        connection.execute(part.insert(), fresh)


def _rated(state: TournamentState, pairing_id: str) -> dict[str, Any] | None:
    """A pairing's result, if it counts for ratings."""
    pairing = state.tournament.pairings.get(pairing_id)
    if not (state.tournament.terms.rated and pairing and pairing.score):
        return None
    ids = state.players_of(pairing)
    row = dict(zip(_RATING_FOLLOWS_FROM, (*ids, pairing.winner, pairing.length), strict=True))
    row |= {"score_0": pairing.score[0], "score_1": pairing.score[1], "table_id": pairing.table_id}
    return row if all(ids) else None


def _save_rated(connection: sa.Connection, tournament_id: str, rows: Rows, now: float) -> None:
    """A corrected result keeps its place in the order in which results count."""
    if not rows:
        return
    ratings.lock_ratings(connection)
    query = tournament_results.select().filter_by(tournament_id=tournament_id)
    counted = connection.execute(query.where(tournament_results.c.id.in_(rows))).all()
    old = {row.id: row._asdict() for row in counted}
    new = {k: row and old.get(k, {"id": k, "finished_at": now}) | row for k, row in rows.items()}
    _replace(connection, tournament_results, tournament_id, new, old)
    basis = operator.itemgetter(*_RATING_FOLLOWS_FROM)
    moved = [r for r in counted if not (row := rows[r.id]) or basis(row) != basis(old[r.id])]
    ratings.order_recount_of(connection, moved)
    ratings.count_new(connection)
