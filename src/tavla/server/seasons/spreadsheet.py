"""A season's table as CSV for Excel."""

import sqlalchemy as sa

from tavla.club.season import counting
from tavla.club.season.model import rounded
from tavla.formats.spreadsheet import Cell, Separator, csv_file
from tavla.server.roster import store as roster
from tavla.server.seasons import store
from tavla.server.seasons.views import SeasonViews
from tavla.text import message
from tavla.text.user_text import marked

_HEADINGS = (
    "standings.place",
    "standings.name",
    "column.points",
    "column.nights",
    "standings.wins",
    "standings.losses",
    "column.rating",
)


def table_csv(
    connection: sa.Connection, season_id: str, language: str, separator: Separator
) -> bytes:
    """Each night that counts has a column. With `best`, a last one has the points left out."""
    views, results = SeasonViews(connection, season_id), roster.results(connection, season_id)
    scoring, places = views.season.scoring, counting.places_by_member(views.season, results)
    names = {night.id: night.name for night in store.nights(connection, season_id)}
    headings: list[Cell] = [message(key, language) for key in _HEADINGS]
    headings += [f"{number}. {names[night.id]}" for number, night in enumerate(results, 1)]
    rows = [headings + [message("season_csv.dropped", language)] * bool(scoring.best)]
    for row in views.table()["standings"]:
        earned = {one: scoring.of_place(p) for one, p in places.get(row["member"], {}).items()}
        name = row["name"] or message("member.anonymous", language, member=row["member"])
        cells: list[Cell] = [row["place"], marked(name, is_bot=row["bot"]), row["points"]]
        cells += [row["nights"], row["wins"], row["losses"], round(row["rating"])]
        cells += [earned.get(night.id) for night in results]
        rows.append(cells + [rounded(sum(earned.values()) - row["points"])] * bool(scoring.best))
    return csv_file(rows, separator)
