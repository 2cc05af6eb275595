"""Applies a player's action to a tournament, if she may, and gives the entry for its log."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError
from tavla.club.names import checked_name, name_key
from tavla.club.tournament import changes
from tavla.club.tournament.model import MAX_ENTRANTS, Entrant
from tavla.rules.errors import TavlaError
from tavla.server.players import store as accounts
from tavla.server.players.profiles.search import player_by_name
from tavla.server.tournaments import results
from tavla.server.tournaments.schemas.actions import (
    Entering,
    EntrantChange,
    Joining,
    NewOrganiser,
    PairingChange,
    PhaseChange,
    PlayerChange,
    Renaming,
    RoundChange,
    ScoreEntry,
    TakeOver,
    TermsChange,
    TournamentAction,
    Walkover,
)
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState

_LONGEST_TITLE = 80
_MOST_ORGANISERS = 20


def checked_title(typed: str) -> str:
    """A tournament's name."""
    return checked_name(typed, _LONGEST_TITLE)


def require_organiser(state: TournamentState, player_id: str | None) -> None:
    """Refuse anyone else."""
    if player_id not in state.organisers:
        raise ForbiddenError.of("not_organiser")


def apply(
    player_id: str,
    action: TournamentAction,
    connection: sa.Connection,
    state: TournamentState,
) -> LogEntry | None:
    """Change `state`. An action that has been made already changes nothing, and gives None."""
    match action:
        case ScoreEntry():
            return results.enter_score(state, player_id, action)
        case Joining():
            return _join(state, accounts.player(connection, player_id), action.entrant)
        case EntrantChange(kind="withdraw"):
            if (entrant := state.entrant(action.entrant)).player_id == player_id:
                return _change_entrant(state, entrant, action.kind)
        case PlayerChange(kind="decline") if action.player_id == player_id:
            return _answer(connection, state, action)
        case TakeOver():
            return _take_over(state, player_id)
        case PairingChange(kind="clear"):  # a player may call off a table that is unused
            pairing = state.pairing(action.pairing)
            if player_id in state.players_of(pairing) and not (
                pairing.outcome or pairing.table_score
            ):
                return results.change_result(state, action)
    require_organiser(state, player_id)
    return _organise(connection, state, action)


def _organise(connection: sa.Connection, state: TournamentState, action: Any) -> LogEntry | None:
    tournament = state.tournament
    match action:
        case Walkover() | PairingChange():
            return results.change_result(state, action)
        case Entering():
            return {"kind": "enter", "entrants": changes.enter(tournament, action.names)}
        case EntrantChange():
            return _change_entrant(state, state.entrant(action.entrant), action.kind)
        case Renaming():
            changes.rename(tournament, state.entrant(action.entrant), action.name)
            return {"kind": "rename", "entrants": [action.entrant]}
        case NewOrganiser():
            return _set_organiser(state, player_by_name(connection, action.name).id, is_one=True)
        case PlayerChange(kind="remove_organiser"):
            return _set_organiser(state, action.player_id, is_one=False)
        case PlayerChange():
            return _answer(connection, state, action)
        case RoundChange():
            changes.set_round(tournament, action.draw, action.round, action.length, action.deadline)
            return {
                "kind": "round",
                "round": action.round,
                "length": action.length,
                "deadline": action.deadline,
            }
        case TermsChange():
            state.name = checked_title(action.terms.name)
            if tournament.order and action.terms.terms() != tournament.terms:
                raise ConflictError.of("tournament_started")
            tournament.terms = action.terms.terms()
        case PhaseChange(kind="start"):
            if tournament.order:
                raise ConflictError.of("tournament_started")
            changes.start(tournament)
        case PhaseChange(kind="finish"):
            if tournament.phase == "over":
                return None
            changes.finish(tournament)
        case PhaseChange(kind="resume"):
            if not tournament.is_ended_early:
                return None
            changes.resume(tournament)
    return {"kind": action.kind}


def _change_entrant(state: TournamentState, entrant: Entrant, kind: str) -> LogEntry | None:
    tournament = state.tournament
    if kind == "unlink":
        tournament.entrants[entrant.id] = entrant._replace(player_id=None)
    elif (kind == "withdraw") == (entrant.status == "in"):
        change: Callable[..., None] = changes.withdraw if kind == "withdraw" else changes.reinstate
        change(tournament, entrant)
    if tournament.entrants[entrant.id] == entrant:
        return None
    return {"kind": kind, "entrants": [entrant.id]}


def _join(state: TournamentState, player: sa.Row[Any], entrant_id: int | None) -> LogEntry | None:
    """Before the draw, a new entry needs no approval. An organiser never does."""
    if state.entry_of(player.id):
        return None
    if entrant_id is None:  # she may have been entered by name already
        entrants = state.tournament.listed()
        entrant_id = next((e.id for e in entrants if name_key(e.name) == player.name_key), None)
    if player.id in state.organisers or (entrant_id is None and not state.tournament.order):
        return {"kind": "join", "entrants": [_link(state, player, entrant_id)]}
    if entrant_id is not None:
        _require_unlinked(state.entrant(entrant_id))
    elif state.tournament.phase == "over":
        raise TavlaError.of("tournament_over")
    if len(state.requests) >= MAX_ENTRANTS:
        raise TavlaError.of("too_many_entrants", most=MAX_ENTRANTS)
    if player.id in state.requests and state.requests[player.id] == entrant_id:
        return None
    state.requests[player.id] = entrant_id
    return {"kind": "ask", "entrants": [entrant_id]} if entrant_id else {"kind": "ask_late"}


def _answer(
    connection: sa.Connection, state: TournamentState, action: PlayerChange
) -> LogEntry | None:
    if action.player_id not in state.requests:
        return None
    entry: LogEntry = {"kind": action.kind, "player": action.player_id}
    wanted = state.requests.pop(action.player_id)
    if action.kind == "approve":
        entry["entrants"] = [_link(state, accounts.player(connection, action.player_id), wanted)]
    return entry


def _link(state: TournamentState, player: sa.Row[Any], entrant_id: int | None) -> int:
    state.requests.pop(player.id, None)
    if entrant_id is None:
        return changes.enter(state.tournament, [player.name], player.id)[0]
    _require_unlinked(entrant := state.entrant(entrant_id))
    if entrant.named_after or name_key(entrant.name) == player.name_key:
        entrant = entrant._replace(named_after=player.id)
    state.tournament.entrants[entrant_id] = entrant._replace(player_id=player.id)
    return entrant_id


def _require_unlinked(entrant: Entrant) -> None:
    if entrant.player_id:
        raise ConflictError.of("entry_linked", name=entrant.name)


def _take_over(state: TournamentState, player_id: str) -> LogEntry | None:
    if player_id in state.organisers:
        return None
    if not (state.heirs and state.entry_of(player_id)):
        raise ForbiddenError.of("not_organiser")
    state.organisers |= {player_id}
    return {"kind": "take_over"}


def _set_organiser(state: TournamentState, player_id: str, *, is_one: bool) -> LogEntry | None:
    if (player_id in state.organisers) == is_one:
        return None
    state.organisers ^= {player_id}
    if not state.organisers or (is_one and len(state.organisers) > _MOST_ORGANISERS):
        raise TavlaError.of("organisers", most=_MOST_ORGANISERS)
    return {"kind": "add_organiser" if is_one else "remove_organiser", "player": player_id}
