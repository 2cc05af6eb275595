"""How fair and how quick Swiss draws are, with matches won at random.

python benchmarks/draws.py
"""

import random
import time
from collections import Counter
from collections.abc import Iterator

from tavla.club.tournament import changes
from tavla.club.tournament.model import Terms, Tournament

# Entrants, rounds and tournaments
TIMED = [(10, 9, 50), (16, 15, 20), (22, 21, 5), (30, 29, 3), (58, 30, 1), (64, 6, 3)]
TIMED += [(255, 8, 1), (256, 8, 1), (256, 30, 1)]


def rounds_of(count: int, rounds: int, seed: int) -> Iterator[tuple[list[list[int]], float]]:
    """Each round as its pairs' wins, and the seconds of the change that has drawn it."""
    tournament, chance = Tournament(Terms("swiss", 5, rounds=rounds), seed), random.Random(seed)
    changes.enter(tournament, [f"Player {number}" for number in range(count)])
    began = time.process_time()
    changes.start(tournament)
    while due := tournament.due():
        seconds = time.process_time() - began
        wins = Counter(pairing.advancing for pairing in tournament.pairings.values())
        yield [[wins[side] for side in pairing.sides] for pairing in due], seconds
        for pairing in due:
            began = time.process_time()
            changes.set_score(tournament, pairing, chance.choice([(5, 2), (2, 5)]))


def main() -> None:
    """Print the figures."""
    seconds = [list(rounds_of(8, 6, seed))[1][0] for seed in range(100)]
    mixed = sum(pairs.count([1, 1]) < 2 for pairs in seconds)
    print(f"8 entrants, 6 rounds: {mixed} of 100 second rounds pair a winner with a loser")
    lasts = [list(rounds_of(6, 3, seed))[-1][0] for seed in range(200)]
    apart = sum(sum(pair.count(2) == 1 for pair in pairs) == 2 for pairs in lasts)
    print(f"6 entrants, 3 rounds: {apart} of 200 last rounds keep the only two unbeaten apart")
    for count, rounds, runs in TIMED:
        times = [took for seed in range(runs) for _, took in rounds_of(count, rounds, seed)]
        print(
            f"{count} entrants: {len(times)} of {runs} x {rounds} rounds drawn,"
            f" the slowest in {1000 * max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
