"""Reads and builds the JSON of tournaments."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from tavla.club.tournament.model import Pairing
from tavla.club.tournament.standings import consolation_winner, standings, winners
from tavla.server.tournaments import store
from tavla.server.tournaments.schemas.log import LogEntry, LogLineView
from tavla.server.tournaments.schemas.views import (
    ListedTournamentView,
    NamedPlayerView,
    PairingView,
    StandingView,
    TournamentSummary,
)
from tavla.server.tournaments.state import TournamentState


def summary(state: TournamentState) -> TournamentSummary:
    """All of a tournament but its pairings."""
    tournament = state.tournament
    return {
        "id": state.id,
        "name": state.name,
        "phase": tournament.phase,
        "revision": tournament.revision,
        "created_at": state.created_at,
        "terms": tournament.terms,
        "terms_version": 0,
        "season": None,
        "listed": False,
        "void": False,
        "organisers": [_player_view(state, one) for one in sorted(state.organisers)],
        "requests": [
            {**_player_view(state, one), "entrant": entrant}
            for one, entrant in state.requests.items()
        ],
        "heirs": state.heirs,
        "standings": standing_views(state),
        "winners": winners(tournament),
        "consolation_winner": consolation_winner(tournament),
        "origins": {},
    }


def pairing_view(state: TournamentState, pairing: Pairing, *, is_due: bool = False) -> PairingView:
    """A pairing, with its entrants' names."""
    first, second = (state.tournament.entrants[s].name if s else None for s in pairing.sides)
    report = pairing.report
    return {
        "id": pairing.id,
        "round": pairing.round,
        "names": (first, second),
        "bots": (state.is_bot(pairing.sides[0]), state.is_bot(pairing.sides[1])),
        "score": pairing.score,
        "draw": pairing.draw,
        "group": None,
        "stands": False,
        "rated_score": None,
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
        "scheme": state.schemes.get(pairing.id),
    }


def standing_views(state: TournamentState) -> list[StandingView]:
    """Every entrant, the best first."""
    tournament = state.tournament
    return [
        {
            "name": (entrant := tournament.entrants[row.entrant]).name,
            "place": row.place,
            "entrant": entrant.id,
            "player": entrant.player_id,
            "bot": state.is_bot(entrant.id),
            "must_agree": False,
            "member": entrant.member_id,
            "guest": False,
            "group": None,
            "group_place": None,
            "advances": False,
            "by_lot": False,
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
) -> list[ListedTournamentView]:
    """A player's tournaments, or with None everyone's; the latest first."""
    return [
        {
            "id": row.id,
            "name": row.name,
            "format": row.terms["format"],
            "phase": row.phase,
            "created_at": row.created_at,
            "entrants": len(entered),
            "winners": [entered[winner].name for winner in row.winners],
            "bots": [entered[winner].name for winner in row.winners if entered[winner].bot],
            "listed": row.listed,
            "void": row.void,
            "season_name": None,
        }
        for row, entered in store.listed(connection, player_id, is_over, limit)
    ]


def log_views(connection: sa.Connection, state: TournamentState, limit: int) -> list[LogLineView]:
    """A tournament's latest changes, the last first."""
    lines = store.log(connection, state.id, limit)
    ids = {one for line in lines for one in (line.player_id, line.entry.get("player"))}
    people = {row.id: row for row in store.players_of(connection, ids)}
    return [_log_view(state, line, people) for line in lines]


def _log_view(
    state: TournamentState, line: sa.Row[Any], people: Mapping[str, sa.Row[Any]]
) -> LogLineView:
    by, player = (people.get(one) for one in (line.player_id, line.entry.get("player")))
    known = state.tournament.entrants
    names = {one: known[one].name for one in _entrants_in(line.entry) if one in known}
    bots = {name for one, name in names.items() if state.is_bot(one)}
    return {
        "at": line.at,
        "by": (by.name or "") if by else None,
        "entry": line.entry,
        "player": (player.name or "") if player else None,
        "names": names,
        "bots": sorted(bots | {one.name for one in (by, player) if one and one.bot}),
    }


def _player_view(state: TournamentState, player_id: str) -> NamedPlayerView:
    return {"id": player_id, "name": state.names[player_id], "bot": player_id in state.bots}


def _entrants_in(entry: LogEntry) -> set[int]:
    matches = [*entry.get("undone", ()), *filter(None, [entry.get("match")])]
    return {*entry.get("entrants", ()), *(one for m in matches for one in m["entrants"] if one)}
