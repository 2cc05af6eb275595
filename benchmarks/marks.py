"""How many of a review's marks a full rollout overturns, and the review's time, in two versions.

A mark is overturned if its play loses less than half the mark's limit to the play that the review
names as the best. Both are played out on the same dice, until that is clear or 1,296 times.
"""

import argparse
import functools
import json
import os
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tavla import Position, Rules
from tavla.analysis.verdict import MARKS, Mark
from tavla.engine import Estimate
from tavla.engine.boards import board_of
from tavla.engine.chances import equities, opposed, standard_error
from tavla.engine.match_equity import goal_at
from tavla.engine.search.effort import ROUND, Rollout
from tavla.engine.search.evaluator import Evaluator, usable_cores
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights

from versions import SOURCE, source_folder

_TIMINGS = 4
_ROLLOUT = Rollout(range(36 * ROUND), seed=1)  # a review's own dice have seed 0
_LEAST_GAMES, _CLEAR = 2 * ROUND, 3
_Z_95 = statistics.NormalDist().inv_cdf(0.975)
_REVIEW = """
import json, sys, time, tavla
from tavla.analysis import review_match
matches = [tavla.read_match(path) for path in sys.argv[1:]]
review_match(matches[0], threads=1)  # loads the kernels
started = time.process_time()
games = [game for match in matches for game in review_match(match, threads=1).games]
seconds = time.process_time() - started
marks = [
    [
        *(v.turn.position.after(play).id for play in (v.best.play, v.turn.play)),
        game.game.variant.rules.hit_and_run,
        game.stakes(turn).away if hasattr(game, "stakes") else game.game.away(v.turn.player),
        v.mark,
    ]
    for game in games for turn, v in enumerate(game.verdicts) if v.mark
]
print(json.dumps([seconds, sum(len(game.verdicts) for game in games), marks]))
"""


class Marked(NamedTuple):
    """The positions after the best play and the marked one, and how they were judged."""

    best: str
    played: str
    hit_and_run: bool
    away: tuple[int, int] | None
    mark: Mark


def review(source: Path, files: list[Path]) -> tuple[float, int, list[Marked]]:
    """The CPU seconds of a version's review, its turns and its marks."""
    environment = os.environ | {"PYTHONPATH": str(source)}
    said = subprocess.check_output([sys.executable, "-c", _REVIEW, *files], env=environment)
    seconds, turns, rows = json.loads(said)
    return seconds, turns, [Marked(*row[:3], row[3] and tuple(row[3]), row[4]) for row in rows]


def is_overturned(evaluator: Evaluator, marked: Marked) -> bool:
    """By a rollout to the end."""
    goal = opposed(goal_at(marked.away, Rules(hit_and_run=marked.hit_and_run)))
    boards = np.array([board_of(Position.from_id(one)) for one in (marked.played, marked.best)])
    above_half = np.empty(0)
    for part in _ROLLOUT.parts(ROUND):
        theirs = equities(evaluator.finish(evaluator.samples(boards, goal, part)), goal)
        above_half = np.append(above_half, np.subtract(*theirs) - MARKS[marked.mark] / 2)
        is_clear = abs(above_half.mean()) > _CLEAR * standard_error(above_half)
        if is_clear and len(above_half) >= _LEAST_GAMES:
            break
    return bool(above_half.mean() < 0)


def share_text(count: int, total: int) -> str:
    """With Wilson's interval."""
    middle, extra = (
        count + _Z_95**2 / 2,
        _Z_95 * (count * (1 - count / total) + _Z_95**2 / 4) ** 0.5,
    )
    low, high = ((middle + sign * extra) / (total + _Z_95**2) for sign in (-1, 1))
    return f"{count} of {total}, {count / total:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", type=Path, help="a folder with .mat and .txt matches")
    parser.add_argument("earlier", type=source_folder, help="the src folder of the other version")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    files = sorted(path for path in options.matches.rglob("*") if path.suffix in (".mat", ".txt"))
    runs = [(review(SOURCE, files), review(options.earlier, files)) for _ in range(_TIMINGS)]
    ratio = Estimate.of([now[0] / earlier[0] for now, earlier in runs])
    (seconds, turns, marks), (_, _, earlier_marks) = runs[-1]
    print(
        f"{turns:,} turns in {seconds:.1f} s of CPU: "
        f"{ratio.mean:.2f} ± {ratio.margin:.2f} times the earlier version's time."
    )
    judges = {"this": SOURCE, "the earlier": options.earlier}
    for name, source in judges.items():
        evaluator = Evaluator(Weights.load(source / SHIPPED_WEIGHTS.relative_to(SOURCE)), threads=1)
        asked = list({*marks, *earlier_marks})
        with ThreadPoolExecutor(usable_cores()) as pool:
            found = pool.map(functools.partial(is_overturned, evaluator), asked)
            overturned = dict(zip(asked, found, strict=True))
        now, earlier = (
            share_text(sum(overturned[one] for one in own), len(own))
            for own in (marks, earlier_marks)
        )
        print(f"Overturned by {name} version's rollouts: now {now}; earlier {earlier}.")


if __name__ == "__main__":
    main()
