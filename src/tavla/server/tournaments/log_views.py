"""Reads and builds the JSON of a tournament's log."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from tavla.server.tournaments.schemas.log import LogEntry, LogLineView
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store import loading


def log_views(connection: sa.Connection, state: TournamentState, limit: int) -> list[LogLineView]:
    """A tournament's latest changes, the last first."""
    lines = loading.log(connection, state.id, limit)
    ids = {one for line in lines for one in (line.player_id, line.entry.get("player"))}
    people = {row.id: row for row in loading.players_of(connection, ids)}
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


def _entrants_in(entry: LogEntry) -> set[int]:
    matches = [*entry.get("undone", ()), *filter(None, [entry.get("match")])]
    return {*entry.get("entrants", ()), *(one for m in matches for one in m["entrants"] if one)}
