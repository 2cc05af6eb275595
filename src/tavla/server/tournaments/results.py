"""Who may set a match's result, and what happens when two people do so at once."""

from tavla.api.errors import ConflictError, ForbiddenError
from tavla.club.tournament import changes
from tavla.club.tournament.model import Pairing, Score
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.players import store as accounts
from tavla.server.tournaments import consent
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.rated_score import score_id
from tavla.server.tournaments.schemas.actions import (
    PairingChange,
    ResultChange,
    ScoreEntry,
    Walkover,
)
from tavla.server.tournaments.schemas.log import LogEntry, LoggedMatch
from tavla.server.tournaments.state import TournamentState
from tavla.table.state import TableState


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


def was_played_online(pairing: Pairing) -> bool:
    """Whether its score is its table's. A score that is entered takes the table away."""
    return bool(pairing.score and pairing.table_id)


def enter_score(change: Change, player_id: str, action: ScoreEntry) -> LogEntry | None:
    """An organiser's score counts at once, and a player's when her opponent sends the same."""
    state = change.state
    pairing, is_organiser = state.pairing(action.pairing), player_id in state.organisers
    if not (is_organiser or player_id in state.players_of(pairing)):
        raise ForbiddenError.of("not_your_match")
    if pairing.score == action.score:
        return _accept(change, pairing, player_id)
    _require_changeable(pairing, action)
    if is_organiser:
        return _set_score(change, pairing, action, "score")
    rated = state.scores.get(score_id(pairing))
    if action.disputes and rated and rated.status == "shown":
        return consent.answer_scores(player_id, "dispute", {rated.id: rated.version}, change)
    return _report(change, pairing, state.players_of(pairing).index(player_id), action)


def change_result(state: TournamentState, action: Walkover | PairingChange) -> LogEntry | None:
    """An organiser's walkover, or her clearing of a result."""
    pairing, keep_round = state.pairing(action.pairing), action.keep_round
    wanted = ("walkover", action.winner) if isinstance(action, Walkover) else (None, None)
    outcome = pairing.outcome if pairing.is_decided else None
    if (outcome, pairing.winner) == wanted and (outcome or not pairing.table_id):
        return None
    _require_changeable(pairing, action)
    if isinstance(action, Walkover):
        changes.set_walkover(state.tournament, pairing, action.winner, keep_round=keep_round)
    else:
        changes.clear_result(state.tournament, pairing, keep_round=keep_round)
    return entry_for(state, action.kind, pairing)


def may_call_off(state: TournamentState, player_id: str, action: PairingChange) -> bool:
    """Whether it is a player's own match, and has at most a table that is unused."""
    pairing = state.pairing(action.pairing)
    return player_id in state.players_of(pairing) and not (pairing.outcome or pairing.table_score)


def open_table(change: Change, pairing_id: str) -> TableState | None:
    """Give a match a new table, unless it has one. That is rated if both have agreed by now."""
    state, terms = change.state, change.tournament.terms
    ids = state.players_of(pairing := state.pairing(pairing_id))
    if change.by not in (*state.organisers, *ids):
        raise ForbiddenError.of("not_your_match")
    _require_open(pairing)
    if pairing.table_id:
        return None
    if not all(ids):
        raise TavlaError.of("not_linked")
    first, second = (accounts.player(change.connection, one) for one in filter(None, ids))
    seats = Seat(first.name), Seat(second.name, invite=True)
    setup = Setup(seats, pairing.length, terms.hit_and_run, clock=terms.clock)
    players = [(player.id, player.identity) for player in (first, second)]
    table = TableState.for_players(
        setup, players, rated=state.is_rated(pairing), in_tournament=True
    )
    changes.set_table(change.tournament, pairing, table.id)
    return table


def _set_score(change: Change, pairing: Pairing, action: ScoreEntry, kind: str) -> LogEntry:
    change.senders[pairing.id].add(change.by)
    if pairing.report and pairing.report[1:] == action.score:
        change.senders[pairing.id].add(change.state.players_of(pairing)[pairing.report[0]])
    on_a_board = pairing._replace(table_id=None, table_score=None)
    changes.set_score(change.tournament, on_a_board, action.score, keep_round=action.keep_round)
    return entry_for(change.state, kind, pairing)


def _accept(change: Change, pairing: Pairing, player_id: str) -> LogEntry | None:
    """She sends the score that the match has. If that has overruled her win, she gives it up."""
    rated = change.state.scores.get(score_id(pairing))
    if pairing.table_id or not rated or rated.status == "removed" or player_id not in rated.players:
        return None
    side = rated.players.index(player_id)
    if side != rated.winner if rated.status == "overruled" else rated.answers[side] == "accept":
        return None
    change.senders[pairing.id].add(player_id)
    return {"kind": "accept", "entrants": list(filter(None, pairing.sides))}


def _report(change: Change, pairing: Pairing, side: int, action: ScoreEntry) -> LogEntry | None:
    _require_open(pairing)
    winner = changes.checked_score(pairing, action.score)
    if pairing.report == (report := (side, *action.score)):
        return None
    if pairing.report == (1 - side, *action.score):
        return _set_score(change, pairing, action, "confirm")
    if pairing.report and pairing.report[0] != side and not action.disputes:
        raise _conflict("result_disputed", pairing.report[1:])
    change.tournament.put(pairing._replace(report=report))
    reported = pairing._replace(outcome="played", winner=winner, score=action.score)
    return {"kind": "report", "match": logged(reported)}


def _require_open(pairing: Pairing) -> None:
    if not pairing.is_match:
        raise TavlaError.of("no_match")
    if pairing.outcome == "unplayed":
        raise ConflictError.of("tournament_over")
    if pairing.outcome:
        raise ForbiddenError.of("result_stands")


def _require_changeable(pairing: Pairing, action: ResultChange) -> None:
    if action.version not in (None, pairing.version):
        raise (
            _conflict("result_entered", pairing.score)
            if pairing.score
            else ConflictError.of("pairing_changed")
        )
    if was_played_online(pairing):
        raise ForbiddenError.of("result_stands")


def _conflict(code: str, score: Score) -> ConflictError:
    return ConflictError.of(code, first=score[0], second=score[1])
