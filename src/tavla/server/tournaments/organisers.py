"""Who organises a tournament. A night has its season's organisers."""

from tavla.api.errors import ForbiddenError
from tavla.rules.errors import TavlaError
from tavla.server.players.profiles.search import player_by_name
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState

_MOST_ORGANISERS = 20


def add(name: str, change: Change) -> LogEntry | None:
    """Make the player of this name an organiser too."""
    return _set(change.state, player_by_name(change.connection, name).id, is_one=True)


def remove(player_id: str, change: Change) -> LogEntry | None:
    """End a player's being an organiser, unless she is the last."""
    return _set(change.state, player_id, is_one=False)


def take_over(state: TournamentState, player_id: str) -> LogEntry | None:
    """A linked entrant may, once no organiser is left. A stranger needs the owner."""
    if player_id in state.organisers:
        return None
    if not (state.heirs == "entrants" and state.entry_of(player_id)):
        raise ForbiddenError.of("not_organiser")
    state.organisers |= {player_id}
    return {"kind": "take_over"}


def _set(state: TournamentState, player_id: str, *, is_one: bool) -> LogEntry | None:
    if state.season_id:
        raise TavlaError.of("set_in_season")
    if (player_id in state.organisers) == is_one:
        return None
    state.organisers ^= {player_id}
    is_full = (
        len(state.organisers) > _MOST_ORGANISERS and (state.organisers - {player_id}) & state.able
    )
    if not state.organisers or (is_one and is_full):
        raise TavlaError.of("organisers", most=_MOST_ORGANISERS)
    return {"kind": "add_organiser" if is_one else "remove_organiser", "player": player_id}
