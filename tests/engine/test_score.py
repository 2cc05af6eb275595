import itertools

import pytest

from tavla import Position
from tavla.engine.levels import LEVELS
from tavla.engine.match_equity import STARTER_CHANCES, goal_at, starter_wins_match
from tavla.rules.events import Resigned
from tavla.rules.match import first_state

from support.positions import BAN, START


def test_the_table_follows_from_the_games():
    first = STARTER_CHANCES[True, False, False][0]
    win, win_mars, _ = STARTER_CHANCES[True, True, False]
    assert starter_wins_match(1, 1, True) == pytest.approx(first)
    assert starter_wins_match(2, 1, True) == pytest.approx(win_mars + (win - win_mars) * first)


@pytest.mark.parametrize("ban", [True, False])
def test_leading_and_starting_both_help(ban):
    for away, other in itertools.product(range(1, 25), repeat=2):
        chance = starter_wins_match(away, other, ban)
        assert (
            starter_wins_match(away + 1, other, ban)
            < chance
            < starter_wins_match(away, other + 1, ban)
        )
        assert chance > 1 - starter_wins_match(other, away, ban)


def test_one_point_from_victory_a_mars_adds_nothing(engine):
    assert (goal_at((1, 3), BAN).mars_gain, goal_at((3, 1), BAN).mars_cost) == (0, 0)
    mars = Position.from_points({1: 1}, {6: 15})
    equities = [engine.rank_plays(mars, "21", away=a)[0].equity for a in [(1, 3), None, (2, 1)]]
    assert equities[:2] == [1, 2]
    assert equities[2] == pytest.approx(2 / starter_wins_match(1, 1, True) - 1)


def test_a_mars_is_saved_only_when_it_counts(engine):
    """Staying back keeps a shot at winning, and risks the mars."""
    position = Position.from_points({24: 1, 9: 1, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}, {2: 5, 3: 3})
    plays = {away: engine.best_play(position, "65", away=away) for away in [(1, 1), (1, 2)]}
    assert {away: position.after(play).opponent[24] for away, play in plays.items()} == {
        (1, 1): 1,
        (1, 2): 0,
    }


def test_a_mars_is_played_for_only_when_it_counts(engine):
    plays = [str(engine.best_play(START, "64", away=away)) for away in [(1, 2), (2, 1)]]
    assert plays[0] != plays[1] == "8/2 6/2"


def test_each_level_errs_less_than_the_one_below_and_only_among_good_plays(engine, decisions):
    errors = dict.fromkeys(range(1, 5), 0)
    for position, roll in decisions:
        ranked = engine.rank_plays(position, roll)
        glance = [entry.play for entry in engine.rank_plays(position, roll, plies=0)]
        for level in errors:
            play = engine.best_play(position, roll, level=level)
            assert glance.index(play) < LEVELS[level].considered
            errors[level] += ranked[0].equity - next(e.equity for e in ranked if e.play == play)
    assert all(weaker > 1.3 * stronger for weaker, stronger in itertools.pairwise(errors.values()))


@pytest.mark.parametrize(
    ("position", "length", "accepted"),
    [
        (START, 5, True),
        (Position.from_points({20: 5, 6: 10}, {1: 4}), 5, False),
        (Position.from_points({20: 5, 6: 10}, {1: 4}), 1, True),
    ],
)
def test_the_computer_plays_on_for_a_mars_that_counts(engine, position, length, accepted):
    state = first_state(None, length, position).after(Resigned(0, 1))
    assert engine.accepts_resignation(state) == accepted
