"""Reads one tournament."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from tavla.api.errors import NotFoundError
from tavla.club.tournament.model import Entrant, Pairing, Pairings, Terms, Tournament
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import (
    entrants,
    organisers,
    pairings,
    tournament_log,
    tournaments,
)
from tavla.server.roster import store as roster
from tavla.server.tournaments.state import Membership, TournamentState
from tavla.server.tournaments.store import scores
from tavla.table.state import Scheme

_TERMS = TypeAdapter(Terms)
_REVISION = sa.select(tournaments.c.revision).filter_by(id=sa.bindparam("id"))
_MEMBER = tournaments.c.season_id, entrants.c.member_id
_NAME = sa.case(
    (entrants.c.member_id.is_not(None), roster.name_of(*_MEMBER)),
    else_=sa.func.coalesce(players.c.name, entrants.c.name),
).label("name")

ENTRANTS = (
    sa.select(*(_NAME if name == "name" else entrants.c[name] for name in Entrant._fields))
    .join_from(entrants, tournaments)
    .outerjoin(players, players.c.id == entrants.c.named_after)
)
"""Each with the name that it shows."""

_MEMBERSHIPS = sa.select(entrants.c.id, roster.main_id(*_MEMBER), roster.is_guest(*_MEMBER))
_MEMBERSHIPS = _MEMBERSHIPS.join_from(entrants, tournaments).where(entrants.c.status != "removed")


def load(
    connection: sa.Connection, tournament_id: str, known: TournamentState | None = None
) -> TournamentState:
    """A tournament, even if deleted. Of a `known` state, only what has changed is read again."""
    if (revision := connection.scalar(_REVISION, {"id": tournament_id})) is None:
        raise NotFoundError.of("unknown_tournament")
    if known and known.tournament.revision == revision:
        return known
    row = connection.execute(tournaments.select().filter_by(id=tournament_id)).one()
    if known and not row.drawn_at <= known.tournament.revision < revision:
        known = None
    since = known.tournament.revision if known else -1
    drawn = known.tournament.pairings.copy() if known else Pairings()
    changed = _changed_since(tournament_id, since)
    for own in connection.execute(sa.select(*pairings.c[Pairing._fields]).where(changed)):
        drawn[own.id] = Pairing._make(tuple(v) if isinstance(v, list) else v for v in own)
    query = ENTRANTS.where(entrants.c.tournament_id == tournament_id).order_by(entrants.c.id)
    entered = {own.id: Entrant(*own) for own in connection.execute(query).all()}
    organising = connection.scalars(sa.select(organisers.c.id).filter_by(tournament_id=row.id))
    terms = _TERMS.validate_python(row.terms)
    kept = {k: known.schemes[k] for k in known.schemes.keys() - drawn.changed} if known else {}
    state = TournamentState(
        row.id,
        row.created_at,
        row.name,
        Tournament(terms, row.seed, revision, entered, tuple(row.draw_order), drawn),
        frozenset(organising),
        row.requests,
        row.drawn_at,
        row.season_id,
        row.listed,
        row.void,
        row.deleted,
        row.terms_version,
        frozenset(row.consents),
        terms_as_set(row.terms).rounds,
        (known.scores if known else {}) | scores.changed_since(connection, row.id, since),
        schemes=kept | _schemes(connection, changed),
    )
    return _with_players(connection, _with_season(connection, state))


def exists(connection: sa.Connection, tournament_id: str) -> bool:
    """Whether an ID is taken."""
    return connection.scalar(_REVISION, {"id": tournament_id}) is not None


def pairings_changed(connection: sa.Connection, tournament_id: str, since: int) -> Sequence[str]:
    """The IDs of the pairings that were stored after a revision."""
    query = sa.select(pairings.c.id).where(_changed_since(tournament_id, since))
    return connection.scalars(query).all()


def players_of(connection: sa.Connection, ids: Iterable[str]) -> Sequence[sa.Row[Any]]:
    """The names of these players, and whether they are barred or bots."""
    query = sa.select(*players.c["id", "name", "barred", "bot"]).where(players.c.id.in_(ids))
    return connection.execute(query).all()


def log(connection: sa.Connection, tournament_id: str, limit: int) -> Sequence[sa.Row[Any]]:
    """A tournament's latest changes, the last first."""
    query = tournament_log.select().filter_by(tournament_id=tournament_id).limit(limit)
    return connection.execute(query.order_by(tournament_log.c.revision.desc())).all()


def terms_as_set(stored: dict[str, Any]) -> Terms:
    """The terms in a tournament's row, as they were before a Swiss draw settled its rounds."""
    return _TERMS.validate_python(stored | {"rounds": stored.get("set_rounds", stored["rounds"])})


def consents_in_season(connection: sa.Connection, season_id: str, terms: Terms) -> set[str]:
    """The players who have agreed to these terms on any night of a season."""
    query = sa.select(*tournaments.c["terms", "consents"]).filter_by(season_id=season_id)
    alike = (row for row in connection.execute(query) if terms_as_set(row.terms) == terms)
    return {player_id for row in alike for player_id in row.consents}


def _changed_since(tournament_id: str, revision: int) -> sa.ColumnElement[bool]:
    return (pairings.c.tournament_id == tournament_id) & (pairings.c.revision > revision)


def _schemes(connection: sa.Connection, which: sa.ColumnElement[bool]) -> dict[str, Scheme]:
    unseated = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.seed.is_(None))
    query = sa.select(pairings.c.id, tables.c.dice_source)
    begun = connection.execute(query.where(which, pairings.c.table_id == tables.c.id, ~unseated))
    return {own.id: own.dice_source for own in begun}


def _with_season(connection: sa.Connection, state: TournamentState) -> TournamentState:
    if not state.season_id:
        return state
    season = roster.heading(connection, state.season_id)
    found = connection.execute(_MEMBERSHIPS.where(tournaments.c.id == state.id))
    members = {entrant: Membership(*own) for entrant, *own in found}
    entry_of = {member.id: entrant for entrant, member in members.items()}
    asked = {one: entry_of[wanted] for one, wanted in season.requests.items() if wanted in entry_of}
    linked = {entrant.player_id for entrant in state.tournament.listed()}
    late = {one: None for one in state.requests if one not in linked}
    return replace(
        state,
        organisers=season.organisers,
        requests=late | asked,
        season_name=season.name,
        members=members,
    )


def _with_players(connection: sa.Connection, state: TournamentState) -> TournamentState:
    entered = state.tournament.entrants.values()
    linked = filter(None, (one for e in entered for one in (e.player_id, e.named_after)))
    people = players_of(connection, {*state.organisers, *state.requests, *linked})
    able = frozenset(player.id for player in people if player.name and not player.barred)
    return replace(
        state,
        requests={one: entrant for one, entrant in state.requests.items() if one in able},
        names={player.id: player.name or "" for player in people},
        able=able,
        bots=frozenset(player.id for player in people if player.bot),
    )
