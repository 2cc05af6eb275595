"""Who may set a match's result, and what happens when two people do so at once."""

from tavla.api.errors import ConflictError, ForbiddenError
from tavla.club.tournament import changes
from tavla.club.tournament.model import Pairing, Score
from tavla.rules.errors import TavlaError
from tavla.server.tournaments.schemas.actions import (
    PairingChange,
    ResultChange,
    ScoreEntry,
    Walkover,
)
from tavla.server.tournaments.schemas.log import LogEntry, LoggedMatch
from tavla.server.tournaments.state import TournamentState


def logged(pairing: Pairing) -> LoggedMatch:
    """A match as the log keeps it."""
    return {
        "draw": pairing.draw,
        "round": pairing.round,
        "entrants": pairing.sides,
        "outcome": pairing.outcome,
        "winner": pairing.winner,
        "score": pairing.score,
    }


def entry_for(state: TournamentState, kind: str, before: Pairing) -> LogEntry:
    """The log's entry for a change of a pairing."""
    entry: LogEntry = {"kind": kind, "match": logged(state.pairing(before.id))}
    if before.is_decided:
        entry["was"] = logged(before)
    return entry


def enter_score(state: TournamentState, player_id: str, action: ScoreEntry) -> LogEntry | None:
    """An organiser's score counts at once, and a player's when her opponent sends the same."""
    pairing = state.pairing(action.pairing)
    is_organiser = player_id in state.organisers
    if not (is_organiser or player_id in state.players_of(pairing)):
        raise ForbiddenError.of("not_your_match")
    if pairing.score == action.score:
        return None
    _require_seen(pairing, action)
    if is_organiser:
        changes.set_score(state.tournament, pairing, action.score)
        return entry_for(state, "score", pairing)
    return _report(state, pairing, state.players_of(pairing).index(player_id), action)


def change_result(state: TournamentState, action: Walkover | PairingChange) -> LogEntry | None:
    """An organiser's walkover, or her clearing of a result."""
    pairing = state.pairing(action.pairing)
    wanted = ("walkover", action.winner) if isinstance(action, Walkover) else (None, None)
    outcome = pairing.outcome if pairing.is_decided else None
    if (outcome, pairing.winner) == wanted and (outcome or not pairing.table_id):
        return None
    _require_seen(pairing, action)
    if isinstance(action, Walkover):
        changes.set_walkover(state.tournament, pairing, action.winner)
    else:
        changes.clear_result(state.tournament, pairing)
    return entry_for(state, action.kind, pairing)


def require_open(pairing: Pairing) -> None:
    """Refuse a pairing that cannot be played now."""
    if not pairing.is_match:
        raise TavlaError.of("no_match")
    if pairing.outcome == "unplayed":
        raise ConflictError.of("tournament_over")
    if pairing.outcome:
        raise ForbiddenError.of("result_stands")


def _report(
    state: TournamentState, pairing: Pairing, side: int, action: ScoreEntry
) -> LogEntry | None:
    require_open(pairing)
    winner = changes.checked_score(pairing, action.score)
    if pairing.report == (report := (side, *action.score)):
        return None
    if pairing.report == (1 - side, *action.score):
        changes.set_score(state.tournament, pairing, action.score)
        return entry_for(state, "confirm", pairing)
    if pairing.report and pairing.report[0] != side and not action.disputes:
        raise _conflict("result_disputed", pairing.report[1:])
    state.tournament.put(pairing._replace(report=report))
    reported = pairing._replace(outcome="played", winner=winner, score=action.score)
    return {"kind": "report", "match": logged(reported)}


def _require_seen(pairing: Pairing, action: ResultChange) -> None:
    if action.version not in (None, pairing.version):
        raise (
            _conflict("result_entered", pairing.score)
            if pairing.score
            else ConflictError.of("pairing_changed")
        )


def _conflict(code: str, score: Score) -> ConflictError:
    return ConflictError.of(code, first=score[0], second=score[1])
