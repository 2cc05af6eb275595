"""`draw` writes the package's course.json. `try` prints how often each rule of thumb holds."""

import argparse
import sys

from tavla import Rules
from tavla.analysis.course import COURSE
from tavla.engine.engine import shared_engine
from tavla.text import message
from tools.course.games import Games
from tools.course.lessons import draw_lessons
from tools.course.thumbs import THUMBS
from tools.course.trial import LEAST_AGREEMENT, try_thumb
from tools.course.writing import course_text

# The rules were worded on the games that the exercises come from, and so are tried on others.
_DRAWING_SEED, _TRIAL_SEED = 0, 1


def draw() -> None:
    """Write the course."""
    text = course_text(draw_lessons(Games(_DRAWING_SEED)), shared_engine(Rules()).network)
    COURSE.write_text(text, "utf-8")


def try_thumbs(count: int) -> None:
    """Print the manual's table, and fail if the engine disagrees with a rule too often."""
    games, weak = Games(_TRIAL_SEED), []
    for name, thumb in THUMBS.items():
        trial = try_thumb(thumb, games, count)
        print(f"| {message(f'thumb.{name}')} | {trial.best:.0%} | {trial.random:.0%} |", flush=True)
        weak += [name] * (trial.best < LEAST_AGREEMENT)
    if weak:
        sys.exit(f"Reword these: {', '.join(weak)}")


parser = argparse.ArgumentParser(prog="python -m tools.course", description=__doc__)
parser.add_argument("command", choices=["draw", "try"], nargs="?", default="draw")
parser.add_argument("--positions", type=int, default=500)
options = parser.parse_args()
if options.command == "draw":
    draw()
else:
    try_thumbs(options.positions)
