"""Rollouts of the start: the starter's chances for the match-equity table, and the best plays."""

import argparse
import itertools

from tavla import Position, Rules
from tavla.engine import Engine
from tavla.engine.boards import START_BOARD
from tavla.engine.effort import Rollout
from tavla.engine.evaluator import Evaluator, usable_cores
from tavla.engine.match_equity import goal_at
from tavla.engine.weights import shipped_weights
from tavla.rules.dice import ALL_ROLLS, roll_name

_CONTENDERS, _WITHIN = 3, 0.02
# For whether a mars matters to the starter and to the other, the score that is rolled out.
_SCORES = {(True, True): None, (True, False): (2, 1), (False, True): (1, 2), (False, False): (1, 1)}


def starter_chances(games: int) -> None:
    """Print the entries of STARTER_CHANCES."""
    evaluator = Evaluator(shipped_weights(), usable_cores())
    for ban, (matters, away) in itertools.product((True, False), _SCORES.items()):
        goal = goal_at(away, Rules(hit_and_run=not ban))
        results = evaluator.samples(START_BOARD[None], goal, Rollout(range(games)), None)[0]
        chances = tuple(results.mean(axis=0).round(4).tolist())
        print(f"{(ban, *matters)}: {chances},  # ± {results.std(axis=0).max() / games**0.5:.4f}")


def opening_plays(games: int) -> None:
    """Print a Markdown row for each roll: the best play under the ban, and the next best."""
    engine, start = Engine(), Position.start()
    for roll in ALL_ROLLS:
        ranked = engine.rank_plays(start, roll, plies=3)[:_CONTENDERS]
        close = [entry for entry in ranked if ranked[0].equity - entry.equity < _WITHIN]
        rolled = [engine.roll_out(start, entry.play, games=games) for entry in close]
        best, *others = sorted(rolled, key=lambda entry: -entry.equity)
        rivals = ", ".join(f"`{e.play}` ({e.equity - best.equity:+.3f})" for e in others)
        equity = f"{best.equity:+.3f} ± {best.standard_error:.3f}"
        print(f"| {roll[0]}-{roll[1]} | {roll_name(roll)} | `{best.play}` | {equity} | {rivals} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["chances", "plays"])
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    (starter_chances if options.table == "chances" else opening_plays)(options.games)
