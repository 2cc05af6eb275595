"""Applies a player's action to a tournament, if she may, and gives the entry for its log."""

from typing import Any

from tavla.api.errors import ConflictError, ForbiddenError
from tavla.club.tournament import changes
from tavla.rules.errors import TavlaError
from tavla.server.players import store as accounts
from tavla.server.tournaments import consent, entries, organisers, results
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.naming import checked_title
from tavla.server.tournaments.schemas import actions
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState


def refuse_void(state: TournamentState) -> None:
    """Refuse a change of a void tournament."""
    if state.void:
        raise ConflictError.of("tournament_void")


def set_up(player_id: str, new: actions.NewTournament, change: Change) -> LogEntry:
    """Give a new tournament its organiser and its entrants."""
    state = change.state
    state.organisers = frozenset([player_id])
    if state.season_id:
        state.organisers, state.listed = change.season.organisers, change.season.listed
        organisers.require_organiser(state.organisers, player_id)
        change.draft.require_room(change.connection)
    if new.listed is not None:
        _set_listed(state, listed=new.listed)
    consent.ask_again(change)
    coming = actions.Entering(
        kind="enter", names=new.entrants, members=new.members, guests=new.guests
    )
    return {"kind": "create", "entrants": entries.enter(change, coming)}


def apply(player_id: str, action: actions.TournamentAction, change: Change) -> LogEntry | None:
    """An action that has been made already changes nothing, and gives None."""
    state = change.state
    is_her_entry = (
        isinstance(action, actions.EntrantChange)
        and state.entrant(action.entrant).player_id == player_id
    )
    if not (is_her_entry and action.kind == "unlink"):
        refuse_void(state)
    match action:
        case actions.ScoreEntry():
            return results.enter_score(change, player_id, action)
        case actions.Joining():
            return entries.join(change, accounts.player(change.connection, player_id), action)
        case actions.Agreeing():
            return consent.agree(change, player_id, action.terms_version)
        case actions.EntrantChange(kind="withdraw" | "unlink") if is_her_entry:
            return _change_entrant(change, action)
        case actions.PlayerChange(kind="decline") if action.player_id == player_id:
            return entries.answer_request(change, action)
        case actions.TakeOver():
            return _take_over(state, player_id)
        case actions.PairingChange(kind="clear") if results.may_call_off(state, player_id, action):
            return results.change_result(state, action)
    organisers.require_organiser(state.organisers, player_id)
    return _organise(change, action)


def delete(change: Change) -> LogEntry:
    """Delete a tournament in any phase."""
    organisers.require_organiser(change.state.organisers, change.by)
    change.state.deleted = True
    return {"kind": "delete"}


def set_void(change: Change, *, void: bool) -> LogEntry | None:
    """The owner takes all of a tournament out of the ratings and its season, or undoes that."""
    if change.state.void == void:
        return None
    change.state.void = void
    return {"kind": "void" if void else "unvoid"}


def add_organiser(name: str, change: Change) -> LogEntry | None:
    """Make the player of this name an organiser too."""
    more = organisers.with_organiser(change.connection, change.state.organisers, name)
    return _set_organisers(change.state, more, "add_organiser")


def _organise(change: Change, action: Any) -> LogEntry | None:
    state = change.state
    match action:
        case actions.Walkover() | actions.PairingChange():
            return results.change_result(state, action)
        case actions.Entering():
            return {"kind": "enter", "entrants": entries.enter(change, action)}
        case actions.EntrantChange():
            return _change_entrant(change, action)
        case actions.Renaming():
            entries.rename(change, state.entrant(action.entrant), action.name)
            return {"kind": "rename", "entrants": [action.entrant]}
        case actions.NewOrganiser():
            return add_organiser(action.name, change)
        case actions.PlayerChange(kind="remove_organiser"):
            fewer = organisers.without_organiser(
                change.connection, state.organisers, action.player_id
            )
            return _set_organisers(state, fewer, action.kind)
        case actions.PlayerChange():
            return entries.answer_request(change, action)
        case actions.Listing():
            return _set_listed(state, listed=action.listed)
        case actions.RoundChange():
            return _set_round(change, action)
        case actions.TermsChange():
            return _set_terms(change, action.terms)
    return _change_phase(state, action.kind)


def _change_entrant(change: Change, action: actions.EntrantChange) -> LogEntry | None:
    tournament, entrant = change.tournament, change.state.entrant(action.entrant)
    if action.kind == "unlink":
        return entries.unlink(change, entrant)
    if (action.kind == "withdraw") != (entrant.status == "in"):
        return None
    # Only an organiser can tell whether the round has begun on the boards.
    is_unseen = change.by not in change.state.organisers and not tournament.terms.online
    make = changes.withdraw if action.kind == "withdraw" else changes.reinstate
    make(tournament, entrant, keep_round=action.keep_round or is_unseen)
    return {"kind": action.kind, "entrants": [entrant.id]}


def _set_organisers(state: TournamentState, new: frozenset[str], kind: str) -> LogEntry | None:
    if state.season_id:
        raise TavlaError.of("set_in_season")
    differing, state.organisers = state.organisers ^ new, new
    return {"kind": kind, "player": min(differing)} if differing else None


def _take_over(state: TournamentState, player_id: str) -> LogEntry | None:
    """A linked entrant may, once no organiser is left. A stranger needs the owner."""
    if player_id in state.organisers:
        return None
    if not (state.heirs == "entrants" and state.entry_of(player_id)):
        raise ForbiddenError.of("not_organiser")
    state.organisers |= {player_id}
    return {"kind": "take_over"}


def _set_listed(state: TournamentState, *, listed: bool) -> LogEntry | None:
    if state.listed == listed:
        return None
    if state.season_id:
        raise TavlaError.of("set_in_season")
    state.listed = listed
    return {"kind": "list" if listed else "unlist"}


def _set_round(change: Change, action: actions.RoundChange) -> LogEntry:
    tournament, before = change.tournament, change.before.tournament.pairings
    changes.set_round(tournament, action.draw, action.round, action.length, action.deadline)
    if any(before[key].length < action.length for key in tournament.pairings.changed):
        consent.ask_again(change, has_longer_round=True)
    return {
        "kind": "round",
        "round": action.round,
        "length": action.length,
        "deadline": action.deadline,
    }


def _set_terms(change: Change, new: actions.TournamentTerms) -> LogEntry:
    change.state.name = checked_title(new.name)
    if (old := change.tournament.terms) == new.terms():
        return {"kind": "terms"}
    if change.tournament.order:
        raise ConflictError.of("tournament_started")
    change.tournament.terms = new.terms()
    consent.ask_again(change)
    return {"kind": "terms", "terms": new.terms(), "old_terms": old}


def _change_phase(state: TournamentState, kind: str) -> LogEntry | None:
    tournament = state.tournament
    if kind == "start":
        if tournament.order:
            raise ConflictError.of("tournament_started")
        changes.start(tournament)
    elif kind == "finish" and tournament.phase != "over":
        changes.finish(tournament)
    elif kind == "resume" and tournament.is_ended_early:
        changes.resume(tournament)
    else:
        return None
    return {"kind": kind}
