import random

import pytest

from tavla import IllegalPlayError, NotationError, Position, TavlaError, read_match
from tavla.rules.dice import keyed_dice, parse_roll, roll_name

from support.positions import ALLOWED, COVER_THEN_LEAVE, HITTER_STAYS, START, situations

ON_BAR = Position.from_points({25: 1, 6: 14}, {6: 15})
BEARING_OFF = Position.from_points({6: 2, 3: 1}, {6: 15})
OUTFIELD_BLOT = Position.from_id("4P8HgAD/PwAEAA")


@pytest.mark.parametrize(
    ("position", "roll", "texts", "printed"),
    [
        (START, "31", ["8/5 6/5", "8-5, 6-5", " 6/5\t8 / 5 ", "8\u20135;6/5"], "8/5 6/5"),
        (START, "65", ["24/13", "24/18/13", "18/13 24/18"], "24/13"),
        (START, "44", ["8/4(2) 24/20 (2)", "24/20 8/4 24/20 8/4"], "24/20(2) 8/4(2)"),
        (START, "22", ["13/9(2)", "13/11/9(2)"], "13/9(2)"),
        (ON_BAR, "31", ["bar/22 6/5", "25/22 6/5", "6/5 BAR/22", "b/22 6/5"], "bar/22 6/5"),
        (BEARING_OFF, "63", ["6/off 3/off", "6/0 3/0", "3/Off 6/OFF"], "6/off 3/off"),
        (OUTFIELD_BLOT, "62", ["13/7*/5", "13/7/5", "7/5 13/7*"], "13/7*/5"),
        (OUTFIELD_BLOT, "62", ["13/5", "13/11/5"], "13/5"),
        (HITTER_STAYS, "31", ["8/5* 6/5", "8/5 6/5", "6/5* 8/5", "8/5* 6/5*"], "8/5* 6/5"),
        (HITTER_STAYS, "31", ["8/4", "8/7/4"], "8/4"),
        (COVER_THEN_LEAVE, "22", ["6/4*(3) 4/2", "6/4(2)* 6/2"], "6/4*(2) 6/2"),
        (Position.from_id("4P8AADZEAAAAAA"), "54", ["", "Cannot Move", "gele"], ""),
    ],
)
def test_what_people_type(position, roll, texts, printed):
    assert [str(position.parse_play(text, roll)) for text in texts] == [printed] * len(texts)


def test_a_short_form_hits_if_that_is_the_only_way():
    position = Position.from_points({13: 1}, {18: 1, 14: 2})
    assert str(position.parse_play("13/5", "62")) == "13/7*/5"
    with pytest.raises(IllegalPlayError, match="11-point is blocked"):
        position.parse_play("13/11/5", "62")


def test_a_short_form_between_two_hits_is_ambiguous():
    with pytest.raises(NotationError, match=r"13/7\*/5 or 13/11\*/5"):
        Position.from_points({13: 1}, {18: 1, 14: 1}).parse_play("13/5", "62")


def test_one_die_stands_for_the_play_that_ends_the_game():
    position = Position.from_points({6: 1}, {20: 1, 6: 14})
    assert str(position.parse_play("6/off", "61")) == "6/off"
    assert str(position.parse_play("6/off", "61", ALLOWED)) == "6/5*/off"


def test_a_false_hit_is_an_error_when_typed_and_is_passed_over_in_a_file():
    with pytest.raises(IllegalPlayError, match="no enemy blot"):
        START.parse_play("8/5* 6/5", "31")
    (game,), problems = read_match(b" Game 1\n A : 0    B : 0\n  1) 31: 8/5* 6/5\n")
    assert ([str(turn.play) for turn in game.turns], problems) == (["8/5 6/5"], [])


@pytest.mark.parametrize(
    "text",
    [
        "hello",
        "8/",
        "8",
        "8//5",
        "26/23",
        "8/5(0)",
        "8/5(5)",
        "8*/5",
        "8/\u0665",
        "8/5 " * 99,
        None,
    ],
)
def test_unreadable_plays(text):
    with pytest.raises(NotationError):
        START.parse_play(text, "31")


def test_whatever_is_printed_parses_back():
    chance = random.Random(2)
    for position, roll, rules in situations(600, seed=2):
        plays = position.legal_plays(roll, rules)
        for play in chance.sample(plays, min(len(plays), 8)):
            steps = [f"{step.source}-{step.target}" for step in play.steps]
            for text in (str(play), ", ".join(chance.sample(steps, len(steps)))):
                parsed = position.parse_play(text, roll, rules)
                assert position.after(parsed) == position.after(play), (position, roll, text)


def test_made_up_plays_are_legal_or_refused_with_a_code():
    chance, outcomes = random.Random(3), set()
    for position, roll, rules in situations(2000, seed=3):
        own = [point for point in range(1, 26) if position.mover[point]]
        sources = chance.choices([*own, *own, chance.randint(0, 25)], k=chance.randint(0, 3))
        text = " ".join(f"{s}/{max(s - chance.choice([*roll, sum(roll)]), 0)}" for s in sources)
        try:
            outcomes.add(
                position.parse_play(text, roll, rules) in position.legal_plays(roll, rules)
            )
        except TavlaError as error:
            outcomes.add(error.code)
    assert {True, "blocked", "enter_first", "both_dice", "not_all_home"} <= outcomes
    assert not {False, None} & outcomes


@pytest.mark.parametrize("roll", ["31", "3-1", "1 3", " 3,1 ", (3, 1), [1, 3], 31])
def test_rolls(roll):
    assert parse_roll(roll) == (3, 1)


@pytest.mark.parametrize(
    "roll", ["71", (0, 3), (3, 7), "3", "311", (3,), (3, 1, 2), (3.0, 1), (True, 3), None]
)
def test_bad_rolls(roll):
    with pytest.raises(NotationError):
        START.legal_plays(roll)


def test_roll_names():
    assert [roll_name(r) for r in [(6, 5), (1, 1), (1, 4)]] == ["şeş beş", "hep yek", "cihar-ı yek"]
    assert [roll_name((die, die)) for die in (3, 5, 6)] == ["düse", "dübeş", "düşeş"]


def test_keyed_dice_never_change():
    """Stored matches depend on these."""
    assert [keyed_dice(b"tavla")(number) for number in range(4)] == [(2, 5), (4, 2), (4, 4), (6, 4)]
