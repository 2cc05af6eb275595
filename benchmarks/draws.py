"""How fair and how quick Swiss draws are, with matches won at random.

python benchmarks/draws.py
"""

import contextlib
import itertools
import random
import time
from collections import Counter
from collections.abc import Iterator

from tavla.club.tournament import changes
from tavla.club.tournament.model import Terms, Tournament
from tavla.rules.errors import TavlaError

# Entrants, rounds and tournaments
TIMED = [(10, 9, 50), (16, 15, 20), (22, 21, 5), (30, 29, 3), (58, 30, 1), (64, 6, 3)]
TIMED += [(256, 8, 1), (256, 30, 1)]


def rounds_of(
    count: int, rounds: int, seed: int, leaving: float = 0
) -> Iterator[tuple[list[list[int]], float]]:
    """Each round as its pairs' wins, and the seconds of the change that has drawn it.

    `leaving` is the chance that in a round one entrant leaves and another enters.
    """
    tournament, chance = Tournament(Terms("swiss", 5, rounds=rounds), seed), random.Random(seed)
    changes.enter(tournament, [f"Player {number}" for number in range(count)])
    began = time.process_time()
    changes.start(tournament)
    while due := tournament.due():
        seconds = time.process_time() - began
        wins = Counter(pairing.advancing for pairing in tournament.pairings.values())
        yield [[wins[side] for side in pairing.sides] for pairing in due], seconds
        for number, pairing in enumerate(due):
            if number == 1 and leaving and chance.random() < leaving:
                changes.withdraw(tournament, tournament.entrants[due[0].sides[0] or 0])
                with contextlib.suppress(TavlaError):  # the last round has no place for her
                    changes.enter(tournament, [f"Late {len(tournament.entrants)}"])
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
    for (count, rounds, runs), leaving in itertools.product(TIMED, (0, 0.2)):
        times = [took for n in range(runs) for _, took in rounds_of(count, rounds, n, leaving)]
        print(
            f"{count} entrants, {rounds} rounds, leaving {leaving}: {len(times) / runs:.1f} drawn,"
            f" the slowest in {1000 * max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
