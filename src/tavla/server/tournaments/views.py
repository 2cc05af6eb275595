"""Reads and builds the JSON of tournaments."""

from collections import defaultdict
from collections.abc import Iterable

import sqlalchemy as sa

from tavla.club.tournament.model import Pairing, Tournament
from tavla.club.tournament.standings import consolation_winner, standings
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import entrants, pairings, tournament_log, tournaments
from tavla.server.tournaments import schemas
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store import tournaments_of, winners_of
from tavla.table.state import Scheme


def tournament_view(connection: sa.Connection, state: TournamentState) -> schemas.TournamentView:
    """The whole tournament."""
    tournament, names = (
        state.tournament,
        _player_names(connection, [*state.organisers, *state.requests]),
    )
    due, schemes = {pairing.id for pairing in tournament.due()}, _schemes(connection, state.id)
    return {
        "id": state.id,
        "name": state.name,
        "phase": tournament.phase,
        "revision": tournament.revision,
        "created_at": state.created_at,
        "terms": tournament.terms,
        "organisers": [{"id": one, "name": names[one]} for one in sorted(state.organisers)],
        "requests": [
            {"id": one, "name": names[one], "entrant": entrant}
            for one, entrant in state.requests.items()
            if names[one]
        ],
        "pairings": [
            pairing_view(tournament, p, is_due=p.id in due, scheme=schemes.get(p.id))
            for p in tournament.in_order()
        ],
        "standings": standing_views(tournament),
        "winners": winners_of(tournament),
        "consolation_winner": consolation_winner(tournament),
    }


def pairing_view(
    tournament: Tournament, pairing: Pairing, *, is_due: bool = False, scheme: Scheme | None = None
) -> schemas.PairingView:
    """A pairing, with its entrants' names."""
    first, second = (tournament.entrants[side].name if side else None for side in pairing.sides)
    report = pairing.report
    return {
        "id": pairing.id,
        "round": pairing.round,
        "names": (first, second),
        "score": pairing.score,
        "draw": pairing.draw,
        "slot": pairing.slot,
        "entrants": pairing.sides,
        "length": pairing.length,
        "version": pairing.version,
        "outcome": pairing.outcome,
        "winner": pairing.winner,
        "due": is_due,
        "board": pairing.board,
        "deadline": pairing.deadline,
        "report": {"side": report[0], "score": report[1:]} if report else None,
        "table": pairing.table_id,
        "table_score": pairing.table_score,
        "scheme": scheme,
    }


def standing_views(tournament: Tournament) -> list[schemas.StandingView]:
    """Every entrant, the best first."""
    return [
        {
            "name": (entrant := tournament.entrants[row.entrant]).name,
            "place": row.place,
            "entrant": entrant.id,
            "player": entrant.player_id,
            "withdrawn": entrant.status == "withdrawn",
            "wins": row.wins,
            "losses": row.losses,
            "tie_break": row.tie_break,
            "difference": row.difference,
        }
        for row in standings(tournament)
    ]


def listed_views(
    connection: sa.Connection, player_id: str | None, is_over: bool | None, limit: int | None
) -> list[schemas.ListedTournamentView]:
    """A player's tournaments, or with None everyone's; the latest first."""
    query = tournaments.select().order_by(tournaments.c.created_at.desc()).limit(limit)
    if player_id is not None:
        query = query.where(tournaments.c.id.in_(tournaments_of(player_id)))
    if is_over is not None:
        query = query.where((tournaments.c.phase == "over") == is_over)
    found = connection.execute(query).all()
    names: defaultdict[str, dict[int, str]] = defaultdict(dict)
    entered = (
        entrants.c.tournament_id.in_([row.id for row in found]),
        entrants.c.status != "removed",
    )
    for entrant in connection.execute(entrants.select().where(*entered)):
        names[entrant.tournament_id][entrant.id] = entrant.name
    return [
        {
            "id": row.id,
            "name": row.name,
            "format": row.terms["format"],
            "phase": row.phase,
            "created_at": row.created_at,
            "entrants": len(names[row.id]),
            "winners": [names[row.id][winner] for winner in row.winners],
        }
        for row in found
    ]


def log_views(
    connection: sa.Connection, state: TournamentState, limit: int
) -> list[schemas.LogLineView]:
    """A tournament's latest changes, the last first."""
    query = tournament_log.select().filter_by(tournament_id=state.id).limit(limit)
    lines = connection.execute(query.order_by(tournament_log.c.revision.desc())).all()
    ids = {one for line in lines for one in (line.player_id, line.entry.get("player"))}
    names, known = _player_names(connection, ids), state.tournament.entrants
    return [
        {
            "at": line.at,
            "by": names.get(line.player_id),
            "entry": line.entry,
            "player": names.get(line.entry.get("player")),
            "names": {one: known[one].name for one in _entrants_in(line.entry) if one in known},
        }
        for line in lines
    ]


def _schemes(connection: sa.Connection, tournament_id: str) -> dict[str, Scheme]:
    """The dice of each pairing whose match has begun at a table, by the pairing's ID."""
    unseated = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.seed.is_(None))
    query = sa.select(pairings.c.id, tables.c.dice_source).where(
        pairings.c.tournament_id == tournament_id, pairings.c.table_id == tables.c.id, ~unseated
    )
    return {row.id: row.dice_source for row in connection.execute(query)}


def _entrants_in(entry: schemas.LogEntry) -> set[int]:
    matches = [*entry.get("undone", ()), *filter(None, [entry.get("match")])]
    return {*entry.get("entrants", ()), *(one for m in matches for one in m["entrants"] if one)}


def _player_names(connection: sa.Connection, ids: Iterable[str]) -> dict[str, str]:
    query = sa.select(players.c.id, players.c.name).where(players.c.id.in_(ids))
    return {row.id: row.name or "" for row in connection.execute(query)}
