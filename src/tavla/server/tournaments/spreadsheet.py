"""A tournament's standings as CSV for Excel."""

import string

from tavla.formats.spreadsheet import Cell, Separator, csv_file
from tavla.server.tournaments.schemas.views import StandingView
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.views import standing_views
from tavla.text import message
from tavla.text.user_text import marked


def standings_csv(state: TournamentState, language: str, separator: Separator) -> bytes:
    """A heading, and a row for each entrant."""
    keys = _headings(state.tournament.terms.format)
    rows = [map(_cells(standing, language).get, keys) for standing in standing_views(state)]
    return csv_file([[message(key, language) for key in keys], *rows], separator)


def _headings(kind: str) -> list[str]:
    keys = ["standings.place", "standings.name"]
    keys += ["spreadsheet.group", "spreadsheet.group_place"] if kind == "groups" else []
    keys += ["standings.wins", "standings.losses"]
    if kind != "knockout":
        keys += ["standings.swiss" if kind == "swiss" else "standings.league"]
        keys += ["standings.difference"]
    return [*keys, "spreadsheet.withdrawn"]


def _cells(standing: StandingView, language: str) -> dict[str, Cell]:
    nameless = "member.a_guest" if standing["guest"] else "member.anonymous"
    name = standing["name"] or message(
        nameless if standing["member"] else "players.deleted", language, member=standing["member"]
    )
    return {
        "standings.place": standing["place"],
        "standings.name": marked(name, is_bot=standing["bot"]),
        "spreadsheet.group": _letters(standing["group"]),
        "spreadsheet.group_place": standing["group_place"],
        "standings.wins": standing["wins"],
        "standings.losses": standing["losses"],
        "standings.swiss": standing["tie_break"],
        "standings.league": standing["tie_break"],
        "standings.difference": standing["difference"],
        "spreadsheet.withdrawn": message("spreadsheet.yes", language) * standing["withdrawn"],
    }


def _letters(group: int | None) -> str:
    """A to Z, and then AA."""
    if group is None or group < 0:
        return ""
    higher, last = divmod(group, len(string.ascii_uppercase))
    return _letters(higher - 1) + string.ascii_uppercase[last]
