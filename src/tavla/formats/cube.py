"""What western backgammon's doubling cube means for the score at which a play is judged.

The engine knows no cube. With a dead one, a match is a cubeless match for fewer, larger points.
"""

from typing import NamedTuple

from tavla.rules.match import MAX_LENGTH

HIGHEST_CUBE = 4096


class Cube(NamedTuple):
    """The cube during a turn. `owner` is an index into the score, or None for the middle.

    `barred` is for the Crawford game, and for a match that is played without the cube.
    """

    value: int = 1
    owner: int | None = None
    barred: bool = False

    def doubled(self, player: int, *, is_beaver: bool = False) -> "Cube":
        """The cube after a player's double. After a beaver or a raccoon it stays where it is."""
        return Cube(min(2 * self.value, HIGHEST_CUBE), self.owner if is_beaver else 1 - player)


class Stakes(NamedTuple):
    """The points that each side needs, in units of the cube, and whether it can still be turned.

    `away` is None for points per game: in an open-ended session, or past the engine's scores.
    """

    away: tuple[int, int] | None
    is_live: bool


def begins_at_match_point(
    length: int, score: tuple[int, int], earlier: tuple[int, int] | None
) -> bool:
    """Whether a game is the first in which a player needs 1 point. `earlier` is the last score."""
    if max(score) != length - 1:
        return False
    if earlier:
        return max(earlier) < max(score)
    return min(score) == 0  # the other has won no game since


def stakes_of(length: int, score: tuple[int, int], cube: Cube, player: int = 0) -> Stakes:
    """The stakes with `player` first. `length` is 0 in an open-ended session."""
    needs = [length - points for points in score]
    if min(needs) <= 0:
        return Stakes(None, is_live=not cube.barred)
    # Nobody gains by doubling once a single game wins her the match.
    is_live = not cube.barred and any(
        cube.owner in (None, side) and need > cube.value for side, need in enumerate(needs)
    )
    own, other = (-(-needs[side] // cube.value) for side in (player, 1 - player))
    return Stakes((own, other) if max(own, other) <= MAX_LENGTH else None, is_live)
