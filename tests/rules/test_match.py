import random

import pytest

from tavla import Match, Position, TavlaError
from tavla.rules.dice import keyed_dice

from support.positions import ALLOWED, BAN, START

MARS = Position.from_points({1: 1}, {6: 15})
PLAIN_WIN = Position.from_points({1: 1}, {6: 14})


def scripted(*throws, **options):
    return Match(dice=throws.__getitem__, **options)


def test_a_tie_is_thrown_again_and_the_starter_throws_afresh():
    match = scripted((4, 4), (2, 5), (6, 6))
    match.throw()
    assert (match.phase, match.player) == ("opening", None)
    match.throw()
    assert (match.phase, match.player, match.roll) == ("roll", 1, None)
    assert match.throw() == match.roll == (6, 6)


@pytest.mark.parametrize(("start", "points"), [(MARS, 2), (PLAIN_WIN, 1)])
def test_the_winner_scores_and_starts_the_next_game(start, points):
    match = scripted("65", start=start)
    match.throw()
    match.play("1/off")
    assert (match.score, match.phase, match.winner) == ((points, 0), "next_game", None)
    match.next_game()
    assert (match.player, match.position, match.away) == (0, START, (5 - points, 5))


def test_there_is_no_triple_win():
    match = scripted("65", start=Position.from_points({1: 1}, {25: 1, 6: 14}))
    match.throw()
    match.play("1/off")
    assert match.score == (2, 0)


def test_a_finished_match_refuses_everything():
    match = scripted("65", start=MARS, length=1)
    match.throw()
    match.play("1/off")
    for ask in (match.throw, match.next_game, match.legal_plays, lambda: match.resign(0, points=2)):
        with pytest.raises(TavlaError, match="the match is over"):
            ask()
    assert (match.is_over, match.winner) == (True, 0)


def test_nobody_escapes_a_mars_by_resigning():
    match = scripted("31", start=START)
    match.throw()
    match.resign(1, points=1)
    with pytest.raises(TavlaError, match="must be answered"):
        match.play("8/5 6/5")
    match.answer(accept=False)
    assert (match.score, match.roll) == ((0, 0), (3, 1))
    match.resign(1, points=1)
    match.answer(accept=True)
    assert match.score == (1, 0)


@pytest.mark.parametrize(("start", "points"), [(MARS, 2), (PLAIN_WIN, 1)])
def test_resigning_for_the_most_that_is_possible_needs_no_consent(start, points):
    match = Match(start=start)
    match.resign(1, points=points)
    assert (match.score, match.results[0].resigned) == ((points, 0), True)


def test_a_take_back_leaves_the_dice_to_come():
    match = scripted("31", "65", "42", start=START)
    for play in ("8/5 6/5", "24/13"):
        match.throw()
        match.play(play)
    match.throw()
    match.take_back(0)
    assert (match.position, match.roll, match.turns) == (START, (3, 1), ())
    match.play("24/20")
    assert match.throw() == (6, 5)


def test_refusals_change_nothing():
    match = scripted("31", start=START)
    with pytest.raises(TavlaError, match="not 7"):
        match.throw((7, 1))
    match.throw()
    for ask in (
        match.throw,
        match.next_game,
        lambda: match.play("8/5"),
        lambda: match.resign(0, points=3),
        lambda: match.resign(2, points=1),
        lambda: match.answer(accept=True),
        lambda: match.take_back(0),
    ):
        with pytest.raises(TavlaError):
            ask()
    assert (match.phase, match.position, match.roll, match.score) == ("play", START, (3, 1), (0, 0))


@pytest.mark.parametrize("length", [0, 26, 2.5, "5", True])
def test_bad_lengths(length):
    with pytest.raises(TavlaError, match="1 to 25"):
        Match(length=length)


@pytest.mark.parametrize("rules", [BAN, ALLOWED])
def test_a_random_match_ends_with_each_game_started_by_the_last_winner(rules):
    match, chance = Match(rules, dice=keyed_dice(b"match")), random.Random(7)
    while not match.is_over:
        if match.phase == "next_game":
            match.next_game()
            assert match.player == match.results[-1].winner
        match.throw()
        if match.roll:
            match.play(chance.choice(match.legal_plays()))
    assert match.score[match.winner] >= 5 > match.score[1 - match.winner]
