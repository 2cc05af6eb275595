"""The rules are written twice, plainly and compiled. Each test here holds for both."""

import pytest

from tavla import Position
from tavla.engine.boards import board_of, play_of, roll_number
from tavla.engine.search.evaluator import Evaluator
from tavla.engine.weights import shipped_weights
from tavla.rules.dice import ALL_ROLLS

from support.positions import (
    ALLOWED,
    BAN,
    COVER_THEN_LEAVE,
    HITTER_STAYS,
    ONLY_PLAYS,
    START,
    result_ids,
    situations,
)


@pytest.fixture(scope="module")
def evaluator():
    return Evaluator(shipped_weights(), threads=1)


@pytest.fixture(scope="module")
def compiled(evaluator):
    def plays(position, roll, rules):
        packed, _ = evaluator.results(board_of(position), roll_number(roll), not rules.hit_and_run)
        return [play_of(play, position) for play in packed]

    return plays


@pytest.fixture(params=["plain", "compiled"])
def generate(request):
    return Position.legal_plays if request.param == "plain" else request.getfixturevalue("compiled")


@pytest.mark.parametrize("case", ONLY_PLAYS, ids=lambda case: case[0])
def test_only_these_plays(generate, case):
    _, position_id, roll, banned, allowed = case
    position = Position.from_id(position_id)
    for rules, texts in ((BAN, banned), (ALLOWED, allowed or banned)):
        expected = [position.parse_play(text, roll, rules) for text in texts]
        assert result_ids(position, generate(position, roll, rules)) == result_ids(
            position, expected
        )


@pytest.mark.parametrize(
    ("position", "roll", "legal", "banned"),
    [
        (HITTER_STAYS, "31", ["8/5* 6/5", "8/7/4"], ["8/5*/4", "6/5*/2"]),
        (COVER_THEN_LEAVE, "22", ["6/4*(3) 4/2"], ["6/4*(2) 4/2(2)"]),
    ],
)
def test_the_hitter_stays(generate, position, roll, legal, banned):
    for text in legal + banned:
        play = position.parse_play(text, roll, ALLOWED)
        assert play in generate(position, roll, ALLOWED)
        assert (play in generate(position, roll, BAN)) == (text in legal)


@pytest.mark.parametrize(("rules", "after_two"), [(BAN, 200_516), (ALLOWED, 202_782)])
@pytest.mark.parametrize("kind", [pytest.param("plain", marks=pytest.mark.thorough), "compiled"])
def test_counts_from_the_start(kind, evaluator, rules, after_two):
    def count(position, roll):
        if kind == "plain":
            return len(position.legal_plays(roll, rules))
        plays, _ = evaluator.results(board_of(position), roll_number(roll), not rules.hit_and_run)
        return len(plays)

    firsts = [START.after(play) for roll in ALL_ROLLS for play in START.legal_plays(roll, rules)]
    assert len(firsts) == sum(count(START, roll) for roll in ALL_ROLLS) == 447
    assert sum(count(position, roll) for position in firsts for roll in ALL_ROLLS) == after_two


@pytest.mark.thorough
def test_reference_plays(generate, reference):
    for case in reference("plays.jsonl"):
        position = Position.from_id(case["position"])
        for rules, key in ((BAN, "banned"), (ALLOWED, "allowed")):
            plays = generate(position, case["roll"], rules)
            assert result_ids(position, plays) == sorted(case[key]), case


@pytest.mark.parametrize("count", [1000, pytest.param(4000, marks=pytest.mark.thorough)])
def test_the_generators_agree_and_keep_fifteen_checkers(compiled, evaluator, count):
    for position, roll, rules in situations(count, seed=1):
        plain, fast = position.legal_plays(roll, rules), compiled(position, roll, rules)
        assert sorted(map(str, plain)) == sorted(map(str, fast)), (position, roll, rules)
        assert set(plain) == set(fast)
        _, boards = evaluator.results(board_of(position), roll_number(roll), not rules.hit_and_run)
        assert [board_of(position.after(play)).tolist() for play in fast] == boards.tolist()
        assert (boards.reshape(-1, 32).sum(axis=1) == 15).all()
