import functools

import pytest

from tavla import Position, Rules
from tavla.engine import Engine
from tavla.engine.pieces import steps_of
from tavla.rules.dice import ALL_ROLLS

ENGINE = Engine(threads=1)


def side_of(points):
    return Position.from_points(points, {1: 1}).mover


# From GNU Backgammon's `bearoffdump`, on its own database and on one of `makebearoff -o 10`.
@pytest.mark.parametrize(
    ("points", "count", "error"),
    [
        ({6: 5, 5: 5, 3: 4}, 75.390, 0.002),
        ({6: 7, 5: 5, 4: 3}, 86.068, 0.002),
        ({1: 15}, 56.999, 0.002),
        ({7: 1}, 11.141, 0.002),
        ({8: 3, 7: 2, 6: 4, 5: 3, 4: 3}, 96.450, 0.1),
        ({10: 2, 9: 2, 6: 3, 3: 4, 1: 4}, 86.485, 0.1),
        ({10: 3, 2: 1}, 38.653, 0.002),
        ({10: 15}, 157.400, 0.2),
    ],
)
def test_the_effective_pips_are_those_of_gnu_backgammons_databases(points, count, error):
    pips, is_exact = ENGINE.effective_pips(side_of(points))
    assert (pips, is_exact) == (pytest.approx(count, abs=error), error < 0.01)


@functools.cache
def fewest_rolls(side):
    """The mean, by trying every play of the rule book."""
    position = Position(side, side_of({1: 1}))
    if position.is_over:
        return 0
    return 1 + sum(
        len(set(roll))
        / 36
        * min(fewest_rolls(position.after(play).opponent) for play in position.legal_plays(roll))
        for roll in ALL_ROLLS
    )


@pytest.mark.parametrize("points", [{23: 1}, {19: 1, 3: 1}, {14: 2}])
def test_checkers_far_from_home_count_as_a_search_of_every_play_does(points):
    side = side_of(points)
    assert ENGINE.effective_pips(side) == (pytest.approx(fewest_rolls(side) * 49 / 6), True)


def test_a_device_gets_the_same_count_in_many_short_steps():
    side = side_of({13: 2, 8: 3, 6: 5, 5: 3, 4: 2})
    list(steps_of(Rules(), lambda engine: engine.effective_pips(side_of({1: 1}))))  # the tables
    found = []
    steps = list(steps_of(Rules(), lambda engine: found.append(engine.effective_pips(side))))
    assert found == [ENGINE.effective_pips(side)]
    assert len(steps) > 100
