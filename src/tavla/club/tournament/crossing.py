"""Where the qualifiers of the groups stand in the knockout. No result has a say in that."""

import functools
import itertools
import random

from tavla.club.tournament.knockout import seed_order
from tavla.club.tournament.matching import cheapest

Origin = tuple[int, int]
"""A group from 0, and a place in it from 1."""

_PER_ROUND_BITS = 9  # one meeting outweighs all that are a round later
_TIE_BITS = 32


@functools.lru_cache(maxsize=64)
def crossing(groups: int, advancing: int) -> tuple[Origin | None, ...]:
    """The first round's seats, with None for a bye. Stored draws are read by this table.

    The winners are the first seeds, then come the seconds, and so on. Those of one place share out
    their seats so that they meet the players above them in their groups as late as they can.
    """
    seeds = seed_order(groups * advancing)
    rounds, ties = len(seeds).bit_length() - 1, random.Random(0)
    taken = [[seeds.index(group)] for group in range(groups)]
    for row in range(1, advancing):
        # As nodes, seats are told from groups by being negative.
        seats = [seeds.index(row * groups + number) for number in range(groups)]
        costs = {}
        for group, seat in itertools.product(range(groups), seats):
            early = (rounds - (seat ^ other).bit_length() for other in taken[group])
            cost = sum(1 << _PER_ROUND_BITS * by for by in early) << _TIE_BITS + _PER_ROUND_BITS
            costs[group, ~seat] = cost + ties.getrandbits(_TIE_BITS)  # so that one way is cheapest
        for group, node in cheapest([*range(groups), *(~seat for seat in seats)], costs) or []:
            taken[group].append(~node)
    origins = {seat: (g, row + 1) for g, own in enumerate(taken) for row, seat in enumerate(own)}
    return tuple(map(origins.get, range(len(seeds))))
