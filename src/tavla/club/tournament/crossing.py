"""Where the qualifiers of the groups stand in the knockout. No result has a say in that."""

import functools
import itertools

from tavla.club.tournament.knockout import seed_order

Origin = tuple[int, int]
"""A group from 0, and a place in it from 1."""


@functools.lru_cache(maxsize=64)
def crossing(groups: int, advancing: int) -> tuple[Origin | None, ...]:
    """The first round's seats, with None for a bye.

    The winners are the first seeds, then come the seconds, and so on. Those of equal place swap
    seats while that makes players of one group meet later. Stored draws are read by this table.
    """
    seeds = seed_order(groups * advancing)
    seat_of = {seed: seat for seat, seed in enumerate(seeds)}
    seats = [[seat_of[row * groups + group] for row in range(advancing)] for group in range(groups)]

    def closeness(group: int, row: int, seat: int) -> int:
        """Meeting a round sooner outweighs all later meetings, and so does a better player."""
        return sum(
            (len(seeds) ** 2 >> (seat ^ other).bit_length()) ** 8 << 8 * (advancing - max(row, n))
            for n, other in enumerate(seats[group])
            if n != row
        )

    has_swapped = True
    while has_swapped:
        has_swapped = False
        for row, (a, b) in itertools.product(
            range(1, advancing), itertools.combinations(range(groups), 2)
        ):
            one, other = seats[a][row], seats[b][row]
            now = closeness(a, row, one) + closeness(b, row, other)
            if closeness(a, row, other) + closeness(b, row, one) < now:
                seats[a][row], seats[b][row], has_swapped = other, one, True
    taken = {seat: (g, row + 1) for g, own in enumerate(seats) for row, seat in enumerate(own)}
    return tuple(map(taken.get, range(len(seeds))))
