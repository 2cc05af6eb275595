"""A tournament's standings as CSV for Excel."""

import csv
import io
import unicodedata

from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.views import standing_views
from tavla.text import message
from tavla.text.user_text import marked

_FORMULA_SIGNS = ("=", "+", "-", "@")


def standings_csv(state: TournamentState, language: str, separator: str) -> bytes:
    """With a byte-order mark, without which Excel garbles Turkish letters."""
    kind = state.tournament.terms.format
    columns = ["place", "name", "wins", "losses"]
    columns += [] if kind == "knockout" else ["tie_break", "difference"]
    keys = (f"standings.{kind}" if name == "tie_break" else f"standings.{name}" for name in columns)
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(message(key, language) for key in keys)
    for standing in standing_views(state):
        name = _as_text(standing["name"] or message("players.deleted", language))
        name = marked(name, is_bot=standing["bot"])
        writer.writerow(map({**standing, "name": name}.get, columns))
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Quotes do not keep a spreadsheet from running a formula, but an apostrophe does."""
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_FORMULA_SIGNS) else name
