"""Tavla's match-equity table: no cube, a mars counts 2, and a game's winner starts the next."""

import functools

from tavla.engine.kernels.layout import Goal
from tavla.rules.options import Rules

# The starter's chances to win, to win a mars and to lose a mars, by whether the ban is on
# and whether a mars matters to the starter and to the other. From `benchmarks/opening.py`.
STARTER_CHANCES = {
    (True, True, True): (0.5251, 0.1512, 0.1277),
    (True, True, False): (0.5257, 0.1501, 0.148),
    (True, False, True): (0.5251, 0.1777, 0.1264),
    (True, False, False): (0.5254, 0.1705, 0.1414),
    (False, True, True): (0.5255, 0.152, 0.1278),
    (False, True, False): (0.5261, 0.1514, 0.1517),
    (False, False, True): (0.5269, 0.1791, 0.1281),
    (False, False, False): (0.5262, 0.1727, 0.1426),
}


@functools.cache
def starter_wins_match(away: int, other_away: int, ban: bool) -> float:
    """The chance to win the match for the player who starts the next game."""
    if away <= 0:
        return 1.0
    win, win_mars, lose_mars = STARTER_CHANCES[ban, away > 1, other_away > 1]
    shares = (win_mars, win - win_mars, 1 - win - lose_mars, lose_mars)
    return sum(s * o for s, o in zip(shares, _outcomes(away, other_away, ban), strict=True))


def _outcomes(away: int, other_away: int, ban: bool) -> tuple[float, float, float, float]:
    """The chance to win the match after this game ends +2, +1, -1 and -2."""
    return (
        starter_wins_match(away - 2, other_away, ban),
        starter_wins_match(away - 1, other_away, ban),
        1 - starter_wins_match(other_away - 1, away, ban),
        1 - starter_wins_match(other_away - 2, away, ban),
    )


def goal_at(away: tuple[int, int] | None, rules: Rules) -> Goal:
    """What a mars is worth at a score; with none, it is one more point."""
    ban = not rules.hit_and_run
    if away is None:
        return Goal(ban, 1.0, 1.0)
    mars_won, won, lost, mars_lost = _outcomes(*away, ban)
    point = (won - lost) / 2
    return Goal(ban, (mars_won - won) / point, (lost - mars_lost) / point)
