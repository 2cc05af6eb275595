"""Rollouts of the start: the starter's chances for the match-equity table, and the book.

`chances` prints the first, `book` writes the package's openings.json, and `plays` prints the
manual's table from that.
"""

import argparse
import itertools
import json
from collections.abc import Iterable

from tavla import Position, Rules
from tavla.analysis.openings import BOOK, TOLERANCE, Opening, openings
from tavla.analysis.play_rows import ranked_row
from tavla.engine import RankedPlay
from tavla.engine.boards import START_BOARD
from tavla.engine.engine import shared_engine
from tavla.engine.match_equity import goal_at
from tavla.engine.search.effort import Rollout
from tavla.engine.search.evaluator import Evaluator, usable_cores
from tavla.engine.search.rollout import roll_out
from tavla.engine.weights import shipped_weights
from tavla.rules.dice import ALL_ROLLS, Roll, roll_name

_CONTENDERS, _WITHIN = 5, 0.04
# For whether a mars matters to the starter and to the other, the score that is rolled out.
_SCORES = {(True, True): None, (True, False): (2, 1), (False, True): (1, 2), (False, False): (1, 1)}


def starter_chances(games: int) -> None:
    """Print the entries of STARTER_CHANCES."""
    evaluator = Evaluator(shipped_weights(), usable_cores())
    for ban, (matters, away) in itertools.product((True, False), _SCORES.items()):
        goal = goal_at(away, Rules(hit_and_run=not ban))
        (results,) = evaluator.finish(
            evaluator.samples(START_BOARD[None], goal, Rollout(range(games)))
        )
        chances = tuple(results.mean(axis=0).round(4).tolist())
        print(f"{(ban, *matters)}: {chances},  # ± {results.std(axis=0).max() / games**0.5:.4f}")


def rolled_out(position: Position, roll: Roll, rollout: Rollout) -> list[RankedPlay]:
    """The plays that are close at 3 plies, and always two, on the same dice; the best first."""
    engine = shared_engine(Rules())
    ranked = engine.rank_plays(position, roll, plies=3, away=None, shown=_CONTENDERS)[:_CONTENDERS]
    close = [e.play for e in ranked if ranked[0].equity - e.equity < _WITHIN or e is ranked[1]]
    evaluator, goal = Evaluator(shipped_weights(), usable_cores()), goal_at(None, Rules())
    *_, (_, results) = roll_out(evaluator, position, close, goal, rollout, None)
    return sorted(results, key=lambda entry: -entry.equity)


def book_text(entries: Iterable[Opening], network: str) -> str:
    """The file's JSON, with a line for each decision."""
    rows = (
        [position.id, roll, after, [ranked_row(entry) for entry in plays]]
        for position, roll, after, plays in entries
    )
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    return f'{{"network": "{network}", "openings": [\n{lines}\n]}}\n'


def write_book(games: int) -> None:
    """Roll out the first rolls to the end, and the replies to each best play for seven turns."""
    start, short = Position.start(), Rollout(range(games // 3), plies=7)
    firsts = [
        Opening(start, roll, None, rolled_out(start, roll, Rollout(range(games))))
        for roll in ALL_ROLLS
    ]
    replies = []
    for first in firsts:
        after, said = start.after(play := first.plays[0].play), (first.roll, str(play))
        replies += [Opening(after, r, said, rolled_out(after, r, short)) for r in ALL_ROLLS]
    BOOK.write_text(book_text(firsts + replies, shipped_weights().name), "utf-8")


def print_first_plays() -> None:
    """Print a Markdown row for each first roll in the book."""
    for _, roll, after, (best, *others) in openings().values():
        if after is None:
            close = (e for e in others if best.equity - e.equity < TOLERANCE)
            rivals = ", ".join(f"`{e.play}` ({e.equity - best.equity:+.3f})" for e in close)
            cells = "{}-{}".format(*roll), roll_name(roll), f"`{best.play}`"
            equity = f"{best.equity:+.3f} ± {best.standard_error:.3f}"
            print(f"| {' | '.join([*cells, equity, rivals])} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["chances", "book", "plays"])
    parser.add_argument("--games", type=int, default=1296)
    options = parser.parse_args()
    if options.table == "plays":
        print_first_plays()
    else:
        (starter_chances if options.table == "chances" else write_book)(options.games)
