"""Builds the JSON of a tournament."""

import sqlalchemy as sa

from tavla.club.tournament.groups import origins
from tavla.club.tournament.model import Pairing
from tavla.club.tournament.standings import are_final, consolation_winner, standings, winners
from tavla.server.tournaments.rated_score import score_id
from tavla.server.tournaments.results import was_played_online
from tavla.server.tournaments.schemas.views import (
    DeletionView,
    NamedPlayerView,
    PairingView,
    RatedScoreView,
    StandingView,
    TournamentSummary,
)
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store import tables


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
        "terms_version": state.terms_version,
        "season": {"id": state.season_id, "name": state.season_name} if state.season_id else None,
        "listed": state.listed,
        "void": state.void,
        "organisers": [_player_view(state, one) for one in sorted(state.organisers)],
        "requests": [
            {**_player_view(state, one), "entrant": entrant}
            for one, entrant in state.requests.items()
        ],
        "heirs": state.heirs,
        "standings": standing_views(state),
        "winners": winners(tournament),
        "consolation_winner": consolation_winner(tournament),
        "origins": origins(tournament),
    }


def pairing_view(state: TournamentState, pairing: Pairing, *, is_due: bool = False) -> PairingView:
    """A pairing, with its entrants' names."""
    first, second = (state.tournament.entrants[s].name if s else None for s in pairing.sides)
    report = pairing.report
    is_anonymous = state.season_id and "" in (first, second)  # and her table would name her
    return {
        "id": pairing.id,
        "round": pairing.round,
        "names": (first, second),
        "bots": (state.is_bot(pairing.sides[0]), state.is_bot(pairing.sides[1])),
        "score": pairing.score,
        "draw": pairing.draw,
        "group": state.tournament.group_of(pairing.sides[0]) if pairing.draw == "group" else None,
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
        "table": None if is_anonymous and pairing.outcome else pairing.table_id,
        "table_score": pairing.table_score,
        "scheme": state.schemes.get(pairing.id),
        "stands": was_played_online(pairing),
        "rated_score": _rated_score_view(state, pairing),
    }


def standing_views(state: TournamentState) -> list[StandingView]:
    """Every entrant, the best first."""
    tournament, agreed = state.tournament, {None, *state.consents}
    asks = tournament.terms.rated and tournament.phase != "over" and not state.void
    return [
        {
            "name": (entrant := tournament.entrants[row.entrant]).name,
            "place": row.place,
            "entrant": entrant.id,
            "player": entrant.player_id,
            "bot": state.is_bot(entrant.id),
            "must_agree": asks and entrant.status == "in" and entrant.player_id not in agreed,
            "member": member.id if (member := state.members.get(entrant.id)) else None,
            "guest": bool(member and member.is_guest),
            "group": row.group,
            "group_place": row.group_place,
            "advances": row.advances,
            "by_lot": row.by_lot,
            "withdrawn": entrant.status == "withdrawn",
            "wins": row.wins,
            "losses": row.losses,
            "tie_break": row.tie_break,
            "difference": row.difference,
        }
        for row in standings(tournament)
    ]


def deletion_view(connection: sa.Connection, state: TournamentState) -> DeletionView:
    """What deleting a tournament would do."""
    pairings = state.tournament.pairings.values()
    counting = [score for score in state.scores.values() if score.counts and not state.void]
    settled = sum(score.is_settled for score in counting)
    return {
        "entrants": len(state.tournament.listed()),
        "results": sum(pairing.is_match and pairing.is_decided for pairing in pairings),
        "kept": settled + tables.count_of_rated(connection, state.id),
        "removed": len(counting) - settled,
        "tables": 0 if state.void else sum(bool(p.table_id and p.is_open) for p in pairings),
        "counts_in_season": bool(state.season_id and are_final(state.tournament))
        and not state.void,
    }


def _rated_score_view(state: TournamentState, pairing: Pairing) -> RatedScoreView | None:
    """It names no player who is no longer linked, since she may have been made anonymous."""
    score = state.scores.get(score_id(pairing)) if state.scores else None
    if not score or score.status == "removed" or (score.status == "shown" and pairing.table_id):
        return None
    linked = state.players_of(pairing)
    first, second = (one if one in linked else None for one in score.players)
    return {
        "id": score.id,
        "version": score.version,
        "score": score.score,
        "players": (first, second),
        "answers": score.answers,
        "agreed": score.agreed,
        "counts": score.counts and not state.void,
        "overruled": score.status == "overruled",
    }


def _player_view(state: TournamentState, player_id: str) -> NamedPlayerView:
    return {"id": player_id, "name": state.names[player_id], "bot": player_id in state.bots}
