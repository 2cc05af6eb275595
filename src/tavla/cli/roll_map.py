"""What `tavla hint --rolls` prints."""

from typing import TYPE_CHECKING, Any

from tavla.analysis.review_text import play_text
from tavla.cli.common.output import aligned

if TYPE_CHECKING:
    from tavla.engine.search.roll_map import RollMap


def map_json(found: "RollMap") -> dict[str, Any]:
    """The rolls from 1-1 to 6-6, and their mean."""
    rolls = [{"roll": r, "play": str(play), "equity": equity} for r, play, equity in found.rolls]
    return {"rolls": rolls, "mean": found.mean}


def map_text(found: "RollMap", plies: int) -> str:
    """A row for each roll, the best first, and the mean under them."""
    rows = [["roll  play", "equity", "from mean", "chance"]]
    for (high, low), play, equity in sorted(found.rolls, key=lambda one: -round(one.equity, 6)):
        figures = (f"{value:+z.3f}" for value in (equity, equity - found.mean))
        label = f"{high}-{low}   {play_text(play, 'en')}"
        rows.append([label, *figures, "1/36" if high == low else "2/36"])
    depth = "1 ply" if plies == 0 else f"{plies + 1} plies"
    return f"{aligned(rows)}\nThe mean is {found.mean:+z.3f}: the position's equity at {depth}."
