"""The deep level against 3 plies, and against Open Sage's "truncated2".

Close engines seldom disagree, so games would be mostly noise. Only the decisions on which they
differ are rolled out, to the end and by Tavla, on dice that the deep level has not seen.
"""

import argparse
import itertools
import sys
import time
from pathlib import Path

from tavla import Play
from tavla.engine import Engine
from tavla.engine.duels.games import Estimate
from tavla.training.bench import Decision, own_decisions

from peers import RULES, OpenSage, Peer, Tavla

_APART = 7  # decisions that follow each other in a game are alike


def compare(name: str, peer: Peer, decisions: list[Decision], engine: Engine, games: int) -> None:
    """Print what the deep level gains on a peer, and its share of the peer's CPU time."""
    gains, seconds = [], 0.0
    for seed, (position, roll) in enumerate(decisions, start=1):
        started = time.process_time()
        ours = engine.best_play(position, roll, deep=True)
        seconds += time.process_time() - started
        plays: list[Play] = [ours, peer(position, roll)]
        if plays[0] != plays[1]:
            one, other = (engine.roll_out(position, p, games=games, seed=seed) for p in plays)
            gains.append(1000 * (one.equity - other.equity))
    gain = Estimate.of(gains + [0.0] * (len(decisions) - len(gains)))
    print(
        f"Against {name}, {len(gains)} of {len(decisions):,} decisions differ. "
        f"The deep level's error is lower by {gain.mean:.2f} ± {gain.margin:.2f}, in "
        f"{seconds / len(decisions):.2f} s of CPU each: {seconds / peer.cpu_seconds:.3f} of theirs."
    )


def main() -> None:
    """Run the parts that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=2000, help="against 3 plies")
    parser.add_argument("--sage-decisions", type=int, default=0, help="against Open Sage")
    parser.add_argument("--games", type=int, default=648, help="for each play that is rolled out")
    parser.add_argument("--seed", type=int, default=1, help="of the decisions")
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    engine = Engine(RULES, weights=options.weights, threads=1)
    decisions = itertools.islice(own_decisions(engine, options.seed), 0, None, _APART)
    engine.rank_plays(*next(decisions), deep=True)  # loads the kernels
    if options.sage_decisions:
        chosen = list(itertools.islice(decisions, options.sage_decisions))
        compare("Open Sage", OpenSage("truncated2"), chosen, engine, options.games)
    if options.decisions:
        chosen = list(itertools.islice(decisions, options.decisions))
        compare("3 plies", Tavla(options.weights, plies=3), chosen, engine, options.games)


if __name__ == "__main__":
    main()
