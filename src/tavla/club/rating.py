"""Ratings, by the formula of FIBS."""

import math
from typing import NamedTuple


class Standing(NamedTuple):
    """A rating, and the sum of the lengths of the matches that it follows from."""

    rating: float = 1500.0
    experience: int = 0


def chance_to_win(own: float, other: float, length: int) -> float:
    """The chance that the player with the first rating wins a match of this length."""
    return 1 / (math.pow(10, (other - own) * math.sqrt(length) / 2000) + 1)


def after_match(winner: Standing, loser: Standing, length: int) -> tuple[Standing, Standing]:
    """The winner's and the loser's new standings. A newcomer's rating moves further."""
    stake = 4 * math.sqrt(length) * chance_to_win(loser.rating, winner.rating, length)

    def moved(own: Standing, points: float) -> Standing:
        factor = max(1, 5 - own.experience / 100)
        return Standing(own.rating + factor * points, own.experience + length)

    return moved(winner, stake), moved(loser, -stake)
