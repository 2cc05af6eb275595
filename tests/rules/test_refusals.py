import pickle

import pytest

from tavla import IllegalPlayError, Position
from tavla.rules.position import begin_turn
from tavla.rules.refusal import explain_attempt
from tavla.rules.turn import choices

from support.positions import COVER_THEN_LEAVE, HITTER_STAYS, START, situations

ON_BAR = Position.from_points({25: 1, 13: 14}, {6: 15})
BOTH_DICE = Position.from_id("sL8ZAAbg/xMAIA")


@pytest.mark.parametrize(
    ("position", "roll", "text", "code", "words"),
    [
        (HITTER_STAYS, "31", "8/5*/4", "hit_and_run", "hit on your 5-point must stay there"),
        (HITTER_STAYS, "31", "5/2 6/5", "hit_and_run", "5-point"),
        (COVER_THEN_LEAVE, "22", "6/4*(2) 4/2(2)", "hit_and_run", "4-point"),
        (Position.from_id("4P8HAAhGAAAAAA"), "32", "5/3*/off", "hit_and_run", "3-point"),
        (Position.from_id("4P8BgAb/PyAAAA"), "43", "8/1", "hit_and_run", "5-point"),
        (ON_BAR, "31", "13/10 13/12", "enter_first", "you must enter from the bar first"),
        (ON_BAR, "31", "13/2", "enter_first", "bar"),
        (ON_BAR, "63", "bar/19 13/10", "blocked", "19-point"),
        (START, "31", "8/5", "both_dice", "both dice can be played"),
        (START, "31", "", "both_dice", "both"),
        (BOTH_DICE, "62", "8/6", "both_dice", "both"),
        (START, "33", "8/5(3)", "more_dice", "4 steps"),
        (Position.from_points({24: 1}, {12: 2}), "65", "24/19", "larger_die", "the 6"),
        (Position.from_id("4P8DAwD/PwAAIA"), "65", "", "more_dice", "one step"),
        (START, "55", "24/14(2)", "blocked", "19-point"),
        (START, "31", "7/4 6/5", "no_checker", "7-point"),
        (START, "31", "bar/22 6/5", "bar_is_empty", "bar"),
        (START, "61", "6/off 6/5", "not_all_home", "home"),
        (
            Position.from_points({5: 2, 2: 2}, {6: 15}),
            "43",
            "2/off(2)",
            "higher_checker",
            "2-point",
        ),
        (START, "31", "8/4 6/5", "wrong_dice", "3-1"),
        (START, "31", "8/5 6/5 6/5", "wrong_dice", "3-1"),
        (START, "31", "5/8 6/5", "backwards", "5/8"),
    ],
)
def test_a_refusal_names_its_rule(position, roll, text, code, words):
    with pytest.raises(IllegalPlayError, match=words) as refusal:
        position.parse_play(text, roll)
    assert refusal.value.code == code


def test_a_refusal_translates_and_pickles():
    with pytest.raises(IllegalPlayError) as refusal:
        HITTER_STAYS.parse_play("8/5*/4", "31")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert copy.translated("tr").startswith("5 numaralı hanede kıran pul")


@pytest.mark.parametrize(
    ("position", "roll", "taken", "source", "target", "code"),
    [
        (HITTER_STAYS, "31", ((8, 3),), 5, None, "hit_and_run"),
        (HITTER_STAYS, "31", ((8, 3),), 5, 2, "hit_and_run"),
        (ON_BAR, "31", (), 13, None, "enter_first"),
        (START, "65", (), 24, 19, "blocked"),
        (START, "65", (), 24, 20, "wrong_dice"),
        (BOTH_DICE, "62", (), 8, 6, "both_dice"),
        (START, "31", ((8, 3), (6, 1)), 13, None, "no_dice_left"),
    ],
)
def test_an_attempt_on_the_board_is_explained(position, roll, taken, source, target, code):
    assert explain_attempt(begin_turn(position, roll, None), taken, source, target).code == code


def test_a_checker_has_an_explanation_just_when_it_has_no_step():
    for position, roll, rules in situations(150, seed=4):
        start = begin_turn(position, roll, rules)
        movable = {step.source for step, _, _ in choices(start).nodes[0].branches}
        assert movable == {p for p in range(1, 26) if explain_attempt(start, (), p, None) is None}


def test_the_steps_lead_to_the_legal_plays_and_nowhere_else():
    for position, roll, rules in situations(600, seed=5):
        nodes, ends = choices(begin_turn(position, roll, rules))
        last = {node for node in nodes if not node.branches}
        assert set(ends) <= last
        assert all(node.turn.mover[0] == 15 for node in last - set(ends))
