import pytest

from tavla import Position

from support.positions import HITTER_STAYS, START
from support.reviews import messages

TURN = {"position": START.id, "roll": [3, 1]}


def ask(server, body, route="rolls"):
    return server.stranger().request("POST", f"/api/analysis/{route}", json=body)


@pytest.mark.parametrize("terms", [{}, {"away": [2, 4]}, {"away": [3, 1], "hit_and_run": True}])
def test_the_mean_of_the_replies_is_the_plays_listed_equity(server, terms):
    turn = TURN | terms
    (ranking,) = messages(ask(server, turn, "rank"))
    for listed in ranking["plays"][:2]:
        found = ask(server, turn | {"play": listed["play"]}).json()
        mean = sum(one["equity"] * len(set(one["roll"])) / 36 for one in found["rolls"])
        assert [mean, found["mean"]] == pytest.approx([listed["equity"]] * 2, abs=1e-6)
        after = START.after(START.parse_play(listed["play"], "31"))
        assert found["sides"] == [list(after.opponent.counts), list(after.mover.counts)]


def test_without_a_roll_the_rolls_are_the_movers(server):
    board = {"position": HITTER_STAYS.id, "away": [2, 1]}
    found, chances = ask(server, board).json(), ask(server, board, "evaluate").json()
    assert found["sides"][0] == list(HITTER_STAYS.mover.counts)
    assert found["mean"] > 2 * chances["win"] - 1  # only her mars counts
    level = ask(server, board | {"away": [1, 1]})
    win = ask(server, board | {"away": [1, 1]}, "evaluate").json()["win"]
    assert level.json()["mean"] == pytest.approx(2 * win - 1, abs=1e-3)


def test_a_play_that_ends_the_game_has_no_replies_and_gele_has_21(server):
    last = {"position": "4P8PAAABAAAAAA", "roll": [6, 5], "play": "1/off"}
    assert ask(server, last).json()["rolls"] == []
    blocked = {"position": "4P8AADZEAAAAAA", "roll": [5, 4], "play": ""}
    assert len(ask(server, blocked).json()["rolls"]) == 21


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (TURN, "both a roll and its play"),
        ({"position": START.id, "play": "8/5 6/5"}, "both a roll and its play"),
        ({"position": HITTER_STAYS.id, "roll": [3, 1], "play": "8/5*/4"}, "checker that hit"),
        ({"position": Position.from_points({6: 15}, {}).id}, "the game is over"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(server, body, words):
    refused = ask(server, body)
    assert refused.is_client_error
    assert words in refused.text
