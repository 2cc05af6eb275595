"""Loads a tournament, and stores the rows in which a change differs from it."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from tavla.api.errors import NotFoundError, StaleError
from tavla.club.tournament.model import Entrant, Pairing, Terms, Tournament
from tavla.club.tournament.standings import standings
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
from tavla.server.tournaments.schemas import LogEntry
from tavla.server.tournaments.state import TournamentState

_TERMS = TypeAdapter(Terms)
_RATING_FOLLOWS_FROM = ("player_0", "player_1", "winner", "length")

Rows = Mapping[Any, dict[str, Any]]


def revision_of(connection: sa.Connection, tournament_id: str) -> int:
    """A tournament's revision. An unknown one is refused."""
    query = sa.select(tournaments.c.revision).filter_by(id=tournament_id)
    if (revision := connection.scalar(query)) is None:
        raise NotFoundError.of("unknown_tournament")
    return int(revision)


def load(connection: sa.Connection, tournament_id: str) -> TournamentState:
    """A tournament that exists."""

    def rows_of(part: sa.Table, names: tuple[str, ...]) -> list[list[Any]]:
        query = sa.select(*part.c[names]).filter_by(tournament_id=tournament_id).order_by("id")
        found = connection.execute(query)
        return [[tuple(v) if isinstance(v, list) else v for v in row] for row in found]

    row = connection.execute(tournaments.select().filter_by(id=tournament_id)).one()
    tournament = Tournament(
        terms=_TERMS.validate_python(row.terms),
        seed=row.seed,
        revision=row.revision,
        entrants={own[0]: Entrant(*own) for own in rows_of(entrants, Entrant._fields)},
        order=tuple(row.draw_order),
        pairings={own[0]: Pairing(*own) for own in rows_of(pairings, Pairing._fields)},
    )
    ids = frozenset(own[0] for own in rows_of(organisers, ("id",)))
    return TournamentState(row.id, row.created_at, row.name, tournament, ids, row.requests)


def save(
    connection: sa.Connection, before: TournamentState, after: TournamentState, now: float
) -> None:
    """Store a change, unless the tournament has had another since. Revision 0 is of a new one."""
    old, new = before.tournament, after.tournament
    columns = {
        "revision": new.revision,
        "name": after.name,
        "terms": dataclasses.asdict(new.terms),
        "draw_order": new.order,
        "requests": after.requests,
        "phase": new.phase,
        "winners": winners_of(new),
    }
    if old.revision:
        change = tournaments.update().filter_by(id=after.id, revision=old.revision)
        if not connection.execute(change, columns).rowcount:
            raise StaleError.of("stale")
    else:
        fixed = {"id": after.id, "created_at": after.created_at, "seed": new.seed}
        connection.execute(tournaments.insert(), columns | fixed)
    _replace(connection, entrants, after.id, *_differing(old.entrants, new.entrants))
    _replace(connection, pairings, after.id, *_differing(old.pairings, new.pairings))
    added = {one: {"id": one} for one in after.organisers - before.organisers}
    _replace(connection, organisers, after.id, list(before.organisers - after.organisers), added)
    _save_rated(connection, after.id, _rated(before), _rated(after), now)
    announce(connection, News("tournament", after.id, new.revision))


def add_to_log(
    connection: sa.Connection,
    state: TournamentState,
    player_id: str | None,
    entry: LogEntry,
    now: float,
) -> None:
    """Note what led to a state."""
    row = {"tournament_id": state.id, "revision": state.tournament.revision, "at": now}
    connection.execute(tournament_log.insert(), row | {"player_id": player_id, "entry": entry})


def delete(connection: sa.Connection, state: TournamentState) -> None:
    """Remove a tournament, and its results from the ratings."""
    ratings.lock_ratings(connection)
    query = tournament_results.select().filter_by(tournament_id=state.id)
    counted = connection.execute(query).all()
    removal = tournaments.delete().filter_by(id=state.id, revision=state.tournament.revision)
    if not connection.execute(removal).rowcount:
        raise StaleError.of("stale")
    if counted:
        ratings.order_recount(
            connection, min(r.number for r in counted), ratings.players_in(counted)
        )
    announce(connection, News("tournament", state.id))


def erase_player(connection: sa.Connection, player_id: str) -> None:
    """Erase the names of a player's entries. Her results stay, for her opponents."""
    hers = tournaments.c.id.in_(tournaments_of(player_id))
    connection.execute(tournaments.update().where(hers).values(revision=tournaments.c.revision + 1))
    connection.execute(entrants.update().filter_by(player_id=player_id), {"name": ""})


def tournaments_of(player_id: str) -> sa.CompoundSelect[Any]:
    """The IDs of those that a player organises, or has an entry in."""
    entered = sa.select(entrants.c.tournament_id).filter_by(player_id=player_id)
    return sa.union(entered, sa.select(organisers.c.tournament_id).filter_by(id=player_id))


def winners_of(tournament: Tournament) -> list[int]:
    """The entrants in first place, once it is over."""
    found = standings(tournament) if tournament.phase == "over" else []
    return [standing.entrant for standing in found if standing.place == 1]


def _differing(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> tuple[list[Any], Rows]:
    stale = [key for key, row in old.items() if new.get(key) != row]
    return stale, {key: row._asdict() for key, row in new.items() if old.get(key) != row}


def _replace(
    connection: sa.Connection, part: sa.Table, tournament_id: str, stale: list[Any], fresh: Rows
) -> None:
    if stale:
        removal = part.delete().filter_by(tournament_id=tournament_id, id=sa.bindparam("key"))
        connection.execute(removal, [{"key": key} for key in stale])
    if fresh:
        connection.execute(part.insert().values(tournament_id=tournament_id), list(fresh.values()))


def _rated(state: TournamentState) -> Rows:
    """The results that count for ratings."""
    played = (p for p in state.tournament.pairings.values() if state.tournament.terms.rated)
    return {
        pairing.id: {
            **dict(zip(_RATING_FOLLOWS_FROM, (*ids, pairing.winner, pairing.length), strict=True)),
            **{"score_0": pairing.score[0], "score_1": pairing.score[1]},
            "table_id": pairing.table_id,
        }
        for pairing in played
        if pairing.score and all(ids := state.players_of(pairing))
    }


def _save_rated(
    connection: sa.Connection, tournament_id: str, old: Rows, new: Rows, now: float
) -> None:
    """A corrected result keeps its place in the order in which results count."""
    if old == new:
        return
    ratings.lock_ratings(connection)
    added = {key: {"id": key, "finished_at": now, **new[key]} for key in new.keys() - old.keys()}
    removed = list(old.keys() - new.keys())
    changed = [key for key in old.keys() & new.keys() if old[key] != new[key]]
    moved = [k for k in changed if any(old[k][n] != new[k][n] for n in _RATING_FOLLOWS_FROM)]
    query = tournament_results.select().filter_by(tournament_id=tournament_id)
    counted = connection.execute(query.where(tournament_results.c.id.in_(removed + moved))).all()
    _replace(connection, tournament_results, tournament_id, removed, added)
    for key in changed:
        change = tournament_results.update().filter_by(tournament_id=tournament_id, id=key)
        connection.execute(change, new[key])
    if counted:
        ratings.order_recount(
            connection, min(r.number for r in counted), ratings.players_in(counted)
        )
    ratings.count_new(connection)
