import random

import pytest

from tavla import Position, Rules
from tavla.analysis.board_reasons import board_reasons
from tavla.analysis.facts import compare_plays, kind_of, shots
from tavla.analysis.phases import phase_of
from tavla.analysis.progress import MatchFigures, standard_of, trend
from tavla.analysis.review import Tally, leaders, review_game
from tavla.engine.engine import shared_engine
from tavla.formats.reading import read_match
from tavla.formats.record_games import games_of
from tavla.rules.dice import ALL_ROLLS
from tavla.text import message

from support.matches import played_match
from support.positions import BAN, START

ANCHORED = Position.from_points({20: 2, 13: 4, 8: 3, 6: 6}, {24: 2, 13: 5, 8: 3, 6: 5})
OPEN = Position.from_points({24: 2, 13: 5, 8: 3, 6: 5}, {24: 1, 21: 1, 13: 4, 9: 1, 8: 3, 6: 5})
PASSING = Position.from_points({12: 1, 7: 1, 6: 13}, {15: 2, 6: 13})
HELD = Position.from_points({6: 2, 5: 4, 4: 3, 3: 3, 2: 3}, {24: 2, 6: 7, 5: 6})


@pytest.mark.parametrize(
    ("position", "roll", "played", "best", "kind"),
    [
        (OPEN, "62", "13/5", "24/16*", "missed_hit"),
        (OPEN, "62", "24/18 6/4*", "24/16*", "wrong_hit"),
        (OPEN, "51", "6/1* 6/5", "24/23 13/8", "needless_hit"),
        (ANCHORED, "52", "20/13", "13/6", "anchor_given_up"),
        (START, "44", "13/5(2)", "24/20(2) 13/9(2)", "missed_anchor"),
        (START, "31", "13/9", "8/5 6/5", "missed_point"),
        (ANCHORED, "52", "13/11 13/8", "13/6", "needless_blot"),
        (START, "11", "8/6(2)", "6/5(2) 24/23(2)", "missed_anchor"),
        (START, "22", "8/6(3) 6/4", "13/11(2) 6/4(2)", "missed_point"),
        (HELD, "21", "6/4 6/5", "4/2 4/3", "point_given_up"),
        (START, "33", "8/5(2) 6/3(2)", "8/5(2) 13/10(2)", "missed_point"),
        (START, "65", "13/2", "24/13", "stayed_too_long"),
        (PASSING, "41", "7/2", "12/7", "needless_blot"),  # the 7-point blocks nobody
        (START, "51", "13/8 8/7", "24/23 13/8", "missed_split"),
        (START, "51", "24/23 13/8", "13/8 6/5", "needless_split"),
        (HELD, "21", "5/3 5/4", "6/4 6/5", "point_not_cleared"),
        (START, "43", "24/21 13/9", "24/20 13/10", "other"),
    ],
)
def test_a_kind_is_what_differs_most(position, roll, played, best, kind):
    plays = [position.parse_play(text, roll) for text in (played, best)]
    assert kind_of(compare_plays(position, *plays, BAN)) == kind
    assert kind_of(board_reasons(position, *plays, BAN)) == kind


@pytest.mark.parametrize("rules", [BAN, Rules(hit_and_run=True)])
def test_shots_are_the_rolls_with_a_play_that_hits_and_each_fact_has_its_words(rules):
    chance = random.Random(1)
    for turn in games_of(played_match(1, length=1)).games[0].turns[::3]:
        position = turn.position
        hitting = (
            len(set(roll))
            for roll in ALL_ROLLS
            if any(step.hit for play in position.legal_plays(roll, rules) for step in play.steps)
        )
        assert shots(position, rules).anywhere == sum(hitting)
        plays = position.legal_plays(turn.roll, rules)
        assert compare_plays(position, plays[0], plays[0], rules) == []
        for fact in compare_plays(position, chance.choice(plays), chance.choice(plays), rules):
            assert message(f"fact.{fact.code}", **fact.details) != message(f"kind.{fact.kind}")


@pytest.mark.thorough
def test_most_mistakes_in_real_matches_get_a_kind_and_a_reason(request):
    if not (files := sorted(request.config.getoption("--matches").glob("[c-s]*-?.*"))):
        pytest.skip("no match files; give their folder with --matches")
    games = [game for file in files for game in read_match(file.read_bytes()).games]
    reviews = (review_game(shared_engine(game.variant.rules), game, 0) for game in games)
    explained = [kind_of(v.facts) != "other" for r in reviews for v in r.verdicts if v.mark]
    assert sum(explained) >= 0.7 * len(explained) > 50


@pytest.mark.parametrize(
    ("mover", "opponent", "turn", "phase"),
    [
        ({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}, 7, "opening"),
        ({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}, 8, "middle_game"),
        ({24: 2, 22: 2, 13: 5, 6: 6}, {8: 5, 6: 5, 5: 5}, 30, "back_game"),
        ({8: 5, 6: 5, 5: 5}, {24: 2, 22: 2, 13: 5, 6: 6}, 30, "back_game"),
        ({8: 5, 6: 5, 5: 5}, {24: 2, 6: 13}, 30, "bearing"),
        ({13: 2, 6: 13}, {9: 2, 6: 13}, 0, "race"),
        ({6: 3}, {13: 2, 6: 13}, 0, "bearing"),
        ({25: 1, 2: 3}, {6: 2, 5: 2}, 0, "middle_game"),
    ],
)
def test_phases(mover, opponent, turn, phase):
    assert phase_of(Position.from_points(mover, opponent), turn) == phase


def test_a_trend_has_every_match_once_and_in_order():
    matches = [MatchFigures(day, 10, day / 100, 1) for day in range(29)]
    points = trend(matches, 12)
    assert (len(points), sum(point.matches for point in points)) == (12, 29)
    assert [point.pr for point in points] == sorted({point.pr for point in points})
    assert (points[0].first, points[-1].last, trend([], 12)) == (0, 28, [])


def test_words_for_a_pr_and_for_a_match():
    assert [standard_of(pr) for pr in (0, 2.5, 20)] == ["world_class", "expert", "beginner"]
    steady, lucky = Tally("a", 50, 0.4, -0.1), Tally("b", 50, 0.9, 0.5)
    assert (leaders([steady, lucky]), leaders([steady, steady])) == ((0, 1), (None, None))
    assert leaders([steady, Tally("c")]) is None
